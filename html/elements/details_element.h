// https://html.spec.whatwg.org/multipage/interactive-elements.html#the-details-element
#pragma once

#include "engine/loop/task.h"
#include "html/elements/html_element.h"

namespace taskwheel::html {

class DetailsElement final : public HtmlElement {
 public:
  using HtmlElement::HtmlElement;

 private:
  void attribute_changed(const std::string& name, const std::string* old_value, const std::string* value) override;

  loop::TaskHandle toggle_task_;
  bool was_open_ = false;  ///< Before the changes that the pending task will report.
};

class SummaryElement final : public HtmlElement {
 public:
  using HtmlElement::HtmlElement;

  /// Whether this is the summary that opens and closes its parent.
  [[nodiscard]] bool is_activatable() const override;

 private:
  void activation_behavior(web::Event& event) override;
};

}  // namespace taskwheel::html
