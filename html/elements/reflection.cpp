#include "html/elements/reflection.h"

#include <charconv>
#include <cmath>

#include "engine/io/ascii.h"
#include "engine/js/bindings.h"
#include "html/dom/document.h"
#include "html/dom/element.h"

namespace taskwheel::html {
namespace {

std::string attribute_for(js::Datum property) {
  static constexpr std::pair<std::string_view, const char*> kIrregular[] = {
      {"className", "class"},        {"htmlFor", "for"},
      {"httpEquiv", "http-equiv"},   {"acceptCharset", "accept-charset"},
      {"defaultChecked", "checked"}, {"defaultSelected", "selected"},
      {"defaultValue", "value"},     {"encoding", "enctype"}};
  const std::string_view name = property.text;
  for (const auto& [each, attribute] : kIrregular) {
    if (each == name) return attribute;
  }
  return ascii::lower(name);
}

std::string_view reflected_string(const Element& element, js::Datum property) {
  return element.attribute_or_empty(attribute_for(property));
}
void set_reflected_string(Element& element, js::Datum property, std::string value) {
  element.set_attribute(attribute_for(property), std::move(value));
}

bool reflected_boolean(const Element& element, js::Datum property) {
  return element.has_attribute(attribute_for(property));
}
void set_reflected_boolean(Element& element, js::Datum property, bool value) {
  element.set_boolean_attribute(attribute_for(property), value);
}

std::string reflected_url(const Element& element, js::Datum property) {
  const std::string* text = element.attribute(attribute_for(property));
  const auto url = text ? element.document().parse_url(*text) : std::nullopt;
  return url ? url->href() : text ? *text : "";
}

int reflected_integer(const Element& element, js::Datum property) {
  static constexpr std::pair<std::string_view, int> kDefaults[] = {{"colSpan", 1},    {"rowSpan", 1},   {"span", 1},
                                                                   {"start", 1},      {"rows", 2},      {"cols", 20},
                                                                   {"maxLength", -1}, {"minLength", -1}};
  if (const auto value = parse_integer(reflected_string(element, property))) return *value;
  for (const auto& [each, value] : kDefaults) {
    if (each == property.text) return value;
  }
  return 0;
}

void set_reflected_integer(Element& element, js::Datum property, int value) {
  set_reflected_string(element, property, std::to_string(value));
}

template <auto Getter, auto Setter>
void reflect(js::InterfaceBuilder& builder, PropertyNames names) {
  for (const char* name : names) builder.attribute<Getter, Setter>(name, name);
}

}  // namespace

void reflect_strings(js::InterfaceBuilder& builder, PropertyNames names) {
  reflect<&reflected_string, &set_reflected_string>(builder, names);
}
void reflect_booleans(js::InterfaceBuilder& builder, PropertyNames names) {
  reflect<&reflected_boolean, &set_reflected_boolean>(builder, names);
}
void reflect_urls(js::InterfaceBuilder& builder, PropertyNames names) {
  reflect<&reflected_url, &set_reflected_string>(builder, names);
}
void reflect_integers(js::InterfaceBuilder& builder, PropertyNames names) {
  reflect<&reflected_integer, &set_reflected_integer>(builder, names);
}

std::optional<int> parse_integer(std::string_view text) {
  text = ascii::trim(text);
  if (text.starts_with('+')) text.remove_prefix(1);
  int value = 0;
  return std::from_chars(text.data(), text.data() + text.size(), value).ec == std::errc() ? std::optional(value)
                                                                                          : std::nullopt;
}

double parse_number(std::string_view text) {
  double value = NAN;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  return error == std::errc() && end == text.data() + text.size() && std::isfinite(value) ? value : NAN;
}

}  // namespace taskwheel::html
