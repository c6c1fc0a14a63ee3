// Properties that mirror a content attribute, whose name is the property's in lower case.
// https://html.spec.whatwg.org/multipage/common-dom-interfaces.html#reflecting-content-attributes-in-idl-attributes
#pragma once

#include <initializer_list>
#include <optional>
#include <string_view>

namespace taskwheel::js {
class InterfaceBuilder;
}

namespace taskwheel::html {

using PropertyNames = std::initializer_list<const char*>;

void reflect_strings(js::InterfaceBuilder& builder, PropertyNames names);
void reflect_booleans(js::InterfaceBuilder& builder, PropertyNames names);
/// These read as absolute URLs.
void reflect_urls(js::InterfaceBuilder& builder, PropertyNames names);
void reflect_integers(js::InterfaceBuilder& builder, PropertyNames names);

/// https://html.spec.whatwg.org/multipage/common-microsyntaxes.html#rules-for-parsing-integers
std::optional<int> parse_integer(std::string_view text);
/// NaN unless all of `text` is a finite number.
double parse_number(std::string_view text);

}  // namespace taskwheel::html
