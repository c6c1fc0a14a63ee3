// Deviation: rows are in tree order, even where a `tfoot` is written before a `tbody`.
#include "html/elements/table_elements.h"

#include "engine/js/bindings.h"
#include "engine/web/dom_exception.h"
#include "html/dom/collections.h"
#include "html/dom/document.h"
#include "html/dom/element.h"
#include "html/elements/reflection.h"

namespace taskwheel::html {
namespace {

bool is_section(const Element* element) {
  return element && (element->is("thead") || element->is("tbody") || element->is("tfoot"));
}

/// The rows of a table or section, or the cells of a row.
js::Ref<js::ExoticCell> members_of(Element& owner) {
  return make_descendant_collection(owner, Dependence::Tree, [&owner](const Element& each) {
    const Element* parent = each.parent_element();
    if (owner.is("tr")) return parent == &owner && (each.is("td") || each.is("th"));
    return each.is("tr") && (parent == &owner || (is_section(parent) && parent->parent() == &owner));
  });
}

js::Ref<js::ExoticCell> bodies_of(Element& table) {
  return make_descendant_collection(
      table, Dependence::Tree, [&table](const Element& each) { return each.is("tbody") && each.parent() == &table; });
}

Element* child_with_tag(const Element& table, js::Datum tag) {
  Element* child = table.first_element_child();
  while (child && !child->is(tag.text)) child = child->next_element_sibling();
  return child;
}

Node& create_body(Element& table) { return table.append_child(*create_html_element(table.document(), "tbody")); }

Node& create_part(Element& table, js::Datum tag) {
  if (Element* existing = child_with_tag(table, tag)) return *existing;
  const Element* caption = child_with_tag(table, {"caption"});
  Node* next = std::string_view(tag.text) == "tfoot" ? nullptr
               : caption                             ? caption->next_sibling()
                                                     : table.first_child();
  return table.insert_before(*create_html_element(table.document(), tag.text), next);
}

/// -1 stands for `last`.
Node* member_at(Element& owner, js::ExoticCell& members, int index, int last) {
  if (index < -1 || index > last)
    web::throw_dom_exception(owner.realm(), "IndexSizeError",
                             "The index " + std::to_string(index) + " is out of range.");
  const auto at = static_cast<std::uint32_t>(index == -1 ? last : index);
  return at < members.length() ? js::as<Node>(members.indexed_property(at)) : nullptr;
}

Node& insert_member(Element& owner, std::optional<int> index) {
  const auto members = members_of(owner);
  const int count = static_cast<int>(members->length());
  Node* next = member_at(owner, *members, index.value_or(-1), count);
  Node* parent = next ? next->parent() : count > 0 ? member_at(owner, *members, -1, count - 1)->parent() : &owner;
  if (count == 0 && owner.is("table"))
    parent = child_with_tag(owner, {"tbody"}) ? child_with_tag(owner, {"tbody"}) : &create_body(owner);
  return parent->insert_before(*create_html_element(owner.document(), owner.is("tr") ? "td" : "tr"), next);
}

void delete_member(Element& owner, int index) {
  const auto members = members_of(owner);
  if (Node* member = member_at(owner, *members, index, static_cast<int>(members->length()) - 1)) member->remove();
}

int index_among(Element* owner, const Element& member) {
  const auto members = owner ? members_of(*owner) : nullptr;
  for (std::uint32_t index = 0; members && index < members->length(); ++index) {
    if (members->indexed_property(index).cell() == &member) return static_cast<int>(index);
  }
  return -1;
}

int index_in_parent(const Element& member) { return index_among(member.parent_element(), member); }
int index_in_table(Element& row) { return index_among(row.closest("table"), row); }

}  // namespace

void define_table(js::InterfaceBuilder& table) {
  define_table_section(table);
  table.readonly<&bodies_of>("tBodies")
      .readonly<&child_with_tag>("caption", "caption")
      .readonly<&child_with_tag>("tHead", "thead")
      .readonly<&child_with_tag>("tFoot", "tfoot")
      .method<&create_part>("createCaption", 0, "caption")
      .method<&create_part>("createTHead", 0, "thead")
      .method<&create_part>("createTFoot", 0, "tfoot")
      .method<&create_body>("createTBody");
}

void define_table_section(js::InterfaceBuilder& section) {
  section.readonly<&members_of>("rows").method<&insert_member>("insertRow").method<&delete_member>("deleteRow");
}

void define_table_row(js::InterfaceBuilder& row) {
  row.readonly<&members_of>("cells")
      .readonly<&index_in_table>("rowIndex")
      .readonly<&index_in_parent>("sectionRowIndex")
      .method<&insert_member>("insertCell")
      .method<&delete_member>("deleteCell");
}

void define_table_cell(js::InterfaceBuilder& cell) {
  cell.readonly<&index_in_parent>("cellIndex");
  reflect_integers(cell, {"colSpan", "rowSpan"});
}

}  // namespace taskwheel::html
