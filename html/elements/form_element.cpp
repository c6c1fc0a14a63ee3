#include "html/elements/form_element.h"

#include "engine/io/ascii.h"
#include "engine/js/bindings.h"
#include "engine/loop/scoped_value.h"
#include "html/dom/collections.h"
#include "html/dom/document.h"
#include "html/elements/dialog_element.h"
#include "html/elements/input_element.h"
#include "html/elements/reflection.h"
#include "html/elements/select_element.h"
#include "html/elements/validation.h"
#include "html/input/focus.h"
#include "html/input/ui_events.h"
#include "html/window/window.h"

namespace taskwheel::html {
namespace {

/// Several controls with one name: a group of radio buttons, usually.
std::string radio_list_value(const js::Value& list, js::Realm& realm) {
  for (const auto& input : js::from_js<std::vector<js::Ref<Element>>>(realm, list)) {
    if (is_checked(*input)) return static_cast<InputElement&>(*input).text();
  }
  return {};
}

void set_radio_list_value(const js::Value& list, js::Realm& realm, const std::string& value) {
  for (const auto& element : js::from_js<std::vector<js::Ref<Element>>>(realm, list)) {
    if (auto* input = js::as<InputElement>(element.get());
        input && input->input_type() == "radio" && input->text() == value)
      return input->set_checked(true);
  }
}

constexpr js::Interface kRadioNodeList{"RadioNodeList", &kNodeList, [](js::InterfaceBuilder& list) {
                                         list.attribute<&radio_list_value, &set_radio_list_value>("value");
                                       }};
constexpr js::Interface kFormControlsCollection{"HTMLFormControlsCollection", &kHtmlCollection};

class FormControls final : public js::ExoticCell {
 public:
  explicit FormControls(FormElement& form) : form_(form) {}

  std::uint32_t length() override { return controls().size(); }
  js::Value indexed_property(std::uint32_t index) override { return controls()[index].value(); }
  [[nodiscard]] Names names() const override { return Names::Hidden; }

  std::optional<js::Value> named_property(const std::string& name) override {
    Nodes named;
    for (const auto& control : controls()) {
      if (!name.empty() && (control->attribute_or_empty("id") == name || control->attribute_or_empty("name") == name))
        named.emplace_back(control);
    }
    if (named.empty()) return std::nullopt;
    return named.size() == 1 ? named[0].value()
                             : make_static_node_list(realm(), std::move(named), kRadioNodeList).value();
  }

  void trace(js::Tracer& tracer) const override { tracer(form_, controls_); }

 private:
  const std::vector<js::Ref<Element>>& controls() {
    const std::pair version(&form_->document(), form_->document().version(Document::Change::Attributes));
    if (std::exchange(version_, version) != version) controls_ = form_->controls();
    return controls_;
  }

