#include "engine/js/function.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <boost/container/small_vector.hpp>
#include <cassert>

#include "engine/js/errors.h"
#include "engine/js/slots.h"

namespace taskwheel::js {
namespace {

struct Captures final : Cell {
  static constexpr Interface kInterface{"Captures"};

  explicit Captures(Arguments initial) {
    assert(initial.size() <= values.size());
    std::copy(initial.begin(), initial.end(), values.begin());
  }
  void trace(Tracer& tracer) const override { tracer(values); }

  std::array<Value, 4> values;
};

duk_hnatfunc* running_function(duk_hthread* thread) {
  return reinterpret_cast<duk_hnatfunc*>(thread->callstack_curr->func);
}

/// Duktape's way into every function made here.
duk_ret_t enter_native_function(duk_hthread* thread) {
  Realm& realm = *static_cast<Realm*>(thread->heap->heap_udata);
  const duk_hnatfunc* function = running_function(thread);
  const auto count = static_cast<std::size_t>(thread->valstack_top - thread->valstack_bottom);
  if (const auto required = static_cast<std::size_t>(function->magic); count < required) {
    throw_call_error(
        realm, fmt::format("{} argument{} required, but only {} present", required, required == 1 ? "" : "s", count));
  }

  boost::container::small_vector<Value, 4> arguments;
  for (const duk_tval& slot : std::span(thread->valstack_bottom, count)) arguments.push_back(value_of(realm, &slot));
  const Value this_value = value_of(realm, thread->valstack_bottom - 1);

  push(realm, reinterpret_cast<NativeSteps>(function->steps)(
                  Call(realm, std::span<const Value>(arguments.data(), count), this_value)));
  realm.finish_native_call();
  return 1;
}

void set_steps(const Value& function, NativeSteps steps, FunctionOptions options) {
  auto* native = reinterpret_cast<duk_hnatfunc*>(object_of(function));
  native->steps = reinterpret_cast<void (*)()>(steps);
  native->datum = options.datum;
  native->magic = static_cast<duk_int16_t>(options.checks_length ? options.length : 0);
}

}  // namespace

Value Call::callee() const { return value_of(realm_, realm_.thread()->callstack_curr->func); }

Value Call::new_target() const {
  duk_push_new_target(realm_.thread());
  return pop(realm_);
}

Value& Call::captured(std::size_t index) const {
  return static_cast<Captures*>(static_cast<Cell*>(running_function(realm_.thread())->obj.cell))->values[index];
}

const char* Call::datum() const { return running_function(realm_.thread())->datum; }

Value make_bare_function(Realm& realm, NativeSteps steps) {
  duk_push_c_function_builtin_noconstruct(realm.thread(), &enter_native_function, DUK_VARARGS);
  Value function = pop(realm);
  set_steps(function, steps, {});
  return function;
}

Value make_function(Realm& realm, std::string_view name, NativeSteps steps, FunctionOptions options) {
  Value function = make_bare_function(realm, steps);
  set_steps(function, steps, options);
  add_property(realm, function, known_string(realm, DUK_STRIDX_LENGTH), options.length, kConfigurable);
  add_property(realm, function, known_string(realm, DUK_STRIDX_NAME), make_string(realm, name), kConfigurable);
  return function;
}

Value make_closure(Realm& realm, std::string_view name, int length, NativeSteps steps, Arguments captures) {
  Value function = make_function(realm, name, steps, {.length = length});
  realm.attach<Captures>(function, captures);
  return function;
}

bool has_steps(const Value& function, NativeSteps steps) {
  return function.is_object() && DUK_HOBJECT_IS_NATFUNC(object_of(function)) &&
         reinterpret_cast<duk_hnatfunc*>(object_of(function))->steps == reinterpret_cast<void (*)()>(steps);
}

void make_constructible(Realm& realm, const Value& function, NativeSteps steps, FunctionOptions options) {
  DUK_HOBJECT_SET_CONSTRUCTABLE(object_of(function));
  set_steps(function, steps, options);
  define_property(realm, function, "length", options.length, kConfigurable);
}

void throw_call_error(Realm& realm, std::string_view problem) {
  const duk_activation* running = realm.thread()->callstack_curr;
  const Value name = running && running->func ? get(realm, value_of(realm, running->func), "name") : Value();
  if (!name.is_string()) throw_type_error(realm, problem);
  const char* action = running->flags & DUK_ACT_FLAG_CONSTRUCT ? "construct" : "execute";
  throw_type_error(realm, fmt::format("Failed to {} '{}': {}.", action, to_string(realm, name), problem));
}

}  // namespace taskwheel::js
