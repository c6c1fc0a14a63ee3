#include "html/elements/validation.h"

#include <algorithm>
#include <cmath>

#include "engine/io/ascii.h"
#include "engine/io/url.h"
#include "engine/js/bindings.h"
#include "engine/js/builtins/regexp.h"
#include "engine/js/errors.h"
#include "engine/js/text.h"
#include "html/elements/form_element.h"
#include "html/elements/input_element.h"
#include "html/elements/reflection.h"
#include "html/elements/select_element.h"

namespace taskwheel::html {
namespace {

/// An invalid pattern matches everything.
bool matches_whole(js::Realm& realm, const std::string& pattern, const std::string& text) {
  const js::Completion result = js::attempt(realm, [&] {
    const js::Value expression =
        js::regexp_create(realm, js::make_string(realm, "^(?:" + pattern + ")$"), js::make_string(realm, "u"));
    return js::invoke(realm, expression, "test", {js::make_string(realm, text)});
  });
  return result.threw || js::to_boolean(result.value);
}

std::string text_of(const Element& control) {
  const auto* field = js::as<TextControl>(&control);
  return field && field->takes_text() ? field->text() : "";
}

std::string type_of(const Element& control) {
  return control.is("input") ? static_cast<const InputElement&>(control).input_type() : "";
}

bool is_value_missing(Element& control) {
  if (type_of(control) == "radio") {
    const auto group = static_cast<InputElement&>(control).radio_group();
    return std::any_of(group.begin(), group.end(), [](const auto* each) { return each->has_attribute("required"); }) &&
           std::none_of(group.begin(), group.end(), [](const auto* each) { return each->checked(); });
  }
  if (!control.has_attribute("required")) return false;
  if (auto* select = js::as<SelectElement>(&control)) return select->selected_value().empty();
  const auto* field = js::as<TextControl>(&control);
  return type_of(control) == "checkbox" ? !is_checked(control) : field && field->takes_text() && field->text().empty();
}

bool has_type_mismatch(Element& control) {
  const std::string text = text_of(control);
  if (text.empty()) return false;
  return type_of(control) == "url"
             ? !io::Url::parse(text)
             : type_of(control) == "email" &&
                   !matches_whole(control.realm(), R"([\w.!#$%&'*+/=?^`{|}~-]+@[A-Za-z\d-]+(\.[A-Za-z\d-]+)*)", text);
}

bool has_pattern_mismatch(Element& control) {
  const std::string* pattern = control.is("input") ? control.attribute("pattern") : nullptr;
  return pattern && !text_of(control).empty() && !matches_whole(control.realm(), *pattern, text_of(control));
}

/// Only what the user typed can be too short.
bool is_too_short(Element& control) {
  const auto length = std::ssize(js::to_utf16(text_of(control)));
  return length > 0 && static_cast<TextControl&>(control).was_edited_by_user() &&
         length < parse_integer(control.attribute_or_empty("minlength")).value_or(0);
}

/// How far a number lies above one of its attributes; NaN if either is missing.
double distance_from(const Element& control, std::string_view attribute) {
  return type_of(control) == "number"
             ? parse_number(text_of(control)) - parse_number(control.attribute_or_empty(attribute))
             : NAN;
}

bool has_step_mismatch(Element& control) {
  if (type_of(control) != "number" || control.attribute_or_empty("step") == "any") return false;
  const double step = parse_number(control.attribute_or_empty("step"));
  const double distance = control.has_attribute("min")     ? distance_from(control, "min")
                          : control.has_attribute("value") ? distance_from(control, "value")
                                                           : parse_number(text_of(control));
  return std::abs(std::remainder(distance / (step > 0 ? step : 1), 1)) > 1e-7;
}

std::string& custom_message(Element& control) { return control.rare_data().custom_validity; }

struct Constraint {
  const char* name;
  bool (*is_broken)(Element&);
  const char* message;
};

constexpr Constraint kConstraints[] = {
    {"customError", [](Element& control) { return !custom_message(control).empty(); }, nullptr},
    {"valueMissing", &is_value_missing, "A value is needed."},
    {"typeMismatch", &has_type_mismatch, "The value is not of the right kind."},
    {"patternMismatch", &has_pattern_mismatch, "The value does not match the pattern."},
    {"tooShort", &is_too_short, "The value is too short."},
    {"rangeUnderflow", [](Element& control) { return distance_from(control, "min") < 0; }, "The value is too small."},
    {"rangeOverflow", [](Element& control) { return distance_from(control, "max") > 0; }, "The value is too large."},
    {"stepMismatch", &has_step_mismatch, "The value is between two steps."},
};

const Constraint* first_broken_constraint(Element& control) {
  const auto* found = std::find_if(std::begin(kConstraints), std::end(kConstraints),
                                   [&](const Constraint& each) { return each.is_broken(control); });
  return found == std::end(kConstraints) ? nullptr : found;
}

struct ValidityState final : js::Cell {
  static const js::Interface& kInterface;

