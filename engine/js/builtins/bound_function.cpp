// https://tc39.es/ecma262/#sec-function.prototype.bind
#include <algorithm>

#include "engine/js/builtins/builtins.h"
#include "engine/js/builtins/installers.h"
#include "engine/js/builtins/support.h"
#include "engine/js/objects.h"

namespace taskwheel::js {
namespace {

/// https://tc39.es/ecma262/#sec-boundfunctioncreate
Value bound_function_create(Realm& realm, Value target, Value bound_this, Arguments arguments) {
  duk_hthread* thread = realm.thread();
  const Value prototype = get_prototype_of(realm, target);
  std::vector<duk_tval> bound_arguments;
  const Value outer_target = target;
  // Duktape requires that a bound function's target is not itself bound.
  if (DUK_HOBJECT_IS_BOUNDFUNC(object_of(target))) {
    const auto* inner = reinterpret_cast<duk_hboundfunc*>(object_of(target));
    bound_arguments.assign(inner->args, inner->args + inner->nargs);
    bound_this = value_of(realm, &inner->this_binding);
    target = value_of(realm, &inner->target);
  }
  for (const Value& argument : arguments) bound_arguments.push_back(borrow(argument));

  duk_hboundfunc* bound = duk_push_hboundfunc(thread);
  Value function = pop(realm);
  set_prototype_slot(realm, function, prototype);
  if (!is_constructor(target)) DUK_HOBJECT_CLEAR_CONSTRUCTABLE(&bound->obj);
  bound->target = borrow(target);
  bound->this_binding = borrow(bound_this);
  DUK_TVAL_INCREF(thread, &bound->target);
  DUK_TVAL_INCREF(thread, &bound->this_binding);
  bound->args = static_cast<duk_tval*>(DUK_ALLOC_CHECKED(thread, bound_arguments.size() * sizeof(duk_tval)));
  duk_copy_tvals_incref(thread, bound->args, bound_arguments.data(), bound_arguments.size());
  bound->nargs = static_cast<duk_idx_t>(bound_arguments.size());
  return function;
}

/// Duktape's makes every result a constructor, and gives it `caller`, `arguments` and `fileName`.
Value function_bind(const Call& call) {
  Realm& realm = call.realm();
  const Value& target = call.this_value();
  if (!is_callable(target)) throw_incompatible_receiver(call);
  Value function = bound_function_create(realm, target, call[0], call.from(1));

  const Value length_key = Key("length").value(realm);
  const Value target_length = get_own_property(realm, target, length_key) ? get(realm, target, length_key) : Value();
  const double length = target_length.is_number() ? to_integer_or_infinity(realm, target_length) : 0;
  define_property(realm, function, length_key, std::max(0.0, length - static_cast<double>(call.from(1).size())),
                  kConfigurable);
  StringBuilder name(realm);
  name.append("bound ");
  if (const Value target_name = get(realm, target, "name"); target_name.is_string()) name.append(target_name);
  define_property(realm, function, "name", name.value(), kConfigurable);
  return function;
}

}  // namespace

bool is_script_function(const Value& value) { return value.is_object() && DUK_HOBJECT_IS_COMPFUNC(object_of(value)); }

void install_function(Realm& realm) {
  extend_intrinsic(realm, DUK_BIDX_FUNCTION_PROTOTYPE).native("bind", &function_bind, 1);
}

}  // namespace taskwheel::js
