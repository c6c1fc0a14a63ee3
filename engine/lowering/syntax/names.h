// Interns identifiers, and knows which are reserved.
#pragma once

#include <vector>

#include "engine/lowering/syntax/arena.h"
#include "engine/lowering/syntax/token.h"

namespace taskwheel::lowering {

class Names {
 public:
  explicit Names(Arena& arena);

  Name* intern(std::string_view text);

 private:
  Name*& find_slot(std::string_view text, uint32_t hash);
  void grow();

  Arena& arena_;
  // Open addressing; the size is a power of two.
  std::vector<Name*> slots_;
  size_t count_ = 0;
};

}  // namespace taskwheel::lowering