  explicit ValidityState(Element& control) : control(control) {}

  [[nodiscard]] bool is_broken(js::Datum name) const {
    return std::any_of(std::begin(kConstraints), std::end(kConstraints),
                       [&](const Constraint& each) { return each.name == name.text && each.is_broken(*control); });
  }
  [[nodiscard]] bool is_valid() const { return !first_broken_constraint(*control); }
  void trace(js::Tracer& tracer) const override { tracer(control); }

  js::Ref<Element> control;
};

const js::Interface& ValidityState::kInterface = kValidityState;

void define_validity_state(js::InterfaceBuilder& state) {
  for (const Constraint& constraint : kConstraints)
    state.readonly<&ValidityState::is_broken>(constraint.name, constraint.name);
  // Typing stops at the length limit, and a field keeps no text that it cannot read.
  state.property("tooLong", false).property("badInput", false).readonly<&ValidityState::is_valid>("valid");
}

js::Ref<ValidityState> validity_of(Element& control) { return control.realm().make<ValidityState>(control); }
void set_custom_validity(Element& control, std::string message) { custom_message(control) = std::move(message); }

std::string validation_message(Element& control) {
  const Constraint* broken = will_validate(control) ? first_broken_constraint(control) : nullptr;
  return !broken ? "" : broken->message ? broken->message : custom_message(control);
}

std::vector<js::Ref<Element>> invalid_controls(Element& element) {
  std::vector<js::Ref<Element>> controls{element};
  if (auto* form = js::as<FormElement>(&element)) controls = form->controls();
  if (element.is("fieldset")) for_each_element(element, [&](Element& each) { controls.emplace_back(each); });
  std::erase_if(controls,
                [](const auto& control) { return !will_validate(*control) || !first_broken_constraint(*control); });
  return controls;
}

}  // namespace

const js::Interface kValidityState{"ValidityState", nullptr, &define_validity_state};

bool will_validate(const Element& control) {
  const auto* button = js::as<ButtonElement>(&control);
  const bool is_candidate = button ? button->button_type() == "submit"
                                   : (js::as<TextControl>(&control) || control.is("select")) &&
                                         !ascii::is_one_of(type_of(control), {"hidden", "reset", "button"});
  return is_candidate && !is_disabled(control) && !control.has_attribute("readonly");
}

bool is_invalid(Element& element) { return !invalid_controls(element).empty(); }

bool check_validity(Element& element) {
  const auto controls = element.is("fieldset") ? std::vector<js::Ref<Element>>() : invalid_controls(element);
  for (const auto& control : controls) control->fire("invalid", web::Event::kCancelable);
  return controls.empty();
}

void define_validation(js::InterfaceBuilder& control) {
  control.readonly<&will_validate>("willValidate")
      .readonly<&validity_of>("validity")
      .readonly<&validation_message>("validationMessage")
      .method<&check_validity>("checkValidity")
      .method<&check_validity>("reportValidity")
      .method<&set_custom_validity>("setCustomValidity");
}

}  // namespace taskwheel::html
