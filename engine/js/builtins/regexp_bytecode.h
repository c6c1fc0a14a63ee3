// A Pattern as the instructions that the Backtracker follows.
#pragma once

#include <array>

#include "engine/js/builtins/regexp_pattern.h"

namespace taskwheel::js {

/// A quick test of a character. Whatever lies beyond ASCII shares the last entry.
using CharacterFilter = std::array<bool, 0x81>;

inline bool passes(const CharacterFilter& filter, char32_t code) { return filter[code < 0x80 ? code : 0x80]; }

struct RegExpInstruction {
  enum class Operation : std::uint8_t {
    Character,
    Characters,  ///< Repeats one set, and needs only one choice for all the rounds.
    Start,
    End,
    WordBoundary,
    Backreference,
    Lookaround,  ///< Its body follows, up to an Accept. `target` is what comes after that.
    Choose,      ///< Goes on, with `target` as the second choice.
    Jump,
    Mark,        ///< Stores the position in `slot`.
    Forget,      ///< Unsets the slots from `slot` up to `target`.
    BeginLoop,   ///< Sets `slot`, which counts the rounds, to zero.
    BeginRound,  ///< Goes on to another round or leaves for `target`, with the other as the second choice if allowed.
    EndRound,    ///< Fails an optional round that ends where the next slot says it began. Else goes back to `target`.
    Accept,
  };
  static constexpr int kNoFilter = -1;

  Operation operation;
  int direction = 1;  ///< -1 in a lookbehind.
  const PatternNode* node = nullptr;
  int slot = 0;
  int target = 0;
  /// For a set, its members. For a choice, the characters with which the first way can start.
  int filter = kNoFilter;
};

/// It points into its Pattern. Its slots hold the start and the end of each capture, and then two for each loop.
struct RegExpBytecode {
  /// Throws a RegExpError.
  static RegExpBytecode compile(const Pattern& pattern);

  std::vector<RegExpInstruction> instructions;
  std::vector<CharacterFilter> filters;
  int slot_count = 0;
  int start_filter = RegExpInstruction::kNoFilter;  ///< The characters with which a match can start.
  bool is_anchored = false;                         ///< Whether only the first position is worth trying.
};

}  // namespace taskwheel::js
