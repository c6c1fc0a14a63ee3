// PCRE2 differs from JavaScript in three ways that matter, each of which costs something only where it occurs:
//
//   (a|(b))*   Captures are not cleared for each round. A hidden capture marks the last round, and those that lie
//              outside it are dropped afterwards.
//   (a*)*      A round may be empty. A callout rejects it, except in the required rounds, which are written apart.
//   (?<=a+)    A lookbehind must have a fixed length. Any other becomes a reversed program of its own, which a
//              callout runs on the reversed subject.
#include "engine/js/builtins/regexp_matcher.h"

#define PCRE2_CODE_UNIT_WIDTH 32
#include <fmt/core.h>
#include <pcre2.h>

#include <algorithm>

#include "engine/js/builtins/unicode.h"
#include "engine/js/duktape/config.h"
#include "engine/js/text.h"

namespace taskwheel::js {
namespace {

using NodeKind = PatternNode::Kind;

// Callouts below these numbers are lookbehinds.
constexpr unsigned kInterruptCallout = 254;
constexpr unsigned kEmptyRoundCallout = 255;

/// Compiling to machine code pays only for a program that runs often or long.
constexpr int kInterpretedRuns = 16;
constexpr std::uint32_t kInterpretedStepLimit = 20'000;
/// PCRE2 can be interrupted only between start positions. One that needs more steps than this is tried again with twice
/// as many, and so on, for as long as the caller allows.
constexpr std::uint32_t kFirstStepLimit = 1U << 20U;
constexpr std::int64_t kStepsForEachStart = 2;
constexpr std::size_t kBacktrackingMemoryLimit = std::size_t{256} << 20U;

constexpr std::size_t kTextLimit = std::size_t{16} << 20U;

template <typename T>
using Owned = std::unique_ptr<T, void (*)(T*)>;

pcre2_jit_stack* jit_stack_of_thread(void* /*unused*/) {
  constexpr std::size_t kInitialSize = std::size_t{32} << 10U;
  thread_local const Owned<pcre2_jit_stack> stack(
      pcre2_jit_stack_create(kInitialSize, kBacktrackingMemoryLimit, nullptr), &pcre2_jit_stack_free);
  return stack.get();
}

std::string pcre2_message(int error) {
  PCRE2_UCHAR text[256];
  return {text, text + std::max(pcre2_get_error_message(error, text, std::size(text)), 0)};
}

bool contains_kind(const PatternNode& node, NodeKind kind) {
  return node.kind == kind ||
         std::ranges::any_of(node.children, [&](const PatternNode& child) { return contains_kind(child, kind); });
}

bool has_capture_numbered(const PatternNode& node, int capture) {
  return (node.kind == NodeKind::Capture && node.capture == capture) ||
         std::ranges::any_of(node.children,
                             [&](const PatternNode& child) { return has_capture_numbered(child, capture); });
}

void clear_captures(const PatternNode& node, CaptureSpans& captures) {
  if (node.kind == NodeKind::Capture) captures[node.capture].reset();
  for (const PatternNode& child : node.children) clear_captures(child, captures);
}

/// The fewest and the most characters that a node can take.
std::pair<std::int64_t, std::int64_t> length_range(const PatternNode& node) {
  const auto bounded = [](std::int64_t length) { return std::min(length, PatternNode::kUnbounded); };
  if (node.kind == NodeKind::Character) return {1, 1};
  if (node.kind == NodeKind::Backreference) return {0, PatternNode::kUnbounded};
  if (node.kind == NodeKind::Lookahead || node.kind == NodeKind::Lookbehind) return {0, 0};
  std::int64_t fewest = node.kind == NodeKind::Alternatives ? PatternNode::kUnbounded : 0;
  std::int64_t most = 0;
  for (const PatternNode& child : node.children) {
    const auto [low, high] = length_range(child);
    fewest = node.kind == NodeKind::Alternatives ? std::min(fewest, low) : bounded(fewest + low);
    most = node.kind == NodeKind::Alternatives ? std::max(most, high) : bounded(most + high);
  }
  if (node.kind == NodeKind::Repeat) return {bounded(fewest * node.min), bounded(most * node.max)};
  return {fewest, most};
}

/// Whether PCRE2 can look behind for this by stepping back and matching forwards.
bool suits_native_lookbehind(const PatternNode& node) {
  if (node.kind == NodeKind::Repeat && (node.min != node.max || contains_kind(node, NodeKind::Capture))) return false;
  const auto [fewest, most] = length_range(node);
  return fewest == most && std::ranges::all_of(node.children, suits_native_lookbehind);
}

}  // namespace

/// One compiled PCRE2 pattern. Positions in it count characters in its own direction.
class Matcher::Program {
 public:
  struct Context {
    const Subject& subject;
    Poll poll;
  };