  js::Ref<FormElement> form_;
  std::pair<Document*, std::uint64_t> version_;
  std::vector<js::Ref<Element>> controls_;
};

std::uint32_t control_count(FormElement& form) { return form.exotic_properties()->length(); }
void request_submit_from_script(FormElement& form, std::optional<HtmlElement*> submitter) {
  form.request_submit(submitter.value_or(nullptr));
}

void define_form_element(js::InterfaceBuilder& form) {
  form.readonly<&FormElement::exotic_properties>("elements")
      .readonly<&control_count>("length")
      .method<&FormElement::submit>("submit")
      .method<&request_submit_from_script>("requestSubmit")
      .method<&FormElement::reset>("reset")
      .method<&check_validity>("checkValidity")
      .method<&check_validity>("reportValidity");
  reflect_urls(form, {"action"});
  reflect_strings(form, {"name", "method", "target", "enctype", "encoding", "acceptCharset", "autocomplete"});
  reflect_booleans(form, {"noValidate"});
}

void set_button_type(ButtonElement& button, std::string type) { button.set_attribute("type", std::move(type)); }

void define_button_element(js::InterfaceBuilder& button) {
  define_form_control(button);
  button.attribute<&ButtonElement::button_type, &set_button_type>("type");
  reflect_strings(button, {"value"});
  reflect_booleans(button, {"formNoValidate"});
}

void define_label_element(js::InterfaceBuilder& label) {
  label.readonly<&LabelElement::control>("control");
  reflect_strings(label, {"htmlFor"});
}

bool is_labelable(const Element& element) {
  const auto* input = js::as<InputElement>(&element);
  return input ? input->input_type() != "hidden"
               : element.is_html() && ascii::is_one_of(element.local_name(),
                                                       {"button", "meter", "output", "progress", "select", "textarea"});
}

}  // namespace

const js::Interface FormElement::kInterface{"HTMLFormElement", &HtmlElement::kInterface, &define_form_element};
const js::Interface ButtonElement::kInterface{"HTMLButtonElement", &HtmlElement::kInterface, &define_button_element};
const js::Interface LabelElement::kInterface{"HTMLLabelElement", &HtmlElement::kInterface, &define_label_element};

std::vector<js::Ref<Element>> FormElement::controls() {
  std::vector<js::Ref<Element>> found;
  for_each_element(root(), [&](Element& each) {
    if (form_owner(each) == this) found.emplace_back(each);
  });
  return found;
}

js::ExoticCell* FormElement::exotic_properties() {
  return same_object(&RareData::controls,
                     [this] { return realm().make_as<FormControls>(kFormControlsCollection, *this); })
      ->exotic_properties();
}

// https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#concept-form-submit
void FormElement::request_submit(HtmlElement* submitter) {
  if (!is_connected() || is_firing_submit_) return;
  const js::Ref self(*this);
  const ScopedValue firing(is_firing_submit_, true);
  const bool validates = !has_attribute("novalidate") && !(submitter && submitter->has_attribute("formnovalidate"));
  if (validates && !check_validity(*this)) return;
  const auto event =
      web::Event::create(realm(), "submit", web::Event::kBubbles | web::Event::kCancelable, kSubmitEvent);
  if (!dispatch(event->with("submitter", submitter))) return;
  auto* dialog = ascii::equals_ignoring_case(attribute_or_empty("method"), "dialog")
                     ? js::as<DialogElement>(closest("dialog"))
                     : nullptr;
  if (!dialog) return submit();
  dialog->close(submitter && submitter->has_attribute("value") ? std::optional(*submitter->attribute("value"))
                                                               : std::nullopt);
}

// https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#implicit-submission
void FormElement::submit_implicitly() {
  int fields = 0;
  for (const auto& control : controls()) {
    const auto* input = js::as<InputElement>(control.get());
    const auto* button = js::as<ButtonElement>(control.get());
    const std::string type = input ? input->input_type() : button ? button->button_type() : "";
    if (type == "submit" || type == "image") return static_cast<HtmlElement&>(*control).click(true);
    fields += input && input->takes_text();
  }
  if (fields == 1) request_submit(nullptr);
}

void FormElement::submit() {
  if (is_connected() && document().window)
    document().window->warn("A form was submitted. A browser would now leave this page; taskwheel stays on it.");
}

void FormElement::reset() {
  if (is_resetting_) return;
  const js::Ref self(*this);
  const ScopedValue resetting(is_resetting_, true);
  if (!fire("reset", web::Event::kBubbles | web::Event::kCancelable)) return;
  for (const auto& control : controls()) {
    if (auto* text = js::as<TextControl>(control.get())) text->reset();
    if (auto* select = js::as<SelectElement>(control.get())) select->reset();
  }
}

void activate_button(HtmlElement& button, std::string_view type) {
  FormElement* form = is_disabled(button) ? nullptr : form_owner(button);
  if (form && type == "submit") form->request_submit(&button);
  if (form && type == "reset") form->reset();
}

std::string ButtonElement::button_type() const {
  std::string type = ascii::lower(attribute_or_empty("type"));
  return type == "reset" || type == "button" ? type : "submit";
}

void ButtonElement::activation_behavior(web::Event& /*event*/) { activate_button(*this, button_type()); }

HtmlElement* LabelElement::control() {
  const std::string* id = attribute("for");
  Element* found = id ? find_element(root(), [id](const Element& each) { return each.attribute_or_empty("id") == *id; })
                      : find_element(*this, &is_labelable);
  return found && is_labelable(*found) ? static_cast<HtmlElement*>(found) : nullptr;
}

void LabelElement::activation_behavior(web::Event& event) {
  const js::Ref labelled = control();
  if (!labelled || labelled->contains(js::as<Node>(event.target.get()))) return;
  if (event.is_trusted) realm().state<Focus>().focus(*labelled);
  labelled->click(event.is_trusted);
}

}  // namespace taskwheel::html
