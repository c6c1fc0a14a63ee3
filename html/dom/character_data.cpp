#include "html/dom/character_data.h"

#include "engine/js/bindings.h"
#include "engine/js/text.h"
#include "engine/web/dom_exception.h"
#include "html/dom/document.h"
#include "html/dom/mutation_observer.h"
#include "html/dom/node_mixins.h"

namespace taskwheel::html {
namespace {

void set_data_attribute(CharacterData& node, js::NullAsEmpty data) { node.set_data(std::move(data)); }
void insert_data(CharacterData& node, std::uint32_t offset, std::string_view data) {
  node.replace_data(offset, 0, data);
}
void delete_data(CharacterData& node, std::uint32_t offset, std::uint32_t count) {
  node.replace_data(offset, count, "");
}

void define_character_data(js::InterfaceBuilder& node) {
  node.attribute<&CharacterData::data, &set_data_attribute>("data")
      .readonly<&CharacterData::length>("length")
      .method<&CharacterData::substring_data>("substringData")
      .method<&CharacterData::append_data>("appendData")
      .method<&insert_data>("insertData")
      .method<&delete_data>("deleteData")
      .method<&CharacterData::replace_data>("replaceData");
  define_child_node(node);
  define_element_siblings(node);
}

template <typename T>
js::Ref<T> construct_character_data(js::Realm& realm, const std::optional<std::string>& data) {
  return realm.make<T>(Document::of(realm), data.value_or(""));
}

void define_text(js::InterfaceBuilder& text) {
  text.constructor<&construct_character_data<Text>>()
      .method<&Text::split>("splitText")
      .readonly<&Text::whole_text>("wholeText");
}

}  // namespace

const js::Interface CharacterData::kInterface{"CharacterData", &Node::kInterface, &define_character_data};
const js::Interface Text::kInterface{"Text", &CharacterData::kInterface, &define_text};
const js::Interface Comment::kInterface{"Comment", &CharacterData::kInterface, [](js::InterfaceBuilder& comment) {
                                          comment.constructor<&construct_character_data<Comment>>();
                                        }};
const js::Interface ProcessingInstruction::kInterface{
    "ProcessingInstruction", &CharacterData::kInterface,
    [](js::InterfaceBuilder& instruction) { instruction.readonly<&ProcessingInstruction::node_name>("target"); }};

void CharacterData::set_data(std::string data) {
  queue_character_data_mutation_record(*this);
  data_ = std::move(data);
  did_change_data();
}

void CharacterData::append_data(std::string_view data) {
  queue_character_data_mutation_record(*this);
  data_ += data;
  did_change_data();
}

void CharacterData::did_change_data() {
  document().did_change(Document::Change::Appearance);
  if (const js::Ref owner = parent()) owner->children_changed();
}

std::uint32_t CharacterData::length() const { return js::is_ascii(data_) ? data_.size() : js::to_utf16(data_).size(); }

std::u16string CharacterData::units_reaching(std::uint32_t offset) const {
  std::u16string units = js::to_utf16(data_);
  if (offset > units.size()) {
    web::throw_dom_exception(realm(), "IndexSizeError",
                             "The offset " + std::to_string(offset) + " is past the end of the text.");
  }
  return units;
}

std::string CharacterData::substring_data(std::uint32_t offset, std::uint32_t count) const {
  return js::to_utf8(units_reaching(offset).substr(offset, count));
}

void CharacterData::replace_data(std::uint32_t offset, std::uint32_t count, std::string_view data) {
  set_data(js::to_utf8(units_reaching(offset).replace(offset, count, js::to_utf16(data))));
}

// https://dom.spec.whatwg.org/#concept-text-split
js::Ref<Text> Text::split(std::uint32_t offset) {
  auto rest = document().create_text_node(substring_data(offset, length()));
  // Deviation: the text is cut before the new node goes in, which is the order in which browsers record them.
  replace_data(offset, length(), "");
  if (parent()) parent()->insert(*rest, next_sibling());
  return rest;
}

std::string Text::whole_text() const {
  const Node* node = this;
  while (node->previous_sibling() && node->previous_sibling()->is_text()) node = node->previous_sibling();
  std::string text;
  for (; node && node->is_text(); node = node->next_sibling()) text += static_cast<const Text*>(node)->data();
  return text;
}

js::Ref<Node> Text::clone_single(Document& into) const { return realm().make<Text>(into, data()); }
js::Ref<Node> Comment::clone_single(Document& into) const { return realm().make<Comment>(into, data()); }
js::Ref<Node> ProcessingInstruction::clone_single(Document& into) const {
  return realm().make<ProcessingInstruction>(into, target_, data());
}

}  // namespace taskwheel::html