  Program(const Pattern& pattern, const PatternNode& root, bool is_reversed, bool is_anchored)
      : pattern_(pattern), root_(root), is_reversed_(is_reversed) {
    text_ = fmt::format("(?C{})", kInterruptCallout);
    emit_group("(?:", root, 0);
    compile(is_anchored);
  }

  /// Gives PCRE2's status.
  int run(const Context& context, std::size_t start) {
    Run state{*this, context};
    pcre2_set_callout(match_context_.get(), &Program::on_callout, &state);
    const std::u32string_view text = context.subject.characters(is_reversed_);
    const auto match = [&](std::uint32_t options = 0) {
      return pcre2_match(code_.get(), reinterpret_cast<PCRE2_SPTR>(text.data()), text.size(), start, options,
                         match_data_.get(), match_context_.get());
    };
    if (interpreted_runs_left_ >= 0) {
      const int status = interpreted_runs_left_-- > 0 ? match() : PCRE2_ERROR_MATCHLIMIT;
      if (status != PCRE2_ERROR_MATCHLIMIT) return status;
      // Where machine code cannot be made, the interpreter goes on.
      pcre2_jit_compile(code_.get(), PCRE2_JIT_COMPLETE);
      interpreted_runs_left_ = -1;
    }
    for (std::uint32_t limit = kFirstStepLimit;; limit *= 2) {
      pcre2_set_match_limit(match_context_.get(), limit);
      int status = match();
      if (status == PCRE2_ERROR_JIT_STACKLIMIT && !is_outermost()) status = match(PCRE2_NO_JIT);
      if (status != PCRE2_ERROR_MATCHLIMIT || limit > UINT32_MAX / 2) return status;
      // The next try is paid for before it starts.
      if (context.poll(std::int64_t{limit} * 4)) return PCRE2_ERROR_CALLOUT;
    }
  }

  /// Adds what the last run, which matched, captured.
  void collect(const Context& context, CaptureSpans& captures) {
    PCRE2_SIZE* offsets = pcre2_get_ovector_pointer(match_data_.get());
    const std::size_t length = context.subject.characters(false).size();
    for (std::size_t number = 0; number < groups_.size(); ++number) {
      const Group& group = groups_[number];
      PCRE2_SIZE& start = offsets[2 * number];
      const PCRE2_SIZE end = offsets[2 * number + 1];
      if (group.round != 0 && (start < offsets[2 * group.round] || end > offsets[2 * group.round + 1]))
        start = PCRE2_UNSET;
      if (start == PCRE2_UNSET) continue;
      if (group.repeated) {
        clear_captures(*group.repeated, captures);
      } else if (group.lookbehind) {
        if (group.lookbehind->run(context, length - start) >= 0) group.lookbehind->collect(context, captures);
      } else if (group.capture > 0 || (number == 0 && is_outermost())) {
        captures[group.capture] = {context.subject.code_unit_at(is_reversed_ ? length - end : start),
                                   context.subject.code_unit_at(is_reversed_ ? length - start : end)};
      }
    }
  }

