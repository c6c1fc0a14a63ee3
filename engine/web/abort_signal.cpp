#include "engine/web/abort_signal.h"

#include <algorithm>

#include "engine/js/bindings.h"
#include "engine/js/errors.h"
#include "engine/web/dom_exception.h"
#include "engine/web/global_scope.h"
#include "engine/web/timers.h"

namespace taskwheel::web {
namespace {

js::Ref<AbortSignal> make_aborted_signal(js::Realm& realm, js::Arguments reason) {
  auto signal = realm.make<AbortSignal>();
  signal->signal_abort(reason[0]);
  return signal;
}

js::Ref<AbortSignal> make_timeout_signal(js::Realm& realm, EnforcedDelay delay) {
  auto signal = realm.make<AbortSignal>();
  GlobalScope::of(realm).start_signal_timeout(delay.duration, [signal] {
    signal->signal_abort(make_dom_exception(signal->realm(), "TimeoutError", "signal timed out"));
  });
  return signal;
}

js::Ref<AbortSignal> make_dependent_signal(js::Realm& realm, const std::vector<js::Ref<AbortSignal>>& sources) {
  auto signal = realm.make<AbortSignal>();
  signal->follow(sources);
  return signal;
}

void define_abort_signal(js::InterfaceBuilder& signal) {
  signal.readonly<&AbortSignal::aborted>("aborted")
      .readonly<&AbortSignal::reason>("reason")
      .method<&AbortSignal::throw_if_aborted>("throwIfAborted");
  define_event_handlers(signal, {"onabort"});
  signal.statics()
      .function<&make_aborted_signal>("abort")
      .function<&make_timeout_signal>("timeout")
      .function<&make_dependent_signal>("any");
}

js::Ref<AbortController> construct_abort_controller(js::Realm& realm) {
  return realm.make<AbortController>(realm.make<AbortSignal>());
}

void abort_controller(AbortController& controller, js::Arguments reason) { controller.signal->signal_abort(reason[0]); }

void define_abort_controller(js::InterfaceBuilder& controller) {
  controller.constructor<&construct_abort_controller>()
      .readonly<&AbortController::signal>("signal")
      .method<&abort_controller>("abort");
}

}  // namespace

const js::Interface AbortSignal::kInterface{"AbortSignal", &EventTarget::kInterface, &define_abort_signal};
const js::Interface AbortController::kInterface{"AbortController", nullptr, &define_abort_controller};

void AbortSignal::throw_if_aborted() const {
  if (aborted()) js::throw_value(realm(), reason_);
}

// https://dom.spec.whatwg.org/#abortsignal-signal-abort
void AbortSignal::signal_abort(const js::Value& reason) {
  if (aborted()) return;
  reason_ =
      reason.is_undefined() ? make_dom_exception(realm(), "AbortError", "signal is aborted without reason") : reason;
  // All of them read as aborted before any listener runs.
  auto dependents = std::exchange(dependents_, {});
  std::erase_if(dependents, [](const auto& dependent) { return dependent->aborted(); });
  for (const auto& dependent : dependents) dependent->reason_ = reason_;
  run_abort_steps();
  for (const auto& dependent : dependents) dependent->run_abort_steps();
}

void AbortSignal::run_abort_steps() {
  for (auto& algorithm : std::exchange(algorithms_, {})) algorithm.second();
  fire("abort");
}

// https://dom.spec.whatwg.org/#create-a-dependent-abort-signal
void AbortSignal::follow(const std::vector<js::Ref<AbortSignal>>& sources) {
  for (const auto& source : sources) {
    if (!source->aborted()) continue;
    reason_ = source->reason_;
    return;
  }
  is_dependent_ = true;
  const auto add_source = [this](AbortSignal* source) {
    if (!source || (!source->dependents_.empty() && source->dependents_.back() == this)) return;
    sources_.emplace_back(*source);
    source->dependents_.emplace_back(this);
  };
  for (const auto& source : sources) {
    if (!source->is_dependent_) add_source(source.get());
    for (const auto& original : source->sources_) add_source(original.get());
  }
}

std::uint64_t AbortSignal::add_algorithm(loop::Job steps) {
  algorithms_.emplace(++last_algorithm_id_, std::move(steps));
  return last_algorithm_id_;
}

void AbortSignal::trace(js::Tracer& tracer) const {
  EventTarget::trace(tracer);
  tracer(reason_, dependents_);
}

}  // namespace taskwheel::web
