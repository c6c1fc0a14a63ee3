#include "engine/js/builtins/regexp_bytecode.h"

#include <algorithm>
#include <utility>

#include "engine/js/duktape/config.h"

namespace taskwheel::js {
namespace {

class BytecodeCompiler {
 public:
  explicit BytecodeCompiler(const Pattern& pattern) : pattern_(pattern) {}

  RegExpBytecode compile() && {
    code_.slot_count = 2 * static_cast<int>(pattern_.capture_names.size());
    code_.start_filter = make_filter(pattern_.root);
    code_.is_anchored = pattern_.flags.sticky || (!pattern_.flags.multiline && begins_at_start(pattern_.root));
    emit_capture(0, pattern_.root, 1);
    append({Operation::Accept});
    return std::move(code_);
  }

 private:
  using Kind = PatternNode::Kind;
  using Operation = RegExpInstruction::Operation;

  static bool begins_at_start(const PatternNode& node) {
    if (node.kind == Kind::Alternatives) return std::ranges::all_of(node.children, begins_at_start);
    if (node.kind != Kind::Sequence && node.kind != Kind::Capture) return node.kind == Kind::Start;
    return !node.children.empty() && begins_at_start(node.children[0]);
  }

  static void add_members(const CharacterSet& set, CharacterFilter& filter) {
    if (set.is_negated || !set.properties.empty()) {
      for (char32_t code = 0; code < 0x80; ++code) filter[code] |= set.contains(code);
      filter.back() = true;
      return;
    }
    for (const auto [first, last] : set.ranges) {
      std::fill(&filter[std::min<char32_t>(first, 0x80)], &filter[std::min<char32_t>(last, 0x80)] + 1, true);
    }
  }

  /// Adds what the node's match can start with, and gives whether that match can be empty.
  static bool add_first_characters(const PatternNode& node, CharacterFilter& filter) {
    const auto add_child = [&](const PatternNode& child) { return add_first_characters(child, filter); };
    switch (node.kind) {
      case Kind::Character: add_members(node.set, filter); return false;
      case Kind::Backreference: filter.fill(true); return true;
      case Kind::Alternatives: return std::ranges::count_if(node.children, add_child) > 0;
      case Kind::Sequence:
      case Kind::Capture: return std::ranges::all_of(node.children, add_child);
      case Kind::Repeat: return add_child(node.children[0]) || node.min == 0;
      default: return true;
    }
  }

  /// Gives the number of a new filter for the node's first character, if it must have one.
  int make_filter(const PatternNode& node) {
    CharacterFilter filter{};
    if (add_first_characters(node, filter)) return RegExpInstruction::kNoFilter;
    code_.filters.push_back(filter);
    return static_cast<int>(code_.filters.size()) - 1;
  }

  int make_choice_filter(const PatternNode& node, int direction) {
    return direction > 0 ? make_filter(node) : RegExpInstruction::kNoFilter;
  }

  [[nodiscard]] int next_address() const { return static_cast<int>(code_.instructions.size()); }
  void point_here(int address) { code_.instructions[address].target = next_address(); }
  int append(const RegExpInstruction& instruction) {
    code_.instructions.push_back(instruction);
    return next_address() - 1;
  }

  void emit(const PatternNode& node, int direction) {
    if (hooks::is_native_stack_exhausted()) throw RegExpError{"It is too large"};
    switch (node.kind) {
      case Kind::Alternatives: emit_alternatives(node, direction); break;
      case Kind::Sequence:
        for (std::size_t step = 0, count = node.children.size(); step < count; ++step) {
          emit(node.children[direction > 0 ? step : count - 1 - step], direction);
        }
        break;
      case Kind::Character: append({Operation::Character, direction, &node, 0, 0, make_filter(node)}); break;
      case Kind::Start: append({Operation::Start}); break;
      case Kind::End: append({Operation::End}); break;
      case Kind::WordBoundary: append({Operation::WordBoundary, direction, &node}); break;
      case Kind::Capture: emit_capture(node.capture, node.children[0], direction); break;
      case Kind::Lookahead:
      case Kind::Lookbehind: emit_lookaround(node); break;
      case Kind::Backreference: append({Operation::Backreference, direction, &node, 2 * node.capture}); break;
      case Kind::Repeat: emit_repeat(node, direction); break;
    }
  }

  void emit_alternatives(const PatternNode& node, int direction) {
    std::vector<int> jumps;
    for (const PatternNode& child : std::span(node.children).first(node.children.size() - 1)) {
      const int choice = append({.operation = Operation::Choose, .filter = make_choice_filter(child, direction)});
      emit(child, direction);
      jumps.push_back(append({Operation::Jump}));
      point_here(choice);
    }
    emit(node.children.back(), direction);
    for (const int jump : jumps) point_here(jump);
  }

  void emit_capture(int capture, const PatternNode& body, int direction) {
    append({.operation = Operation::Mark, .slot = 2 * capture + (direction > 0 ? 0 : 1)});
    emit(body, direction);
    append({.operation = Operation::Mark, .slot = 2 * capture + (direction > 0 ? 1 : 0)});
  }

  void emit_lookaround(const PatternNode& node) {
    const int lookaround = append({.operation = Operation::Lookaround, .node = &node});
    emit(node.children[0], node.kind == Kind::Lookahead ? 1 : -1);
    append({Operation::Accept});
    point_here(lookaround);
  }

  /// Widens what a Forget unsets to the captures in the node.
  static void include_captures(const PatternNode& node, RegExpInstruction& forget) {
    if (node.kind == Kind::Capture) {
      if (forget.slot == 0) forget.slot = 2 * node.capture;
      forget.target = 2 * node.capture + 2;
    }
    for (const PatternNode& child : node.children) include_captures(child, forget);
  }

  // https://tc39.es/ecma262/#sec-runtime-semantics-repeatmatcher-abstract-operation
  void emit_repeat(const PatternNode& node, int direction) {
    const PatternNode& body = node.children[0];
    if (body.kind == Kind::Character) {
      append({Operation::Characters, direction, &node, 0, 0, make_filter(body)});
      return;
    }
    const int counter = std::exchange(code_.slot_count, code_.slot_count + 2);
    append({.operation = Operation::BeginLoop, .slot = counter});
    const int round =
        append({Operation::BeginRound, direction, &node, counter, 0, make_choice_filter(body, direction)});
    if (length_range(body).fewest == 0) append({.operation = Operation::Mark, .slot = counter + 1});
    RegExpInstruction forget{Operation::Forget};
    include_captures(body, forget);
    if (forget.slot != 0) append(forget);
    emit(body, direction);
    append({Operation::EndRound, direction, &node, counter, round});
    point_here(round);
  }

  const Pattern& pattern_;
  RegExpBytecode code_;
};

}  // namespace

RegExpBytecode RegExpBytecode::compile(const Pattern& pattern) { return BytecodeCompiler(pattern).compile(); }

}  // namespace taskwheel::js