 private:
  /// One of PCRE2's capturing groups.
  struct Group {
    int capture = 0;                        ///< The script's number for it, if it has one.
    std::size_t round = 0;                  ///< The hidden group of the repetition around it.
    Program* lookbehind = nullptr;          ///< If it marks where this was tried, to get its captures from.
    const PatternNode* repeated = nullptr;  ///< If it is the hidden group of a repetition.
    bool is_closed = false;
  };

  struct Lookbehind {
    std::unique_ptr<Program> program;
    bool is_negated;
  };

  struct Run {
    Program& program;
    const Context& context;
  };

  [[nodiscard]] bool is_outermost() const { return &root_ == &pattern_.root; }

  /// 0 goes on, 1 backtracks, and an error ends the run.
  static int on_callout(pcre2_callout_block* block, void* erased) {
    const auto& [program, context] = *static_cast<Run*>(erased);
    if (block->callout_number == kInterruptCallout) return context.poll(kStepsForEachStart) ? PCRE2_ERROR_CALLOUT : 0;
    if (block->callout_number == kEmptyRoundCallout) {
      return block->offset_vector[std::size_t{2} * block->capture_last] == block->current_position ? 1 : 0;
    }
    const Lookbehind& lookbehind = program.lookbehinds_[block->callout_number];
    const int status = lookbehind.program->run(context, block->subject_length - block->current_position);
    if (status < PCRE2_ERROR_NOMATCH) return status;
    return (status >= 0) == lookbehind.is_negated ? 1 : 0;
  }

  void compile(bool is_anchored) {
    const std::uint32_t options =
        PCRE2_ALLOW_EMPTY_CLASS | PCRE2_MATCH_UNSET_BACKREF | (is_anchored ? PCRE2_ANCHORED : 0) |
        (pattern_.flags.ignore_case ? PCRE2_CASELESS : 0) | (pattern_.folds_unicode ? PCRE2_UCP : 0) |
        (has_deciding_callouts_ ? PCRE2_NO_AUTO_POSSESS | PCRE2_NO_DOTSTAR_ANCHOR : 0);
    const std::vector<PCRE2_UCHAR> text(text_.begin(), text_.end());
    int error = 0;
    PCRE2_SIZE offset = 0;
    const Owned<pcre2_compile_context> context(pcre2_compile_context_create(nullptr), &pcre2_compile_context_free);
    if (!context) throw std::bad_alloc();
    // The parser has limited the depth.
    pcre2_set_parens_nest_limit(context.get(), UINT32_MAX);
    pcre2_set_compile_recursion_guard(
        context.get(), [](std::uint32_t, void*) -> int { return hooks::is_native_stack_exhausted(); }, nullptr);
    code_.reset(pcre2_compile(text.data(), text.size(), options, &error, &offset, context.get()));
    if (!code_) throw RegExpError{pcre2_message(error)};
    match_data_.reset(pcre2_match_data_create_from_pattern(code_.get(), nullptr));
    match_context_.reset(pcre2_match_context_create(nullptr));
    if (!match_data_ || !match_context_) throw std::bad_alloc();
    pcre2_set_match_limit(match_context_.get(), kInterpretedStepLimit);
    pcre2_set_heap_limit(match_context_.get(), kBacktrackingMemoryLimit >> 10U);
    // A lookbehind runs in the middle of another match, whose stack it must leave alone.
    if (is_outermost()) pcre2_jit_stack_assign(match_context_.get(), &jit_stack_of_thread, nullptr);
    text_ = {};
  }

