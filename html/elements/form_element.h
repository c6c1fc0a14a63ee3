// Forms, and the elements whose clicks act on them.
// https://html.spec.whatwg.org/multipage/forms.html
#pragma once

#include "engine/js/exotic.h"
#include "html/elements/form_controls.h"

namespace taskwheel::html {

class FormElement final : public HtmlElement {
 public:
  static const js::Interface kInterface;
  /// `form.name` and `form[0]` find its controls.
  static constexpr bool kHasExoticProperties = true;

  using HtmlElement::HtmlElement;

  /// In tree order.
  std::vector<js::Ref<Element>> controls();
  js::ExoticCell* exotic_properties() override;

  /// Fires `submit`, and submits unless that is canceled.
  void request_submit(HtmlElement* submitter);
  void submit();
  /// What the Enter key does in one of its fields.
  void submit_implicitly();
  void reset();

 private:
  bool is_firing_submit_ = false;
  bool is_resetting_ = false;
};

class ButtonElement final : public HtmlElement {
 public:
  static const js::Interface kInterface;

  using HtmlElement::HtmlElement;

  [[nodiscard]] std::string button_type() const;

 private:
  [[nodiscard]] bool is_activatable() const override { return true; }
  void activation_behavior(web::Event& event) override;
};

class LabelElement final : public HtmlElement {
 public:
  static const js::Interface kInterface;

  using HtmlElement::HtmlElement;

  HtmlElement* control();

 private:
  [[nodiscard]] bool is_activatable() const override { return true; }
  void activation_behavior(web::Event& event) override;
};

/// Does what a click on a button of this type does to its form.
void activate_button(HtmlElement& button, std::string_view type);

}  // namespace taskwheel::html
