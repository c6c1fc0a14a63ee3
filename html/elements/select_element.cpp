#include "html/elements/select_element.h"

#include <algorithm>

#include "engine/io/ascii.h"
#include "engine/js/bindings.h"
#include "html/dom/collections.h"
#include "html/dom/document.h"
#include "html/elements/form_controls.h"
#include "html/elements/reflection.h"

namespace taskwheel::html {
namespace {

void set_option_value(OptionElement& option, std::string value) { option.set_attribute("value", std::move(value)); }
std::string option_label(const OptionElement& option) {
  return option.has_attribute("label") ? *option.attribute("label") : option.text();
}

int option_index(const OptionElement& option) {
  const auto options = option.select() ? option.select()->options() : std::vector<OptionElement*>();
  return static_cast<int>(std::find(options.begin(), options.end(), &option) - options.begin());
}

void define_option_element(js::InterfaceBuilder& option) {
  option.attribute<&OptionElement::text, &Node::set_text_content>("text")
      .attribute<&OptionElement::option_value, &set_option_value>("value")
      .attribute<&OptionElement::selected, &OptionElement::set_selected>("selected")
      .readonly<&option_label>("label")
      .readonly<&option_index>("index");
  reflect_booleans(option, {"disabled", "defaultSelected"});
}

js::Ref<js::Cell> selected_options(SelectElement& select) {
  return make_descendant_collection(select, Dependence::State,
                                    [](const Element& element) { return element.is("option") && is_checked(element); });
}

std::size_t option_count(const SelectElement& select) { return select.options().size(); }
const char* select_type(const SelectElement& select) {
  return select.has_attribute("multiple") ? "select-multiple" : "select-one";
}

OptionElement* option_at(const SelectElement& select, std::uint32_t index) {
  const auto options = select.options();
  return index < options.size() ? options[index] : nullptr;
}

void add_option(SelectElement& select, HtmlElement& option, const std::optional<js::Value>& before) {
  Node* next = !before || before->is_null() ? nullptr
               : before->is_object()        ? js::as<Node>(*before)
                                            : option_at(select, js::to_uint32(select.realm(), *before));
  (next && next != &select && select.contains(next) ? *next->parent() : select).insert_before(option, next);
}

void remove_option_or_self(SelectElement& select, std::optional<std::uint32_t> index) {
  if (Node* node = index ? static_cast<Node*>(option_at(select, *index)) : &select) node->remove();
}

void define_select_element(js::InterfaceBuilder& select) {
  define_form_control(select);
  select.readonly<&SelectElement::exotic_properties>("options")
      .readonly<&selected_options>("selectedOptions")
      .readonly<&option_count>("length")
      .readonly<&select_type>("type")
      .method<&option_at>("item")
      .method<&add_option>("add")
      .method<&remove_option_or_self>("remove")
      .attribute<&SelectElement::selected_index, &SelectElement::set_selected_index>("selectedIndex")
      .attribute<&SelectElement::selected_value, &SelectElement::set_selected_value>("value");
  reflect_booleans(select, {"multiple", "required"});
  reflect_integers(select, {"size"});
}

}  // namespace

const js::Interface OptionElement::kInterface{"HTMLOptionElement", &HtmlElement::kInterface, &define_option_element};
const js::Interface SelectElement::kInterface{"HTMLSelectElement", &HtmlElement::kInterface, &define_select_element};

SelectElement* OptionElement::select() const {
  return js::as<SelectElement>(const_cast<OptionElement*>(this)->closest("select"));
}
std::string OptionElement::text() const { return ascii::strip_and_collapse_whitespace(*text_content()); }
std::string OptionElement::option_value() const { return has_attribute("value") ? *attribute("value") : text(); }

bool OptionElement::selected() const {
  if (SelectElement* owner = select()) owner->settle();
  return selectedness_;
}

void OptionElement::set_selected(bool selected) {
  is_dirty_ = true;
  update_selectedness(selected);
}

void OptionElement::attribute_changed(const std::string& name, const std::string* old_value, const std::string* value) {
  HtmlElement::attribute_changed(name, old_value, value);
  if (name == "selected" && !is_dirty_) update_selectedness(value);
}

void OptionElement::update_selectedness(bool selected) {
  if (SelectElement* owner = select()) {
    if (selected && !owner->has_attribute("multiple")) owner->set_selected_index(-1);
    owner->settled_version_.reset();
    owner->settled_options_.clear();
  }
  selectedness_ = selected;
  document().did_change(Document::Change::Appearance);
}

js::ExoticCell* SelectElement::exotic_properties() {
  const auto is_option = [](const Element& element) { return element.is("option"); };
  return same_object(&RareData::controls,
                     [&] { return make_descendant_collection(*this, Dependence::Tree, is_option); })
      ->exotic_properties();
}

std::vector<OptionElement*> SelectElement::options() const {
  std::vector<OptionElement*> found;
  for_each_element(*this, [&](Element& each) {
    if (auto* option = js::as<OptionElement>(&each)) found.push_back(option);
  });
  return found;
}

// https://html.spec.whatwg.org/multipage/form-elements.html#selectedness-setting-algorithm
void SelectElement::settle() {
  const std::uint64_t version = document().version(Document::Change::Elements);
  if (std::exchange(settled_version_, version) == version) return;
  const auto all = options();
  if (std::equal(all.begin(), all.end(), settled_options_.begin(), settled_options_.end())) return;
  settled_options_.assign(all.begin(), all.end());
  if (has_attribute("multiple")) return;

  OptionElement* chosen = nullptr;
  for (OptionElement* option : all) {
    if (std::exchange(option->selectedness_, false)) chosen = option;
  }
  const auto first_enabled =
      std::find_if(all.begin(), all.end(), [](const auto* option) { return !is_disabled(*option); });
  if (!chosen && first_enabled != all.end() && parse_integer(attribute_or_empty("size")).value_or(1) <= 1)
    chosen = *first_enabled;
  if (chosen) chosen->selectedness_ = true;
}

int SelectElement::selected_index() {
  const auto all = options();
  const auto found = std::find_if(all.begin(), all.end(), [](const auto* option) { return option->selected(); });
  return found == all.end() ? -1 : static_cast<int>(found - all.begin());
}

void SelectElement::set_selected_index(int index) {
  settle();
  int at = 0;
  for (OptionElement* option : options()) {
    option->selectedness_ = at++ == index;
    option->is_dirty_ |= option->selectedness_;
  }
  document().did_change(Document::Change::Appearance);
}

std::string SelectElement::selected_value() {
  const OptionElement* option = option_at(*this, selected_index());
  return option ? option->option_value() : "";
}

void SelectElement::set_selected_value(const std::string& value) {
  const auto all = options();
  set_selected_index(static_cast<int>(
      std::find_if(all.begin(), all.end(), [&](const auto* option) { return option->option_value() == value; }) -
      all.begin()));
}

void SelectElement::reset() {
  for (OptionElement* option : options()) {
    option->is_dirty_ = false;
    option->update_selectedness(option->has_attribute("selected"));
  }
}

}  // namespace taskwheel::html
