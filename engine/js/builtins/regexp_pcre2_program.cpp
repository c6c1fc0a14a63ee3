#include "engine/js/builtins/regexp_pcre2_program.h"

#include <algorithm>

namespace taskwheel::js {
namespace {

/// Compiling to machine code pays only for a program that runs often or long.
constexpr int kInterpretedRuns = 16;
constexpr std::uint32_t kInterpretedStepLimit = 20'000;
/// PCRE2 can be interrupted only between start positions. One that needs more steps than this is tried again with twice
/// as many, and so on, for as long as the caller allows. The last try takes about half a second.
constexpr std::uint32_t kFirstStepLimit = 1U << 20U;
constexpr std::uint32_t kLastStepLimit = 1U << 29U;
constexpr std::int64_t kStepsForEachStart = 10;

pcre2_jit_stack* jit_stack_of_thread(void* /*unused*/) {
  constexpr std::size_t kInitialSize = std::size_t{32} << 10U;
  thread_local const Pcre2Pointer<pcre2_jit_stack> stack(
      pcre2_jit_stack_create(kInitialSize, kBacktrackingMemoryLimit, nullptr), &pcre2_jit_stack_free);
  return stack.get();
}

std::string pcre2_message(int error) {
  PCRE2_UCHAR text[256];
  return {text, text + std::max(pcre2_get_error_message(error, text, std::size(text)), 0)};
}

/// PCRE2 calls this at each start position. An error ends the run.
int poll_from_callout(pcre2_callout_block* /*block*/, void* poll) {
  return (*static_cast<Matcher::Poll*>(poll))(kStepsForEachStart) ? PCRE2_ERROR_CALLOUT : 0;
}

}  // namespace

std::unique_ptr<Pcre2Program> Pcre2Program::compile(const Pattern& pattern) {
  std::optional<Pcre2Text> text = write_for_pcre2(pattern);
  if (!text) return nullptr;
  // The callout is for the meter. Coming first, it also turns off a shortcut in PCRE2 10.42's machine code that
  // misses matches, such as that of (1|)b*1 in "1".
  auto code = Pcre2Code::compile("(?C)" + text->source, PCRE2_DOTALL | (pattern.flags.sticky ? PCRE2_ANCHORED : 0));
  return code ? std::make_unique<Pcre2Program>(pattern, *std::move(text), std::move(code)) : nullptr;
}

Pcre2Program::Pcre2Program(const Pattern& pattern, Pcre2Text text, std::unique_ptr<Pcre2Code> code)
    : capture_count_(pattern.capture_names.size()),
      groups_(std::move(text.groups)),
      needs_ascii_subject_(text.needs_ascii_subject),
      code_(std::move(code)),
      context_(pcre2_match_context_create(nullptr), &pcre2_match_context_free),
      interpreted_runs_left_(kInterpretedRuns) {
  if (!context_) throw std::bad_alloc();
  pcre2_set_match_limit(context_.get(), kInterpretedStepLimit);
  pcre2_set_heap_limit(context_.get(), kBacktrackingMemoryLimit >> 10U);
  pcre2_jit_stack_assign(context_.get(), &jit_stack_of_thread, nullptr);
}

std::optional<CaptureSpans> Pcre2Program::match(std::u32string_view text, std::size_t start, Matcher::Poll poll) {
  const int status = run(text, start, poll);
  if (status == PCRE2_ERROR_NOMATCH) return CaptureSpans();
  if (status == PCRE2_ERROR_MATCHLIMIT) return std::nullopt;
  if (status < 0) throw RegExpError{"It backtracks too much (" + pcre2_message(status) + ")"};

  CaptureSpans captures(capture_count_);
  PCRE2_SIZE* offsets = code_->offsets();
  for (std::size_t number = 0; number < groups_.size(); ++number) {
    const auto [capture, round] = groups_[number];
    PCRE2_SIZE& first = offsets[2 * number];
    // What starts before the last round was captured in an earlier one. An unset start is the greatest of all.
    if (round != 0 && first < offsets[2 * round]) first = PCRE2_UNSET;
    if (first != PCRE2_UNSET && capture) captures[*capture] = {first, offsets[2 * number + 1]};
  }
  return captures;
}

/// Gives PCRE2's status.
int Pcre2Program::run(std::u32string_view text, std::size_t start, Matcher::Poll poll) {
  pcre2_set_callout(context_.get(), &poll_from_callout, &poll);
  const auto match = [&] { return code_->match(text, start, context_.get()); };
  if (interpreted_runs_left_ >= 0) {
    const int status = interpreted_runs_left_-- > 0 ? match() : PCRE2_ERROR_MATCHLIMIT;
    if (status != PCRE2_ERROR_MATCHLIMIT) return status;
    code_->compile_to_machine_code();
    interpreted_runs_left_ = -1;
  }
  for (std::uint32_t limit = kFirstStepLimit;; limit *= 2) {
    pcre2_set_match_limit(context_.get(), limit);
    const int status = match();
    if (status != PCRE2_ERROR_MATCHLIMIT || limit == kLastStepLimit) return status;
    if (poll(limit)) return PCRE2_ERROR_CALLOUT;
  }
}

}  // namespace taskwheel::js
