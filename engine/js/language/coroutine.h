// A call that can stop in the middle and go on later.
#pragma once

#include "engine/js/language/intrinsics.h"
#include "engine/js/promise.h"
#include "engine/lowering/dialect.h"

namespace taskwheel::js {

using lowering::ResumeMode;

/// To suspend, it copies the frame's registers, environments and `try` blocks, and the function returns as usual. To
/// resume, it calls the function again, whose first instruction puts all that back. So neither takes a native stack
/// or a C++ exception.
class Coroutine : public Continuation {
 public:
  /// The one that the running frame was resumed by, if any.
  static Coroutine* of_frame(Operation& op);

  void trace(Tracer& tracer) const override { tracer(function_, lexical_, variable_, registers_, received_); }

  enum class Stop : std::uint8_t {
    Start,
    Await,
    Yield,
    Delegate,  ///< In `yield*`, which handles each way of resuming itself.
  };
  /// Makes the running function return the result of `op`.
  void suspend(Operation& op, Stop stop);
  /// Continues at the instruction that suspended.
  Value restore(Operation& op);
  [[nodiscard]] ResumeMode resume_mode() const { return mode_; }

 protected:
  /// Runs until the function stops again or ends. Gives what it returned or suspended with, or throws.
  Value run(ResumeMode mode, const Value& value);
  /// Where it is suspended. Nothing while it runs, and once it has ended.
  [[nodiscard]] std::optional<Stop> stop() const { return stop_; }
  /// Ends it without running the rest.
  void abandon();

 private:
  void restore_environments(duk_activation& frame);

  std::optional<Stop> stop_;
  Value function_;
  Value lexical_;
  Value variable_;
  std::vector<Value> registers_;
  std::vector<std::size_t> uninitialized_registers_;
  std::vector<duk_catcher> catchers_;  ///< Innermost first, with indices relative to the frame.
  duk_instr_t* next_instruction_ = nullptr;

  // While it runs.
  const duk_activation* frame_ = nullptr;
  ResumeMode mode_ = ResumeMode::Next;
  Value received_;
};

}  // namespace taskwheel::js
