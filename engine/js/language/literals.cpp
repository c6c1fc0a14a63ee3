// The intrinsics of array, object, template and regular expression literals, and of object patterns.
#include "engine/js/language/literals.h"

#include <algorithm>

#include "engine/js/builtins/regexp.h"
#include "engine/js/errors.h"
#include "engine/js/iteration.h"
#include "engine/js/language/error_positions.h"
#include "engine/js/language/functions.h"
#include "engine/js/language/intrinsics.h"
#include "engine/js/objects.h"
#include "engine/js/slots.h"

namespace taskwheel::js {
namespace {

/// @key(value, base?) leaves primitives as they are, which no script can tell and which keeps array access fast. With a
/// null or undefined base, the access must fail before the key is converted.
Value to_key(Operation& op) {
  const bool converts = op[0].is_object() && (op.size() == 1 || !op[1].is_nullish());
  return converts ? to_property_key(op.realm(), op[0]) : op[0];
}

/// @define(object, key, value, flags)
Value define_member(Operation& op) {
  Realm& realm = op.realm();
  const Value object = op[0];
  const Value key = to_property_key(realm, op[1]);
  const Value value = op[2];
  const unsigned flags = op.integer(3);
  const bool is_getter = (flags & lowering::kDefineGetter) != 0;
  const bool is_setter = (flags & lowering::kDefineSetter) != 0;
  if ((flags & lowering::kDefineHome) != 0) set_home_object(realm, value, object);
  if ((flags & lowering::kDefineName) != 0)
    set_function_name(realm, value, key, is_getter ? "get " : is_setter ? "set " : "");
  PropertyDescriptor descriptor{.enumerable = (flags & lowering::kDefineEnumerable) != 0, .configurable = true};
  (is_getter ? descriptor.get : is_setter ? descriptor.set : descriptor.value) = value;
  if (descriptor.value) descriptor.writable = true;
  define_property_or_throw(realm, object, key, descriptor);
  return {};
}

Value set_literal_prototype(Operation& op) {
  if (op[1].is_object() || op[1].is_null()) set_prototype_slot(op.realm(), op[0], op[1]);
  return {};
}

// https://tc39.es/ecma262/#sec-copydataproperties
void copy_data_properties(Realm& realm, const Value& target, const Value& source, const std::vector<Value>& excluded) {
  if (source.is_nullish()) return;
  const Value from = to_object(realm, source);
  for (const Value& key : own_property_keys(realm, from)) {
    if (std::ranges::find(excluded, key) != excluded.end() || !is_own_enumerable(realm, from, key)) continue;
    define_property(realm, target, key, get(realm, from, key));
  }
}

Value spread_properties(Operation& op) {
  copy_data_properties(op.realm(), op[0], op[1], {});
  return {};
}

/// @rest_properties(source, keys)
Value rest_properties(Operation& op) {
  Realm& realm = op.realm();
  std::vector<Value> excluded = elements_of(realm, op[1]);
  for (Value& key : excluded) key = to_property_key(realm, key);
  Value rest = make_object(realm);
  copy_data_properties(realm, rest, op[0], excluded);
  return rest;
}

/// @destructurable(value, first key)
Value require_destructurable(Operation& op) {
  Value value = op[0];
  if (!value.is_nullish()) return value;
  const std::string property = op.size() > 1 ? "property '" + to_string(op.realm(), op[1]) + "' of " : "";
  throw_type_error(op.realm(), "Cannot destructure " + property + "'" + running_subject(op.realm(), value) +
                                   "' as it is " + describe(op.realm(), value) + ".");
}

/// @append(array, element), or @append(array) for a hole.
Value append_to_literal(Operation& op) {
  if (op.size() == 1) ++reinterpret_cast<duk_harray*>(object_of(op[0]))->length;
  if (op.size() == 2) append_element(op.realm(), op[0], op[1]);
  return {};
}

Value concatenate(Operation& op) {
  duk_hthread* thread = op.realm().thread();
  duk_require_stack(thread, static_cast<duk_idx_t>(op.size()));
  for (std::size_t index = 0; index < op.size(); ++index) duk_push_tval(thread, op.slot(index));
  duk_concat(thread, static_cast<duk_idx_t>(op.size()));
  return pop(op.realm());
}

void freeze_array(Realm& realm, const Value& array) {
  duk_hobject_object_seal_freeze_helper(realm.thread(), object_of(array), /*is_freeze=*/1);
  DUK_HARRAY_SET_LENGTH_NONWRITABLE(reinterpret_cast<duk_harray*>(object_of(array)));
}

/// @template(site) gives the site's object if it has one. @template(site, cooked, raw) makes it.
Value template_object(Operation& op) {
  Realm& realm = op.realm();
  std::vector<Value>& objects = code_of_function(realm, op.frame().func)->unit->template_objects;
  const std::size_t site = op.integer(0);
  if (site >= objects.size()) objects.resize(site + 1);
  if (op.size() > 1) {
    freeze_array(realm, op[2]);
    define_property(realm, op[1], "raw", op[2], 0);
    freeze_array(realm, op[1]);
    objects[site] = op[1];
  }
  return objects[site];
}

Value make_regexp(Operation& op) { return regexp_create(op.realm(), op[0], op[1]); }

constexpr Intrinsic kLiteralIntrinsics[] = {
    {"key", &to_key},
    {"define", &define_member},
    {"set_prototype", &set_literal_prototype},
    {"copy_properties", &spread_properties},
    {"rest_properties", &rest_properties},
    {"destructurable", &require_destructurable},
    {"append", &append_to_literal},
    {"string", [](Operation& op) { return to_string_value(op.realm(), op[0]); }},
    {"concat", &concatenate},
    {"template", &template_object},
    {"regexp", &make_regexp},
};

}  // namespace

Intrinsics literal_intrinsics() { return kLiteralIntrinsics; }

void set_home_object(Realm& realm, const Value& method, const Value& home) {
  define_slot(realm, method, realm.state<HiddenKeys>().home_object, home);
}

void append_element(Realm& realm, const Value& array, const Value& element) {
  auto* record = reinterpret_cast<duk_harray*>(object_of(array));
  push(realm, element);
  duk_hobject_define_property_internal_arridx(realm.thread(), &record->obj, record->length, kPlain);
  ++record->length;
}

}  // namespace taskwheel::js
