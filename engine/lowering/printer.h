// Writes generated code, and records which place in the source each of its lines stands for.
#pragma once

#include <string_view>

#include "engine/lowering/lowering.h"

namespace taskwheel::lowering {

// A string literal with this CESU-8 value.
struct Quoted {
  std::string_view value;
};

class Printer {
 public:
  explicit Printer(Program& program);

  void print(std::string_view text) { code_ += text; }
  void print(size_t number);
  void print(Quoted string);
  // Duktape reports only lines, and gives an instruction the line of the last token read before it. So each position
  // starts a line, just before the token that completes the operation.
  void print(const Position& position);

  size_t size() const { return code_.size(); }

 private:
  std::string& code_;
  std::vector<Position>& positions_;
};

}  // namespace taskwheel::lowering
