// Owns what PCRE2 allocates for a pattern. The 32-bit library is used outside its UTF mode.
#pragma once

#define PCRE2_CODE_UNIT_WIDTH 32
#include <pcre2.h>

#include <memory>
#include <string_view>

namespace taskwheel::js {

template <typename T>
using Pcre2Pointer = std::unique_ptr<T, void (*)(T*)>;

class Pcre2Code {
 public:
  /// `text` is ASCII, in PCRE2's syntax. Gives null if PCRE2 refuses it.
  static std::unique_ptr<Pcre2Code> compile(std::string_view text, std::uint32_t options);
  explicit Pcre2Code(Pcre2Pointer<pcre2_code> code);

  /// Where machine code cannot be made, the interpreter goes on.
  void compile_to_machine_code() { pcre2_jit_compile(code_.get(), PCRE2_JIT_COMPLETE); }
  /// Gives PCRE2's status.
  int match(std::u32string_view text, std::size_t start, pcre2_match_context* context) {
    return pcre2_match(code_.get(), reinterpret_cast<PCRE2_SPTR>(text.data()), text.size(), start, 0, data_.get(),
                       context);
  }
  /// The start and the end of each group in the last match.
  PCRE2_SIZE* offsets() { return pcre2_get_ovector_pointer(data_.get()); }

 private:
  Pcre2Pointer<pcre2_code> code_;
  Pcre2Pointer<pcre2_match_data> data_;
};

}  // namespace taskwheel::js
