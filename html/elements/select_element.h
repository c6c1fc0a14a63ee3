// https://html.spec.whatwg.org/multipage/form-elements.html#the-select-element
#pragma once

#include "html/elements/html_element.h"

namespace taskwheel::html {

class SelectElement;

class OptionElement final : public HtmlElement {
 public:
  static const js::Interface kInterface;

  using HtmlElement::HtmlElement;

  [[nodiscard]] SelectElement* select() const;
  [[nodiscard]] std::string text() const;
  [[nodiscard]] std::string option_value() const;
  [[nodiscard]] bool selected() const;
  void set_selected(bool selected);

 private:
  friend class SelectElement;

  void attribute_changed(const std::string& name, const std::string* old_value, const std::string* value) override;
  void update_selectedness(bool selected);

  bool selectedness_ = false;
  bool is_dirty_ = false;
};

class SelectElement final : public HtmlElement {
 public:
  static const js::Interface kInterface;

  /// `select[0]` is its first option.
  static constexpr bool kHasExoticProperties = true;

  using HtmlElement::HtmlElement;

  js::ExoticCell* exotic_properties() override;
  [[nodiscard]] std::vector<OptionElement*> options() const;
  /// -1 if there is none.
  int selected_index();
  void set_selected_index(int index);
  std::string selected_value();
  void set_selected_value(const std::string& value);
  void reset();

 private:
  friend class OptionElement;

  /// Gives a drop-down list exactly one selected option, if its options have changed since the last time.
  void settle();

  std::optional<std::uint64_t> settled_version_;
  std::vector<const OptionElement*> settled_options_;  ///< Only compared, never followed.
};

}  // namespace taskwheel::html