  void emit(const PatternNode& node, std::size_t round) {
    if (text_.size() > kTextLimit || hooks::is_native_stack_exhausted()) throw RegExpError{"It is too large"};
    switch (node.kind) {
      case NodeKind::Alternatives:
        for (const PatternNode& child : node.children) {
          if (&child != node.children.data()) text_ += '|';
          emit(child, round);
        }
        break;
      case NodeKind::Sequence:
        for (std::size_t step = 0, count = node.children.size(); step < count; ++step) {
          const PatternNode& child = node.children[is_reversed_ ? count - 1 - step : step];
          child.kind == NodeKind::Alternatives ? emit_group("(?:", child, round) : emit(child, round);
        }
        break;
      case NodeKind::Character: text_ += node.set; break;
      case NodeKind::Start:
      case NodeKind::End: emit_edge((node.kind == NodeKind::Start) != is_reversed_); break;
      case NodeKind::WordBoundary: emit_word_boundary(node.is_negated); break;
      case NodeKind::Capture: emit_capture({node.capture, round}, node.children[0], round); break;
      case NodeKind::Lookahead:
      case NodeKind::Lookbehind: emit_lookaround(node, round); break;
      case NodeKind::Backreference: emit_backreference(node.capture); break;
      case NodeKind::Repeat: emit_repeat(node, round); break;
    }
  }

  void emit_group(const char* opening, const PatternNode& body, std::size_t round) {
    text_ += opening;
    emit(body, round);
    text_ += ')';
  }

  void emit_capture(Group group, const PatternNode& body, std::size_t round) {
    const std::size_t number = groups_.size();
    groups_.push_back(group);
    emit_group("(", body, round);
    groups_[number].is_closed = true;
  }

  void emit_edge(bool is_first) {
    if (pattern_.flags.multiline) {
      text_ += fmt::format(R"((?{}![^\n\r\x{{2028}}\x{{2029}}]))", is_first ? "<" : "");
    } else {
      text_ += is_first ? "\\A" : "\\z";
    }
  }

  void emit_word_boundary(bool is_negated) {
    if (!pattern_.folds_unicode) {
      text_ += is_negated ? "\\B" : "\\b";
    } else {
      // PCRE2's own would now take any letter for a word character.
      text_ +=
          fmt::format("(?(?<={0})(?{1}{0})|(?{2}{0}))", "[0-9A-Z_a-z]", is_negated ? '=' : '!', is_negated ? '!' : '=');
    }
  }

  void emit_lookaround(const PatternNode& node, std::size_t round) {
    const PatternNode& body = node.children[0];
    // What it captures may lie outside the round.
    if ((node.kind == NodeKind::Lookahead) != is_reversed_) return emit_group(node.is_negated ? "(?!" : "(?=", body, 0);
    if (suits_native_lookbehind(body)) return emit_group(node.is_negated ? "(?<!" : "(?<=", body, 0);

    if (lookbehinds_.size() == kInterruptCallout) throw RegExpError{"Too many lookbehinds"};
    text_ += fmt::format("(?C{})", lookbehinds_.size());
    has_deciding_callouts_ = true;
    lookbehinds_.push_back({std::make_unique<Program>(pattern_, body, !is_reversed_, true), node.is_negated});
    if (!node.is_negated && contains_kind(body, NodeKind::Capture)) {
      groups_.push_back({.round = round, .lookbehind = lookbehinds_.back().program.get()});
      text_ += "()";
    }
  }

  void emit_backreference(int capture) {
    const auto is_in_lookbehind = [&](const Lookbehind& each) {
      return has_capture_numbered(each.program->root_, capture);
    };
    if (!has_capture_numbered(root_, capture) || std::ranges::any_of(lookbehinds_, is_in_lookbehind)) {
      throw RegExpError{"A backreference into or out of a lookbehind of varying length is not supported"};
    }
    // The last copy of the group that has captured. One that is open or still to come matches the empty string.
    std::string reference;
    for (std::size_t number = 1; number < groups_.size(); ++number) {
      if (groups_[number].capture != capture) continue;
      reference = groups_[number].is_closed ? fmt::format("(?({0})\\g{{{0}}}|{1})", number, reference) : "";
    }
    text_ += reference;
  }

