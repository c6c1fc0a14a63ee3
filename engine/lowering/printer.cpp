#include "engine/lowering/printer.h"

#include <array>
#include <charconv>

namespace taskwheel::lowering {

Printer::Printer(Program& program) : code_(program.code), positions_(program.positions) { positions_.emplace_back(); }

void Printer::print(size_t number) {
  std::array<char, 20> digits{};
  code_.append(digits.data(), std::to_chars(digits.begin(), digits.end(), number).ptr);
}

void Printer::print(Quoted string) {
  code_ += '"';
  for (std::string_view rest = string.value; !rest.empty(); rest.remove_prefix(1)) {
    const char c = rest.front();
    if (c == '\xE2' && (rest.starts_with("\u2028") || rest.starts_with("\u2029"))) {
      code_ += rest.starts_with("\u2028") ? "\\u2028" : "\\u2029";
      rest.remove_prefix(2);
    } else if (c == '\n' || c == '\r') {
      code_ += c == '\n' ? "\\n" : "\\r";
    } else {
      if (c == '"' || c == '\\') code_ += '\\';
      code_ += c;
    }
  }
  code_ += '"';
}

void Printer::print(const Position& position) {
  if (code_.ends_with('\n')) {
    positions_.back() = position;
  } else if (position.offset != positions_.back().offset || position.subject_end != positions_.back().subject_end) {
    code_ += '\n';
    positions_.push_back(position);
  }
}

}  // namespace taskwheel::lowering
