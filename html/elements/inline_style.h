// https://drafts.csswg.org/cssom/#the-cssstyledeclaration-interface
#pragma once

#include "engine/js/conversions.h"
#include "engine/js/exotic.h"

namespace taskwheel::html {

extern const js::Interface kCssStyleDeclaration;

/// What an element's `style` and its computed style share. Names come in any case.
class StyleDeclaration : public js::ExoticCell {
 public:
  static const js::Interface& kInterface;

  virtual std::string property_value(const std::string& name) = 0;
  virtual const char* property_priority(const std::string& /*name*/) { return ""; }
  virtual void set_property(const std::string& name, const js::NullAsEmpty& value,
                            const std::optional<js::NullAsEmpty>& priority) = 0;
  virtual std::string remove_property(const std::string& name) = 0;
  virtual std::string css_text() { return {}; }
  virtual void set_css_text(const js::NullAsEmpty& text) = 0;

  [[nodiscard]] Names names() const final { return Names::NotInherited; }
  std::optional<js::Value> named_property(const std::string& key) final;
  bool set_named_property(const std::string& key, const js::Value& value) final;

 protected:
  static std::string normalize_property(std::string_view name);
};

/// Adds `style`.
void define_inline_style(js::InterfaceBuilder& element);

}  // namespace taskwheel::html
