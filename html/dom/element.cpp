#include "html/dom/element.h"

#include <algorithm>

#include "engine/io/ascii.h"
#include "engine/js/realm.h"
#include "html/dom/attr.h"
#include "html/dom/document.h"
#include "html/dom/mutation_observer.h"
#include "html/elements/custom_elements.h"
#include "html/parser/serializer.h"
#include "html/rendering/frames.h"

namespace taskwheel::html {

std::string Element::node_name() const {
  return is_html_ && document().is_html() ? ascii::upper(qualified_name()) : qualified_name();
}

Element* Element::closest(std::string_view tag) {
  Element* element = this;
  while (element && !element->is(tag)) element = element->parent_element();
  return element;
}

const Attribute* Element::find_attribute(std::string_view uri, std::string_view local_name) const {
  for (const Attribute& each : attributes_) {
    if (each.name.local == local_name && each.name.uri == uri) return &each;
  }
  return nullptr;
}

std::string Element::adjust_case(std::string_view attribute_name) const {
  return is_html_ && document().is_html() ? ascii::lower(attribute_name) : std::string(attribute_name);
}

const Attribute* Element::find_attribute_by_name(std::string_view name) const {
  const std::string wanted = adjust_case(name);
  for (const Attribute& each : attributes_) {
    if (each.name.prefix.empty() ? each.name.local == wanted : each.name.qualified() == wanted) return &each;
  }
  return nullptr;
}

const std::string* Element::attribute(std::string_view name) const {
  const Attribute* found = find_attribute("", name);
  return found ? &found->value : nullptr;
}

std::string_view Element::attribute_or_empty(std::string_view name) const {
  const std::string* value = attribute(name);
  return value ? *value : std::string_view();
}

bool Element::has_class(std::string_view name) const {
  const std::string_view classes = attribute_or_empty("class");
  return document().is_in_quirks_mode ? ascii::has_token(ascii::lower(classes), ascii::lower(name))
                                      : ascii::has_token(classes, name);
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): the copies outlast a script that edits the attributes.
void Element::set_attribute(QualifiedName name, std::string value) {
  auto* found = const_cast<Attribute*>(find_attribute(name.uri, name.local));
  std::string old_value;
  if (found) {
    old_value = std::exchange(found->value, value);
  } else {
    attributes_.push_back({name, value});
  }
  handle_attribute_changes(name, found ? &old_value : nullptr, &value);
}

void Element::remove_attribute(const Attribute* attribute) {
  if (!attribute) return;
  const auto position = attributes_.begin() + (attribute - attributes_.data());
  const Attribute removed = std::move(*position);
  attributes_.erase(position);
  if (removed.node) static_cast<Attr&>(*removed.node).detach(removed.value);
  handle_attribute_changes(removed.name, &removed.value, nullptr);
}

// https://dom.spec.whatwg.org/#handle-attribute-changes
void Element::handle_attribute_changes(const QualifiedName& name, const std::string* old_value,
                                       const std::string* value) {
  queue_attribute_mutation_record(*this, name, old_value);
  enqueue_attribute_reaction(*this, name, old_value, value);
  const bool names_element = ascii::is_one_of(name.local, {"class", "id", "name", "form", "href", "type"});
  document().did_change(names_element ? Document::Change::Attributes : Document::Change::Appearance);
  if (name.uri.empty()) attribute_changed(name.local, old_value, value);
}

void Element::attribute_changed(const std::string& name, const std::string* old_value, const std::string* value) {
  if (!is_connected() || (name != "id" && name != "name")) return;
  if (old_value) document().index_for(name).remove(*old_value, *this);
  if (value) document().index_for(name).add(*value, *this);
}

void Element::became_connected() {
  enqueue_callback_reaction(*this, "connectedCallback");
  try_to_upgrade(*this);
  if (has_attribute("autofocus") && document().window) realm().state<Frames>().add_autofocus_candidate(*this);
  for (const std::string_view name : {"id", "name"}) document().index_for(name).add(attribute_or_empty(name), *this);
}

void Element::became_disconnected() {
  enqueue_callback_reaction(*this, "disconnectedCallback");
  for (const std::string_view name : {"id", "name"}) document().index_for(name).remove(attribute_or_empty(name), *this);
}

void Element::adopted(Document& old_document) {
  enqueue_callback_reaction(*this, "adoptedCallback", {old_document.value(), document().value()});
  for (const Attribute& each : attributes_) {
    if (each.node) each.node->adopt_into(document());
  }
}

js::Ref<Node> Element::clone_single(Document& into) const {
  js::Ref<Element> copy = create_element(into, name_);
  for (const Attribute& each : attributes_) copy->set_attribute(each.name, each.value);
  cloning_steps(*copy);
  if (existing_rare_data()) customize(*copy, existing_rare_data()->is_value);
  try_to_upgrade(*copy);
  return copy;
}

bool Element::equals_single(const Node& other) const {
  const auto& element = static_cast<const Element&>(other);
  return name_ == element.name_ && attributes_.size() == element.attributes_.size() &&
         std::all_of(attributes_.begin(), attributes_.end(), [&](const Attribute& ours) {
           const Attribute* theirs = element.find_attribute(ours.name.uri, ours.name.local);
           return theirs && theirs->value == ours.value;
         });
}

/// As a browser's console shows it, folded: the start tag, and the content if that is one short text.
std::optional<std::string> Element::inspect() const {
  constexpr std::size_t kLongestText = 80;
  const bool is_short = child_count() == 0 ||
                        (child_count() == 1 && first_child()->is_text() && child_text_content().size() <= kLongestText);
  return is_short ? serialize_node(*this) : serialize_start_tag(*this) + "…</" + qualified_name() + '>';
}

void Element::trace(js::Tracer& tracer) const {
  Node::trace(tracer);
  tracer(attributes_);
}

}  // namespace taskwheel::html
