// https://dom.spec.whatwg.org/#aborting-ongoing-activities
#pragma once

#include <map>

#include "engine/loop/job.h"
#include "engine/web/event_target.h"

namespace taskwheel::web {

class AbortSignal : public EventTarget {
 public:
  static const js::Interface kInterface;

  [[nodiscard]] bool aborted() const { return !reason_.is_undefined(); }
  [[nodiscard]] const js::Value& reason() const { return reason_; }
  void throw_if_aborted() const;

  /// An undefined reason means an AbortError.
  void signal_abort(const js::Value& reason);
  /// Makes this abort when any of `sources` does.
  void follow(const std::vector<js::Ref<AbortSignal>>& sources);

  /// `steps` run on abort, ahead of the event. Remove them once the work is over: they are roots.
  std::uint64_t add_algorithm(loop::Job steps);
  void remove_algorithm(std::uint64_t id) { algorithms_.erase(id); }

  void trace(js::Tracer& tracer) const override;

 private:
  void run_abort_steps();

  js::Value reason_;
  std::map<std::uint64_t, loop::Job> algorithms_;
  std::uint64_t last_algorithm_id_ = 0;
  bool is_dependent_ = false;
  std::vector<js::Weak<AbortSignal>> sources_;
  std::vector<js::Ref<AbortSignal>> dependents_;
};

struct AbortController : js::Cell {
  static const js::Interface kInterface;

  explicit AbortController(js::Ref<AbortSignal> signal) : signal(std::move(signal)) {}
  void trace(js::Tracer& tracer) const override { tracer(signal); }

  js::Ref<AbortSignal> signal;
};

}  // namespace taskwheel::web
