// A Pattern that has been rewritten for PCRE2, which can compile it to machine code.
#pragma once

#include "engine/js/builtins/regexp_matcher.h"
#include "engine/js/builtins/regexp_pcre2_code.h"
#include "engine/js/builtins/regexp_pcre2_text.h"

namespace taskwheel::js {

class Pcre2Program {
 public:
  /// Null if PCRE2 might not give JavaScript's answer, or refuses the pattern for its size.
  static std::unique_ptr<Pcre2Program> compile(const Pattern& pattern);
  Pcre2Program(const Pattern& pattern, Pcre2Text text, std::unique_ptr<Pcre2Code> code);

  [[nodiscard]] bool suits(const Subject& subject) const { return !needs_ascii_subject_ || subject.is_all_ascii(); }
  /// As Matcher::match, but positions count characters. Gives nothing if PCRE2 would have to run for too long at a
  /// stretch.
  std::optional<CaptureSpans> match(std::u32string_view text, std::size_t start, Matcher::Poll poll);

 private:
  int run(std::u32string_view text, std::size_t start, Matcher::Poll poll);

  std::size_t capture_count_;
  std::vector<Pcre2Text::Group> groups_;
  bool needs_ascii_subject_;
  std::unique_ptr<Pcre2Code> code_;
  Pcre2Pointer<pcre2_match_context> context_;
  int interpreted_runs_left_;
};

}  // namespace taskwheel::js
