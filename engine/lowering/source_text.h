// Characters, lines and columns of source text.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/lowering/lowering.h"

namespace taskwheel::lowering {

struct CodePoint {
  char32_t value = 0;
  unsigned bytes = 0;
};

// The character at `offset`. An encoded surrogate pair is one character, and a malformed byte is U+FFFD.
CodePoint decode(std::string_view text, size_t offset);
void append_cesu8(std::string& text, char32_t code_point);
std::string to_cesu8(std::string_view text);

inline bool is_line_terminator(char32_t c) { return c == '\n' || c == '\r' || c == 0x2028 || c == 0x2029; }
bool is_white_space(char32_t c);
bool is_identifier_start(char32_t c);
bool is_identifier_part(char32_t c);

// The message for a character that starts no token. It names those that word processors and input methods produce.
std::string describe_stray_character(char32_t c);
// The message for a string that runs to the end of its line. `text` starts with its quote.
std::string describe_unterminated_string(std::string_view text);

// Both count from 1, and columns count UTF-16 code units, as browsers do.
struct LineAndColumn {
  uint32_t line = 1;
  uint32_t column = 1;
};

class LineIndex {
 public:
  explicit LineIndex(std::string_view source);

  LineAndColumn locate(Offset offset) const;
  std::string_view line_text(uint32_t line) const;

 private:
  std::string_view source_;
  std::vector<Offset> starts_;
};

}  // namespace taskwheel::lowering
