#include "engine/lowering/syntax/names.h"

#include <utility>

namespace taskwheel::lowering {

Names::Names(Arena& arena) : arena_(arena), slots_(256) {
  for (auto type = static_cast<int>(Tok::Break); type <= static_cast<int>(Tok::With); ++type) {
    intern(spelling(static_cast<Tok>(type)))->keyword = static_cast<Tok>(type);
  }
  for (const char* word :
       {"implements", "interface", "let", "package", "private", "protected", "public", "static", "yield"}) {
    intern(word)->is_reserved_in_strict_code = true;
  }
}

Name* Names::intern(std::string_view text) {
  // FNV-1a: most names are too short for anything wider to pay.
  uint32_t hash = 2166136261U;
  for (const char c : text) hash = (hash ^ static_cast<unsigned char>(c)) * 16777619U;
  Name*& slot = find_slot(text, hash);
  if (slot) return slot;
  Name* name = slot = arena_.make<Name>();
  name->text = arena_.copy(text);
  name->hash = hash;
  if (++count_ * 2 > slots_.size()) grow();
  return name;
}

Name*& Names::find_slot(std::string_view text, uint32_t hash) {
  for (size_t index = hash;; ++index) {
    Name*& slot = slots_[index & (slots_.size() - 1)];
    if (!slot || (slot->hash == hash && slot->text == text)) return slot;
  }
}

void Names::grow() {
  for (Name* name : std::exchange(slots_, std::vector<Name*>(slots_.size() * 4))) {
    if (name) find_slot(name->text, name->hash) = name;
  }
}

}  // namespace taskwheel::lowering
