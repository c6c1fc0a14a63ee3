// What form controls have in common.
// https://html.spec.whatwg.org/multipage/form-control-infrastructure.html
#pragma once

#include "html/elements/html_element.h"

namespace taskwheel::html {

class FormElement;

/// Whether the element can belong to a form.
bool is_listed(const Element& element);
FormElement* form_owner(Element& element);

bool can_be_disabled(const Element& element);
/// By its own attribute, or by a fieldset or group around it.
bool is_disabled(const Element& element);
/// A disabled control that takes no clicks.
bool is_disabled_form_control(const Element& element);
/// A checked box or radio button, or a selected option.
bool is_checked(const Element& element);

/// Tells the page that the user changed a control.
void fire_input_and_change(Element& control);

/// Adds `form`, `name`, `disabled` and `labels`.
void define_form_control(js::InterfaceBuilder& control);

/// An input or a textarea: a value that follows its markup until it is changed.
class TextControl : public HtmlElement {
 public:
  /// Never shown to scripts: it only marks the two interfaces below it.
  static const js::Interface kInterface;

  using HtmlElement::HtmlElement;

  [[nodiscard]] virtual std::string text() const { return dirty_text_ ? *dirty_text_ : sanitize(default_text()); }
  virtual void set_text(const js::NullAsEmpty& text);
  virtual void reset();

  /// Whether the user can type into it now.
  [[nodiscard]] bool is_editable() const { return takes_text() && !has_attribute("readonly") && !is_disabled(*this); }
  [[nodiscard]] virtual bool takes_text() const { return true; }

  /// In UTF-16 code units.
  struct Selection {
    std::uint32_t start = 0;
    std::uint32_t end = 0;
  };
  [[nodiscard]] Selection selection() const;
  void set_selection(std::uint32_t start, std::uint32_t end) { selection_ = {std::min(start, end), end}; }
  /// An edit by the user.
  void replace_selection(std::string_view text);
  [[nodiscard]] bool was_edited_by_user() const { return was_edited_by_user_; }
  /// Fires `change` if the user's edits have left a different value.
  void commit_edits();

  static void define_members(js::InterfaceBuilder& control);

 protected:
  [[nodiscard]] virtual std::string default_text() const = 0;
  [[nodiscard]] virtual std::string sanitize(std::string text) const = 0;
  void cloning_steps(Element& copy) const override { static_cast<TextControl&>(copy).dirty_text_ = dirty_text_; }

 private:
  std::optional<std::string> dirty_text_;
  std::optional<std::string> text_before_edits_;
  Selection selection_;
  bool was_edited_by_user_ = false;
};

}  // namespace taskwheel::html
