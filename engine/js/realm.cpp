#include "engine/js/realm.h"

#include <algorithm>
#include <atomic>

#include "engine/js/bindings.h"
#include "engine/js/builtins/builtins.h"
#include "engine/js/collector.h"
#include "engine/js/errors.h"
#include "engine/js/exotic.h"
#include "engine/js/language/script.h"
#include "engine/js/promise.h"
#include "engine/js/stack.h"
#include "engine/js/watchdog.h"
#include "engine/loop/event_loop.h"
#include "engine/loop/scoped_value.h"

namespace taskwheel::js {

Realm::Realm(loop::EventLoop& loop, std::uint64_t seed)
    : loop_(loop), random_state_(seed), watchdog_(std::make_unique<Watchdog>(*this)) {
  thread_ = watchdog_->create_heap();
  if (!thread_) throw std::bad_alloc();
  thread_->computed = &loop.clock().computed();
  global_ = value_of(*this, thread_->builtins[DUK_BIDX_GLOBAL]);
  for (const char* extension : {"Buffer", "CBOR", "Duktape", "TextDecoder", "TextEncoder", "performance"})
    delete_property(*this, global_, extension);
  install_builtins(*this);
  install_language(*this);
  expose(Promise::kInterface);
}

Realm::~Realm() {
  loop_.discard_pending_work();
  deferred_.clear();
  destroy_all_cells(*this);
  states_.clear();
  interfaces_.clear();
  global_ = {};
  duk_destroy_heap(thread_);
}

bool Realm::run_script(FunctionRef<void()> steps) {
  if (loop_.stopped()) return false;
  Completion completion;
  {
    // The stack is not yet empty while the exception is reported, so its listeners share one checkpoint.
    const ScopedValue depth(script_depth_, script_depth_ + 1);
    completion = attempt(*this, steps);
    if (completion.threw && !loop_.stopped()) host_->report_exception(completion.value);
  }
  if (script_depth_ == 0) loop_.clean_up_after_running_script();
  return !completion.threw;
}

void Realm::before_native_return(loop::Job steps) {
  if (deferred_.empty() && thread_->callstack_top == 0) {
    loop_.queue_microtask(loop::MicrotaskKind::CustomElementReactions, [this] { finish_native_call(); });
  }
  deferred_.push_back({thread_->callstack_top, std::move(steps)});
}

void Realm::run_deferred_steps() {
  const auto is_outer = [this](const Deferred& each) { return each.call_depth < thread_->callstack_top; };
  while (!deferred_.empty() && !is_outer(deferred_.back())) {
    const auto first = std::find_if(deferred_.rbegin(), deferred_.rend(), is_outer).base();
    std::vector<Deferred> due(std::make_move_iterator(first), std::make_move_iterator(deferred_.end()));
    deferred_.erase(first, deferred_.end());
    for (Deferred& each : due) each.steps();
  }
}

// SplitMix64, which gives every seed a good sequence.
double Realm::random() {
  std::uint64_t bits = random_state_ += 0x9e3779b97f4a7c15U;
  bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9U;
  bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111ebU;
  return static_cast<double>((bits ^ (bits >> 31U)) >> 11U) * 0x1p-53;
}

void Realm::expose(const Interface& interface) {
  define_lazy_property(*this, global_, interface.name,
                       [&interface](Realm& realm) { return realm.constructor_of(interface); });
}

void Realm::bind(const Value& object, Cell& cell, const Interface& interface, bool is_exotic) {
  cell.realm_ = this;
  cell.interface_ = &interface;
  cell.header_ = object.header();
  cell.header_->cell = &cell;
  cell.header_->is_exotic_cell = is_exotic;
}

Value Realm::make_instance(const Interface& interface) {
  const bool is_internal = !interface.parent && !interface.define;
  return make_object(*this, is_internal ? kUndefined : prototype_of(interface));
}

const Realm::InterfaceObjects& Realm::objects_of(const Interface& interface) {
  if (const auto found = interfaces_.find(&interface); found != interfaces_.end()) return found->second;
  InterfaceBuilder builder(*this, interface);
  // Stored first, so that a definition may refer to itself.
  const auto& objects = interfaces_[&interface] = {builder.prototype(), builder.constructor_object()};
  if (interface.define) interface.define(builder);
  return objects;
}

std::size_t Realm::next_state_index() {
  static std::atomic<std::size_t> count = 0;
  return count++;
}

namespace hooks {

double date_now(void* realm) {
  loop::Clock& clock = static_cast<Realm*>(realm)->loop().clock();
  return loop::to_milliseconds(clock.origin() + clock.read());
}

double random(void* realm) { return static_cast<Realm*>(realm)->random(); }

}  // namespace hooks
}  // namespace taskwheel::js
