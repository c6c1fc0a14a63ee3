// The two elements that give a document its style sheets.
#pragma once

#include "engine/loop/task.h"
#include "engine/web/fetching.h"
#include "html/elements/html_element.h"

namespace taskwheel::html {

/// https://html.spec.whatwg.org/multipage/links.html#link-type-stylesheet
class LinkElement final : public HtmlElement {
 public:
  static const js::Interface kInterface;

  struct Sheet {
    std::string text;
    std::string url;
  };

  using HtmlElement::HtmlElement;

  /// The style sheet, once it has loaded.
  [[nodiscard]] const std::optional<Sheet>& sheet() const { return sheet_; }

 private:
  void attribute_changed(const std::string& name, const std::string* old_value, const std::string* value) override;
  void became_connected() override;
  void became_disconnected() override;
  void update_sheet();

  std::optional<Sheet> sheet_;
  web::FetchController fetch_;
};

/// https://html.spec.whatwg.org/multipage/semantics.html#the-style-element
class StyleElement final : public HtmlElement {
 public:
  using HtmlElement::HtmlElement;

 private:
  void became_connected() override;
  void children_changed() override;

  loop::TaskHandle load_task_;
};

/// Adds `styleSheets`.
void define_style_sheets(js::InterfaceBuilder& document);

}  // namespace taskwheel::html
