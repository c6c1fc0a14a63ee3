// Writes a Pattern in PCRE2's syntax, if PCRE2 will then match as JavaScript does.
#pragma once

#include <optional>

#include "engine/js/builtins/regexp_pattern.h"

namespace taskwheel::js {

struct Pcre2Text {
  /// One of PCRE2's capturing groups.
  struct Group {
    std::optional<int> capture;  ///< The script's number for it. One without marks the last round of a repetition.
    std::size_t round = 0;       ///< If not 0, the group that marks the round in which this must have captured.
  };

  std::string source;  ///< In it, a dot stands for any character at all.
  std::vector<Group> groups;
  /// Whether it has a backreference that ignores case, on which PCRE2 agrees with JavaScript only within ASCII.
  bool needs_ascii_subject = false;
};

std::optional<Pcre2Text> write_for_pcre2(const Pattern& pattern);

}  // namespace taskwheel::js
