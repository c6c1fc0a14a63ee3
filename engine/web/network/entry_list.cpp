#include "engine/web/network/entry_list.h"

#include <algorithm>

#include "engine/io/ascii.h"
#include "engine/io/encoding.h"
#include "engine/io/url.h"

namespace taskwheel::web {
namespace {

auto entry_matcher(std::string_view name, const js::Value& value = {}) {
  return [name, value](const EntryList::Entry& entry) {
    return entry.name == name && (value.is_undefined() || entry.value == value);
  };
}

js::Value first_value_of(const EntryList& list, const UsvString& name) {
  const auto found = std::ranges::find_if(list.entries(), entry_matcher(name));
  return found == list.entries().end() ? nullptr : found->value;
}

std::vector<js::Value> all_values_of(const EntryList& list, const UsvString& name) {
  std::vector<js::Value> values;
  for (const EntryList::Entry& entry : list.entries()) {
    if (entry.name == name) values.push_back(entry.value);
  }
  return values;
}

std::string form_encode(std::string_view text) {
  std::string encoded = io::percent_encode(text, "!\"#$%&'()+,/:;<=>?@[\\]^`{|}~");
  std::ranges::replace(encoded, ' ', '+');
  return encoded;
}

std::string form_decode(std::string_view text) {
  std::string spaced(text);
  std::ranges::replace(spaced, '+', ' ');
  return io::decode_utf8_keeping_mark(io::percent_decode(spaced));
}

}  // namespace

const js::Interface EntryList::kInterface{"URLSearchParams or FormData", &PairIterable::kInterface, nullptr,
                                          js::Interface::Style::Abstract};

void EntryList::define_members(js::InterfaceBuilder& list) {
  list.method<&first_value_of>("get").method<&all_values_of>("getAll");
  define_iteration(list);
}

void EntryList::append(std::string name, js::Value value) {
  entries_.push_back({std::move(name), std::move(value)});
  did_change();
}

void EntryList::set(std::string name, js::Value value) {
  const auto first = std::ranges::find_if(entries_, entry_matcher(name));
  if (first == entries_.end()) return append(std::move(name), std::move(value));
  first->value = std::move(value);
  entries_.erase(std::remove_if(first + 1, entries_.end(), entry_matcher(name)), entries_.end());
  did_change();
}

bool EntryList::has(std::string_view name, const js::Value& value) const {
  return std::ranges::any_of(entries_, entry_matcher(name, value));
}

void EntryList::remove(std::string_view name, const js::Value& value) {
  std::erase_if(entries_, entry_matcher(name, value));
  did_change();
}

// https://url.spec.whatwg.org/#urlencoded-parsing
void EntryList::append_urlencoded(std::string_view text) {
  for (const std::string_view pair : ascii::split(text, "&")) {
    const std::string_view name = pair.substr(0, pair.find('='));
    const std::string_view value = pair.substr(std::min(name.size() + 1, pair.size()));
    entries_.push_back({form_decode(name), js::make_string(realm(), form_decode(value))});
  }
}

// https://url.spec.whatwg.org/#urlencoded-serializing
std::string EntryList::urlencoded() const {
  std::vector<std::string> pairs;
  pairs.reserve(entries_.size());
  for (const auto& [name, value] : entries_)
    pairs.push_back(form_encode(name) + '=' + form_encode(js::to_string(realm(), value)));
  return ascii::join(pairs, "&");
}

std::optional<PairIterable::Pair> EntryList::pair_at(std::size_t index) {
  if (index >= entries_.size()) return std::nullopt;
  return Pair(js::make_string(realm(), entries_[index].name), entries_[index].value);
}

}  // namespace taskwheel::web
