// https://html.spec.whatwg.org/multipage/embedded-content.html#the-img-element
#pragma once

#include "engine/web/fetching.h"
#include "html/elements/html_element.h"
#include "html/rendering/renderer.h"

namespace taskwheel::html {

class ImageElement final : public HtmlElement {
 public:
  static const js::Interface kInterface;

  using HtmlElement::HtmlElement;

  [[nodiscard]] bool is_complete() const { return !is_loading_; }
  [[nodiscard]] Size natural_size() const { return natural_size_; }

 private:
  void attribute_changed(const std::string& name, const std::string* old_value, const std::string* value) override;
  void adopted(Document& old_document) override;
  void update_the_image_data();
  void finish_loading(const io::Response& response);

  bool is_loading_ = false;
  Size natural_size_;
  web::FetchController fetch_;
};

}  // namespace taskwheel::html
