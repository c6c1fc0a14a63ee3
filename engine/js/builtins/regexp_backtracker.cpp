#include "engine/js/builtins/regexp_backtracker.h"

#include <algorithm>
#include <utility>

#include "engine/js/duktape/config.h"

namespace taskwheel::js {
namespace {

/// One search of one text. Its choices are kept on a stack of its own, so only a lookaround recurses.
class BacktrackingSearch {
 public:
  BacktrackingSearch(const Pattern& pattern, const RegExpBytecode& code, std::u32string_view text, Matcher::Poll poll)
      : pattern_(pattern),
        code_(code),
        text_(text),
        length_(static_cast<int>(text.size())),
        poll_(poll),
        slots_(code.slot_count, kUnset) {
    trail_.reserve(kUsualTrailSize);
  }

  CaptureSpans find_from(int start) {
    const int last = code_.is_anchored ? start : length_;
    while (start <= last && !(may_start_with(code_.start_filter, start) && run({0, start}))) ++start;
    report_work();
    if (start > last) return {};
    CaptureSpans captures(pattern_.capture_names.size());
    for (std::size_t number = 0; number < captures.size(); ++number) {
      const int first = slots_[2 * number];
      const int end = slots_[2 * number + 1];
      if (first != kUnset) captures[number] = {static_cast<std::size_t>(first), static_cast<std::size_t>(end)};
    }
    return captures;
  }

 private:
  using Instruction = RegExpInstruction;
  using Operation = Instruction::Operation;

  static constexpr int kUnset = -1;
  static constexpr std::size_t kUsualTrailSize = 64;
  static constexpr std::int64_t kWorkBetweenPolls = 4096;
  /// An instruction or a character takes about as long as this many of the meter's steps.
  static constexpr std::int64_t kStepsForWork = 3;

  struct State {
    int address;
    int position;
  };

  /// Something to undo or to try when what follows it fails.
  struct Record {
    enum class Kind : std::uint8_t {
      Slot,        ///< The slot `index` held `value`.
      Choice,      ///< Go on from the address `index` at the position `value`.
      Characters,  ///< The instruction at `index` stopped at the position `value`, and may move that `spare` times.
    };
    Kind kind;
    int index;
    int value;
    int spare = 0;
  };

  void report_work() {
    if (poll_(std::exchange(work_, 0) * kStepsForWork)) throw RegExpError{"It backtracks too much"};
  }

  void record(const Record& entry) {
    if (trail_.size() == kBacktrackingMemoryLimit / sizeof(Record)) {
      throw RegExpError{"It backtracks too much (memory limit exceeded)"};
    }
    trail_.push_back(entry);
  }

  void store(int slot, int value) {
    if (slots_[slot] != value) record({Record::Kind::Slot, slot, std::exchange(slots_[slot], value)});
  }

  /// If there is a match, the slots hold its captures and the trail its records. Otherwise both are as they were.
  bool run(State state) {
    const std::size_t base = trail_.size();
    for (;;) {
      if (++work_ >= kWorkBetweenPolls) report_work();
      const Instruction& instruction = code_.instructions[state.address++];
      if (instruction.operation == Operation::Accept) return true;
      if (!execute(instruction, state) && !backtrack(base, state)) return false;
    }
  }

  /// Gives false for a failure. The address is already that of the next instruction.
  bool execute(const Instruction& instruction, State& state) {
    const int position = state.position;
    switch (instruction.operation) {
      case Operation::Character: return take(instruction, instruction.node->set, state.position);
      case Operation::Characters: return take_characters(instruction, state);
      case Operation::Start: return position == 0 || ends_line(position - 1);
      case Operation::End: return position == length_ || ends_line(position);
      case Operation::WordBoundary: return (is_word(position - 1) != is_word(position)) != instruction.node->is_negated;
      case Operation::Backreference: return take_captured(instruction, state.position);
      case Operation::Lookaround: return look_around(instruction, state);
      case Operation::Choose: choose(instruction, state); break;
      case Operation::Jump: state.address = instruction.target; break;
      case Operation::Mark: store(instruction.slot, position); break;
      case Operation::Forget:
        for (int slot = instruction.slot; slot < instruction.target; ++slot) store(slot, kUnset);
        break;
      case Operation::BeginLoop: store(instruction.slot, 0); break;
      case Operation::BeginRound: begin_round(instruction, state); break;
      case Operation::EndRound: return end_round(instruction, state);
      case Operation::Accept: break;
    }
    return true;
  }

  /// Goes back to the latest choice above `base`, if there is one.
  bool backtrack(std::size_t base, State& state) {
    while (trail_.size() > base) {
      Record& last = trail_.back();
      if (last.kind == Record::Kind::Characters && move_end_of_characters(last)) {
        state = {last.index + 1, last.value};
        return true;
      }
      const Record entry = last;
      trail_.pop_back();
      if (entry.kind == Record::Kind::Slot) slots_[entry.index] = entry.value;
      if (entry.kind == Record::Kind::Choice) {
        state = {entry.index, entry.value};
        return true;
      }
    }
    return false;
  }

