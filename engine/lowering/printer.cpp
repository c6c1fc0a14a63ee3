#include "engine/lowering/printer.h"

#include <array>
#include <charconv>

namespace taskwheel::lowering {

Printer::Printer(Program& program) : code_(program.code), positions_(program.positions) { positions_.emplace_back(); }

void Printer::print(size_t number) {
  std::array<char, 20> digits{};
  print(std::string_view(digits.data(), std::to_chars(digits.begin(), digits.end(), number).ptr));
}

void Printer::print(Quoted string) {
  print("\"");
  for (std::string_view rest = string.value; !rest.empty(); rest.remove_prefix(1)) {
    const char c = rest.front();
    if (c == '\xE2' && (rest.starts_with("\u2028") || rest.starts_with("\u2029"))) {
      print(rest.starts_with("\u2028") ? "\\u2028" : "\\u2029");
      rest.remove_prefix(2);
    } else if (c == '\n' || c == '\r') {
      print(c == '\n' ? "\\n" : "\\r");
    } else {
      if (c == '"' || c == '\\') print("\\");
      print(rest.substr(0, 1));
    }
  }
  print("\"");
}

void Printer::print(const Position& position) {
  if (size_ > 0 && code_[size_ - 1] == '\n') {
    positions_.back() = position;
  } else if (position.offset != positions_.back().offset || position.subject_end != positions_.back().subject_end) {
    print("\n");
    positions_.push_back(position);
  }
}

}  // namespace taskwheel::lowering