  void emit_repeat(const PatternNode& node, std::size_t round) {
    const PatternNode& body = node.children[0];
    if (length_range(body).first == 0 && node.max > node.min) {
      if (node.min > 0) emit_rounds(node, node.min, node.min, false, round);
      emit_rounds(node, 0, node.max == PatternNode::kUnbounded ? node.max : node.max - node.min, true, round);
    } else if (node.min == PatternNode::kUnbounded && length_range(body).first > 0) {
      text_ += "(?!)";  // No string is that long.
    } else {
      emit_rounds(node, node.min, node.max, false, round);
    }
  }

  void emit_rounds(const PatternNode& node, std::int64_t min, std::int64_t max, bool rejects_empty, std::size_t round) {
    const PatternNode& body = node.children[0];
    const PatternNode& inner = body.kind == NodeKind::Capture ? body.children[0] : body;
    if (rejects_empty || (max > 1 && contains_kind(inner, NodeKind::Capture))) {
      text_ += "(?:";
      emit_capture({.round = round, .repeated = &body}, body, groups_.size());
      text_ += rejects_empty ? fmt::format("(?C{}))", kEmptyRoundCallout) : ")";
      has_deciding_callouts_ |= rejects_empty;
    } else if (body.kind == NodeKind::Character) {
      emit(body, round);
    } else {
      emit_group("(?:", body, round);
    }
    text_ += max == PatternNode::kUnbounded ? fmt::format("{{{},}}", min) : fmt::format("{{{},{}}}", min, max);
    if (node.is_lazy) text_ += '?';
  }

  const Pattern& pattern_;
  const PatternNode& root_;
  bool is_reversed_;
  std::string text_;
  std::vector<Group> groups_{1};
  std::vector<Lookbehind> lookbehinds_;
  bool has_deciding_callouts_ = false;

  Owned<pcre2_code> code_{nullptr, &pcre2_code_free};
  Owned<pcre2_match_data> match_data_{nullptr, &pcre2_match_data_free};
  Owned<pcre2_match_context> match_context_{nullptr, &pcre2_match_context_free};
  int interpreted_runs_left_ = kInterpretedRuns;
};

Subject::Subject(std::string_view text, bool by_code_point) {
  if (is_ascii(text)) {
    characters_.resize(text.size());
    std::ranges::copy(text, characters_.begin());
  } else if (by_code_point) {
    characters_ = to_code_points(text);
    code_units_.push_back(0);
    for (const char32_t code : characters_) code_units_.push_back(code_units_.back() + utf16_length(code));
  } else {
    const std::u16string units = to_utf16(text);
    characters_.assign(units.begin(), units.end());
  }
}

std::u32string_view Subject::characters(bool reversed) const {
  if (reversed && reversed_.empty()) reversed_.assign(characters_.rbegin(), characters_.rend());
  return reversed ? reversed_ : characters_;
}

std::size_t Subject::character_at(std::size_t code_unit) const {
  return code_units_.empty() ? code_unit : std::ranges::upper_bound(code_units_, code_unit) - code_units_.begin() - 1;
}

std::size_t Subject::code_unit_at(std::size_t character) const {
  return code_units_.empty() ? character : code_units_[character];
}

Matcher::Matcher(Pattern pattern) : pattern_(std::move(pattern)) {
  // Only PCRE2 knows which properties exist, and an unknown one is a syntax error.
  if (pattern_.has_property_escapes) program();
}

Matcher::~Matcher() = default;

Matcher::Program& Matcher::program() {
  if (!program_) program_ = std::make_unique<Program>(pattern_, pattern_.root, false, pattern_.flags.sticky);
  return *program_;
}

CaptureSpans Matcher::match(const Subject& subject, std::size_t start, Poll poll) {
  const Program::Context context{subject, poll};
  const int status = program().run(context, subject.character_at(start));
  if (status == PCRE2_ERROR_NOMATCH) return {};
  if (status < 0) throw RegExpError{"It backtracks too much (" + pcre2_message(status) + ")"};
  CaptureSpans captures(pattern_.capture_names.size());
  program().collect(context, captures);
  return captures;
}

}  // namespace taskwheel::js