  [[nodiscard]] bool is_inside(int index) const { return index >= 0 && index < length_; }
  [[nodiscard]] bool ends_line(int index) const {
    return pattern_.flags.multiline && is_in_ranges(kLineTerminatorRanges, text_[index]);
  }
  [[nodiscard]] bool is_word(int index) const {
    return is_inside(index) && is_in_ranges(word_ranges(pattern_.flags.case_rule()), text_[index]);
  }
  [[nodiscard]] bool may_start_with(int filter, int position) const {
    return filter == Instruction::kNoFilter || (position < length_ && passes(code_.filters[filter], text_[position]));
  }

  /// Moves past one character, if it is in the set.
  bool take(const Instruction& instruction, const CharacterSet& set, int& position) const {
    const int index = instruction.direction > 0 ? position : position - 1;
    if (!is_inside(index)) return false;
    const char32_t code = text_[index];
    if (!passes(code_.filters[instruction.filter], code) || (code >= 0x80 && !set.contains(code))) return false;
    position += instruction.direction;
    return true;
  }

  bool take_characters(const Instruction& instruction, State& state) {
    const PatternNode& repeat = *instruction.node;
    const CharacterSet& set = repeat.children[0].set;
    const std::int64_t wanted = repeat.is_lazy ? repeat.min : repeat.max;
    int count = 0;
    while (count < wanted && take(instruction, set, state.position)) ++count;
    work_ += count;
    if (count < repeat.min) return false;
    const auto spare = static_cast<int>(repeat.is_lazy ? repeat.max - count : count - repeat.min);
    if (spare > 0) record({Record::Kind::Characters, state.address - 1, state.position, spare});
    return true;
  }

  /// A greedy repetition gives one character back, and a lazy one takes one more.
  bool move_end_of_characters(Record& entry) const {
    const Instruction& instruction = code_.instructions[entry.index];
    if (entry.spare-- == 0) return false;
    if (instruction.node->is_lazy) return take(instruction, instruction.node->children[0].set, entry.value);
    entry.value -= instruction.direction;
    return true;
  }

  bool take_captured(const Instruction& instruction, int& position) {
    const int first = slots_[instruction.slot];
    const int end = slots_[instruction.slot + 1];
    // A group that is open, or has not captured, matches the empty string.
    if (first == kUnset || end == kUnset) return true;
    const int count = end - first;
    const int from = instruction.direction > 0 ? position : position - count;
    if (from < 0 || count > length_ - from) return false;
    position += count * instruction.direction;
    return std::ranges::equal(text_.substr(first, count), text_.substr(from, count), [&](char32_t a, char32_t b) {
      ++work_;
      return is_same_character(a, b, pattern_.flags.case_rule());
    });
  }

  bool look_around(const Instruction& instruction, State& state) {
    if (hooks::is_native_stack_exhausted()) throw RegExpError{"It is too large"};
    const auto base = std::ssize(trail_);
    const bool is_found = run(state);
    // Nothing backtracks into a lookaround, but what it captured must still be undone.
    const auto is_choice = [](const Record& entry) { return entry.kind != Record::Kind::Slot; };
    trail_.erase(std::remove_if(trail_.begin() + base, trail_.end(), is_choice), trail_.end());
    state.address = instruction.target;
    return is_found != instruction.node->is_negated;
  }

  void choose(const Instruction& instruction, State& state) {
    if (may_start_with(instruction.filter, state.position)) {
      record({Record::Kind::Choice, instruction.target, state.position});
    } else {
      state.address = instruction.target;
    }
  }

  void begin_round(const Instruction& instruction, State& state) {
    const PatternNode& repeat = *instruction.node;
    const int count = slots_[instruction.slot];
    if (count < repeat.min) return;
    if (count == repeat.max) {
      state.address = instruction.target;
    } else if (repeat.is_lazy) {
      record({Record::Kind::Choice, std::exchange(state.address, instruction.target), state.position});
    } else {
      choose(instruction, state);
    }
  }

  bool end_round(const Instruction& instruction, State& state) {
    const PatternNode& repeat = *instruction.node;
    const int count = slots_[instruction.slot];
    const bool is_optional = count >= repeat.min;
    if (is_optional && slots_[instruction.slot + 1] == state.position) return false;
    // Past the required rounds, the count matters only if there is a most.
    if (!is_optional || repeat.max != PatternNode::kUnbounded) store(instruction.slot, count + 1);
    state.address = instruction.target;
    return true;
  }

  const Pattern& pattern_;
  const RegExpBytecode& code_;
  std::u32string_view text_;
  int length_;
  Matcher::Poll poll_;
  std::vector<int> slots_;
  std::vector<Record> trail_;
  std::int64_t work_ = 0;  ///< Since the last poll.
};

}  // namespace

CaptureSpans Backtracker::match(std::u32string_view text, std::size_t start, Matcher::Poll poll) const {
  return BacktrackingSearch(pattern_, code_, text, poll).find_from(static_cast<int>(start));
}

}  // namespace taskwheel::js
