// What a form would submit.
#include "html/elements/form_entries.h"

#include "engine/io/ascii.h"
#include "engine/js/text.h"
#include "engine/web/dom_exception.h"
#include "engine/web/files/blob.h"
#include "engine/web/network/form_data.h"
#include "html/elements/form_element.h"
#include "html/elements/input_element.h"
#include "html/elements/select_element.h"

namespace taskwheel::html {
namespace {

const web::EventInterface kFormDataEvent{{"FormDataEvent", &web::Event::kInterface, &web::define_event_kind},
                                         {{"formData", web::EventInterface::Field::Type::Any}}};

/// The type of a button or an input, and otherwise nothing.
std::string control_type(const Element& control) {
  if (const auto* button = js::as<ButtonElement>(&control)) return button->button_type();
  const auto* input = js::as<InputElement>(&control);
  return input ? input->input_type() : "";
}

void append_entries_of(Element& control, web::FormData& data) {
  js::Realm& realm = data.realm();
  const std::string name = js::to_well_formed(control.attribute_or_empty("name"));
  const auto append = [&](std::string key, std::string_view text) {
    data.append(std::move(key), js::make_string(realm, js::to_well_formed(text)));
  };
  const std::string type = control_type(control);
  if (type == "image") {
    for (const char* axis : {"x", "y"}) append((name.empty() ? "" : name + '.') + axis, "0");
    return;
  }
  if (name.empty() || (ascii::is_one_of(type, {"checkbox", "radio"}) && !is_checked(control))) return;

  if (const auto* select = js::as<SelectElement>(&control)) {
    for (const OptionElement* option : select->options()) {
      if (option->selected() && !is_disabled(*option)) append(name, option->option_value());
    }
  } else if (type == "file") {
    data.append(name, web::File::create(*realm.make<web::Blob>("", "application/octet-stream"), "").value());
  } else if (const auto* text = js::as<TextControl>(&control)) {
    append(name, type == "hidden" && ascii::equals_ignoring_case(name, "_charset_") ? "UTF-8" : text->text());
  } else if (js::as<ButtonElement>(&control)) {
    append(name, control.attribute_or_empty("value"));
  }
}

// https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#constructing-the-form-data-set
void construct_entry_list(web::FormData& data, const js::Value& form_value, const js::Value& submitter_value) {
  js::Realm& realm = data.realm();
  auto& form = js::from_js<FormElement>(realm, form_value);
  auto* submitter = js::from_js<HtmlElement*>(realm, submitter_value);
  if (submitter && !ascii::is_one_of(control_type(*submitter), {"submit", "image"}))
    js::throw_call_error(realm, "the submitter is not a submit button");
  if (submitter && form_owner(*submitter) != &form)
    web::throw_dom_exception(realm, "NotFoundError", "The submitter does not belong to this form.");

  for (const auto& control : form.controls()) {
    const bool is_button = ascii::is_one_of(control_type(*control), {"submit", "image", "reset", "button"});
    if (!is_disabled(*control) && (!is_button || control.get() == submitter)) append_entries_of(*control, data);
  }
  form.dispatch(web::Event::create(realm, "formdata", web::Event::kBubbles, kFormDataEvent)->with("formData", data));
}

}  // namespace

void install_form_reader(js::Realm& realm) {
  realm.state<web::FormData::FormReader>().read = &construct_entry_list;
  realm.expose(kFormDataEvent);
}

}  // namespace taskwheel::html
