// Running a linked graph: depth first, each cycle as a unit, and what awaits holding back only its importers.
#include <algorithm>

#include "engine/js/errors.h"
#include "engine/js/language/module_record.h"

namespace taskwheel::js {
namespace {

struct AsyncEvaluationCount {
  std::size_t started = 0;
};

}  // namespace

// https://tc39.es/ecma262/#sec-moduleevaluation
Ref<Promise> Module::evaluate() {
  if (cycle_root_ && cycle_root_ != this) return cycle_root_->evaluate();
  if (capability_) return capability_;
  capability_ = realm().make<Promise>();
  std::vector<Module*> stack;
  std::size_t index = 0;
  const Completion completion = attempt(realm(), [&] { evaluate_inner(stack, index); });
  if (completion.threw) {
    for (Module* module : stack) {
      module->status_ = Status::Evaluated;
      module->error_ = completion.value;
    }
    capability_->reject(completion.value);
  } else if (status_ == Status::Evaluated) {
    capability_->resolve({});
  }
  return capability_;
}

// https://tc39.es/ecma262/#sec-innermoduleevaluation
void Module::evaluate_inner(std::vector<Module*>& stack, std::size_t& index) {
  if (error_) throw_value(realm(), *error_);
  if (status_ != Status::Linked) return;
  check_stack(realm());
  status_ = Status::Evaluating;
  const std::size_t own_index = ancestor_index_ = index++;
  stack.push_back(this);

  for (const auto& request : requested) {
    Module* dependency = request.get();
    dependency->evaluate_inner(stack, index);
    if (dependency->status_ == Status::Evaluating) {
      ancestor_index_ = std::min(ancestor_index_, dependency->ancestor_index_);
    } else {
      dependency = dependency->cycle_root_.get();
      if (dependency->error_) throw_value(realm(), *dependency->error_);
    }
    if (dependency->async_order_ != 0) {
      ++pending_dependencies_;
      dependency->async_parents_.emplace_back(this);
    }
  }
  if (pending_dependencies_ > 0 || has_top_level_await())
    async_order_ = ++realm().state<AsyncEvaluationCount>().started;
  if (pending_dependencies_ == 0) execute();

  if (ancestor_index_ != own_index) return;
  for (Module* member = nullptr; member != this; stack.pop_back()) {
    member = stack.back();
    member->status_ = member->async_order_ != 0 ? Status::EvaluatingAsync : Status::Evaluated;
    member->cycle_root_ = this;
  }
}

void Module::execute() {
  const Value result = call(realm(), function_, {}, {false});
  if (has_top_level_await()) as<Promise>(result)->perform_then(*this);
}

void Module::resume(const Value& value, bool rejected) {
  if (status_ == Status::Evaluated) return;
  if (rejected) return fail_async(value);
  finish_evaluation();
  run_waiting_ancestors();
}

void Module::finish_evaluation() {
  async_order_ = 0;
  status_ = Status::Evaluated;
  if (capability_) capability_->resolve({});
}

// https://tc39.es/ecma262/#sec-async-module-execution-fulfilled
void Module::run_waiting_ancestors() {
  std::vector<Module*> ready;
  gather_available_ancestors(ready);
  std::ranges::sort(ready, {}, &Module::async_order_);
  for (Module* module : ready) {
    if (module->status_ == Status::Evaluated) continue;
    const Completion completion = attempt(realm(), [&] { module->execute(); });
    if (completion.threw) {
      module->fail_async(completion.value);
    } else if (!module->has_top_level_await()) {
      module->finish_evaluation();
    }
  }
}

// https://tc39.es/ecma262/#sec-gather-available-ancestors
void Module::gather_available_ancestors(std::vector<Module*>& ready) {
  for (const auto& parent : async_parents_) {
    if (parent->error_ || parent->cycle_root_->error_ || --parent->pending_dependencies_ > 0) continue;
    ready.push_back(parent.get());
    if (!parent->has_top_level_await()) parent->gather_available_ancestors(ready);
  }
}

// https://tc39.es/ecma262/#sec-async-module-execution-rejected
void Module::fail_async(const Value& error) {
  if (status_ == Status::Evaluated) return;
  error_ = error;
  async_order_ = 0;
  status_ = Status::Evaluated;
  if (capability_) capability_->reject(error);
  for (const auto& parent : async_parents_) parent->fail_async(error);
}

}  // namespace taskwheel::js
