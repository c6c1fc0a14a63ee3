// Writes generated code, and records which place in the source each of its lines stands for.
#pragma once

#include <algorithm>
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
  Printer(const Printer&) = delete;
  ~Printer() { code_.resize(size_); }

  // Most pieces are a character or two, which is too little for a call to std::string::append.
  void print(std::string_view text) {
    if (size_ + text.size() > code_.size()) code_.resize(2 * (size_ + text.size()));
    std::ranges::copy(text, code_.data() + size_);
    size_ += text.size();
  }
  void print(size_t number);
  void print(Quoted string);
  // Duktape reports only lines, and gives an instruction the line of the last token read before it. So each position
  // starts a line, just before the token that completes the operation.
  void print(const Position& position);

 private:
  std::string& code_;
  size_t size_ = 0;
  std::vector<Position>& positions_;
};

}  // namespace taskwheel::lowering
