#pragma once

#include "html/elements/form_controls.h"

namespace taskwheel::html {

/// https://html.spec.whatwg.org/multipage/input.html#the-input-element
class InputElement final : public TextControl {
 public:
  static const js::Interface kInterface;

  using TextControl::TextControl;

  /// In lower case; "text" if the attribute names no type.
  [[nodiscard]] std::string input_type() const;
  [[nodiscard]] bool is_checkable() const;
  [[nodiscard]] bool is_button() const;
  [[nodiscard]] bool takes_text() const override;

  [[nodiscard]] std::string text() const override;
  void set_text(const js::NullAsEmpty& text) override;
  [[nodiscard]] bool checked() const { return checked_; }
  void set_checked(bool checked);
  /// The radio buttons of this one's group, itself included, in tree order.
  std::vector<InputElement*> radio_group();
  void reset() override;

  void trace(js::Tracer& tracer) const override;

  bool indeterminate = false;

 private:
  [[nodiscard]] bool value_is_attribute() const;
  [[nodiscard]] std::string default_text() const override { return std::string(attribute_or_empty("value")); }
  [[nodiscard]] std::string sanitize(std::string text) const override;
  void update_checkedness(bool checked);

  void attribute_changed(const std::string& name, const std::string* old_value, const std::string* value) override;
  void became_connected() override;
  void cloning_steps(Element& copy) const override;

  [[nodiscard]] bool is_activatable() const override { return true; }
  void legacy_pre_activation_behavior() override;
  void legacy_canceled_activation_behavior() override;
  void activation_behavior(web::Event& event) override;

  bool checked_ = false;
  bool has_dirty_checkedness_ = false;
  // From before the click in progress.
  bool was_checked_ = false;
  bool was_indeterminate_ = false;
  js::Ref<InputElement> previous_radio_;
};

/// https://html.spec.whatwg.org/multipage/form-elements.html#the-textarea-element
class TextAreaElement final : public TextControl {
 public:
  static const js::Interface kInterface;

  using TextControl::TextControl;

 private:
  [[nodiscard]] std::string default_text() const override { return child_text_content(); }
  [[nodiscard]] std::string sanitize(std::string text) const override;
};

}  // namespace taskwheel::html
