// The object is Duktape's, and so is calling it; duktape/patches/proxy.cmake sends all else here.
#include "engine/js/builtins/proxy.h"

#include <fmt/core.h>

#include <algorithm>

#include "engine/js/builtins/installers.h"
#include "engine/js/builtins/support.h"
#include "engine/js/builtins/value_table.h"

namespace taskwheel::js {
namespace {

duk_hproxy& proxy_slots(const Value& proxy) { return *reinterpret_cast<duk_hproxy*>(object_of(proxy)); }

/// https://tc39.es/ecma262/#sec-iscompatiblepropertydescriptor
bool is_compatible(bool extensible, const PropertyDescriptor& wanted,
                   const std::optional<PropertyDescriptor>& current) {
  if (!current) return extensible;
  if (current->is_configurable()) return true;
  if (wanted.is_configurable() || (wanted.enumerable && wanted.enumerable != current->enumerable)) return false;
  if (current->is_accessor()) {
    return !wanted.is_data() && (!wanted.get || wanted.get == current->get) &&
           (!wanted.set || wanted.set == current->set);
  }
  if (wanted.is_accessor()) return false;
  return current->is_writable() ||
         (!wanted.is_writable() && (!wanted.value || same_value(*wanted.value, current->stored_value())));
}

PropertyDescriptor complete(PropertyDescriptor partial) {
  if (partial.is_accessor()) {
    partial.get = partial.getter();
    partial.set = partial.setter();
  } else {
    partial.value = partial.stored_value();
    partial.writable = partial.is_writable();
  }
  partial.enumerable = partial.is_enumerable();
  partial.configurable = partial.is_configurable();
  return partial;
}

/// Whether a property that is not configurable rules out having `value`.
bool forbids(const PropertyDescriptor& fixed, const Value& value) {
  return fixed.is_data() && !fixed.is_writable() && !same_value(value, fixed.stored_value());
}

Value proxy_create(Realm& realm, const Value& target, const Value& handler) {
  if (!target.is_object() || !handler.is_object()) {
    throw_type_error(realm, "Cannot create proxy with a non-object as target or handler");
  }
  push(realm, target);
  push(realm, handler);
  duk_push_proxy(realm.thread(), 0);
  return pop(realm);
}

Value construct_proxy(const Call& call) {
  detail::require_new(call);
  return proxy_create(call.realm(), call[0], call[1]);
}

Value revoke_proxy(const Call& call) {
  if (const Value proxy = std::exchange(call.captured(0), {}); proxy.is_object()) proxy_slots(proxy).is_revoked = 1;
  return {};
}

Value proxy_revocable(const Call& call) {
  Realm& realm = call.realm();
  const Value proxy = proxy_create(realm, call[0], call[1]);
  Value result = make_object(realm);
  define_property(realm, result, "proxy", proxy);
  define_property(realm, result, "revoke", make_closure(realm, "", 0, &revoke_proxy, {proxy}));
  return result;
}

Value make_proxy_constructor(Realm& realm) {
  Value constructor = make_function(realm, "Proxy", &construct_proxy);
  make_constructible(realm, constructor, &construct_proxy, {.length = 2});
  ObjectBuilder(realm, constructor).native("revocable", &proxy_revocable, 2);
  return constructor;
}

}  // namespace

bool is_proxy(const Value& value) { return value.is_object() && DUK_HOBJECT_IS_PROXY(object_of(value)); }

Value proxy_target(Realm& realm, const Value& proxy) {
  return value_of(realm, proxy_slots(proxy).is_revoked ? nullptr : proxy_slots(proxy).target);
}

Proxy::Proxy(Realm& realm, const Value& proxy)
    : realm_(realm), target_(proxy_target(realm, proxy)), handler_(value_of(realm, proxy_slots(proxy).handler)) {
  constexpr duk_idx_t kWorkingSpace = 16;
  check_stack(realm);
  duk_require_stack(realm.thread(), kWorkingSpace);
  if (target_.is_null()) throw_type_error(realm, "Cannot use a proxy that has been revoked");
}

bool Proxy::has_trap(const char* name) {
  trap_name_ = name;
  trap_ = get_method(realm_, handler_, name);
  return !trap_.is_undefined();
}

void Proxy::require(bool invariant, const char* violation, const Value& key) const {
  if (invariant) return;
  throw_type_error(realm_, fmt::format("'{}' on proxy: the trap {}{}", trap_name_, violation,
                                       key.is_undefined() ? "" : ": " + describe(realm_, key)));
}

std::optional<PropertyDescriptor> Proxy::fixed_property(const Value& key) const {
  auto found = js::get_own_property(realm_, target_, key);
  return found && !found->is_configurable() ? found : std::nullopt;
}

void Proxy::require_removable(const Value& key) const {
  const auto found = js::get_own_property(realm_, target_, key);
  require(!found || (found->is_configurable() && js::is_extensible(realm_, target_)),
          "hid a property that the target cannot lose", key);
}

Value Proxy::get_prototype_of() {
  if (!has_trap("getPrototypeOf")) return js::get_prototype_of(realm_, target_);
  Value prototype = call_trap({target_});
  require(prototype.is_object() || prototype.is_null(), "returned neither an object nor null");
  require(js::is_extensible(realm_, target_) || prototype == js::get_prototype_of(realm_, target_),
          "did not return the prototype of the non-extensible target");
  return prototype;
}

bool Proxy::set_prototype_of(const Value& prototype) {
  if (!has_trap("setPrototypeOf")) return js::set_prototype_of(realm_, target_, prototype);
  if (!to_boolean(call_trap({target_, prototype}))) return false;
  require(js::is_extensible(realm_, target_) || prototype == js::get_prototype_of(realm_, target_),
          "claimed to change the prototype of a non-extensible target");
  return true;
}

bool Proxy::is_extensible() {
  if (!has_trap("isExtensible")) return js::is_extensible(realm_, target_);
  const bool extensible = to_boolean(call_trap({target_}));
  require(extensible == js::is_extensible(realm_, target_), "disagrees with the target");
  return extensible;
}

bool Proxy::prevent_extensions() {
  if (!has_trap("preventExtensions")) return js::prevent_extensions(realm_, target_);
  if (!to_boolean(call_trap({target_}))) return false;
  require(!js::is_extensible(realm_, target_), "returned true, but the target is extensible");
  return true;
}

std::optional<PropertyDescriptor> Proxy::get_own_property(const Value& key) {
  if (!has_trap("getOwnPropertyDescriptor")) return js::get_own_property(realm_, target_, key);
  const Value result = call_trap({target_, key});
  if (result.is_undefined()) {
    require_removable(key);
    return std::nullopt;
  }
  require(result.is_object(), "returned neither an object nor undefined", key);
  const auto current = js::get_own_property(realm_, target_, key);
  const bool extensible = js::is_extensible(realm_, target_);
  PropertyDescriptor reported = complete(to_property_descriptor(realm_, result));
  require(is_compatible(extensible, reported, current) &&
              (reported.is_configurable() ||
               (current && !current->is_configurable() && reported.writable == current->writable)),
          "returned a descriptor that is incompatible with the target's property", key);
  return reported;
}

bool Proxy::define_own_property(const Value& key, const PropertyDescriptor& descriptor) {
  if (!has_trap("defineProperty")) return js::define_own_property(realm_, target_, key, descriptor);
  if (!to_boolean(call_trap({target_, key, from_property_descriptor(realm_, descriptor)}))) return false;
  const auto current = js::get_own_property(realm_, target_, key);
  const bool is_fixed = current && !current->is_configurable();
  require(is_compatible(js::is_extensible(realm_, target_), descriptor, current) &&
              (is_fixed ? !(current->is_writable() && descriptor.writable == false) : descriptor.configurable != false),
          "accepted a descriptor that is incompatible with the target's property", key);
  return true;
}

bool Proxy::has(const Value& key) {
  if (!has_trap("has")) return has_property(realm_, target_, key);
  if (to_boolean(call_trap({target_, key}))) return true;
  require_removable(key);
  return false;
}

Value Proxy::get(const Value& key, const Value& receiver) {
  if (!has_trap("get")) return get_with_receiver(realm_, target_, key, receiver);
  Value value = call_trap({target_, key, receiver});
  if (const auto fixed = fixed_property(key)) {
    require(!forbids(*fixed, value) && (fixed->get != kUndefined || value.is_undefined()),
            "did not return the value of a read-only, non-configurable property", key);
  }
  return value;
}

bool Proxy::set(const Value& key, const Value& value, const Value& receiver) {
  if (!has_trap("set")) return set_with_receiver(realm_, target_, key, value, receiver);
  if (!to_boolean(call_trap({target_, key, value, receiver}))) return false;
  if (const auto fixed = fixed_property(key)) {
    require(!forbids(*fixed, value) && fixed->set != kUndefined,
            "claimed to change a read-only, non-configurable property", key);
  }
  return true;
}

bool Proxy::delete_property(const Value& key) {
  if (!has_trap("deleteProperty")) return try_delete_property(realm_, target_, key);
  if (!to_boolean(call_trap({target_, key}))) return false;
  require_removable(key);
  return true;
}

std::vector<Value> Proxy::own_property_keys() {
  if (!has_trap("ownKeys")) return js::own_property_keys(realm_, target_);
  std::vector<Value> keys = list_from_array_like(realm_, call_trap({target_}));
  ValueTable unmatched;
  for (const Value& key : keys) {
    require(key.is_string() || key.is_symbol(), "returned something that is not a property key", key);
    require(!unmatched.find(key), "returned a key twice", key);
    unmatched.set(key, {});
  }
  const bool extensible = js::is_extensible(realm_, target_);
  std::vector<Value> required = js::own_property_keys(realm_, target_);
  std::erase_if(required, [&](const Value& key) { return !fixed_property(key) && extensible; });
  for (const Value& key : required) require(unmatched.erase(key), "left out a key that the target cannot lose", key);
  require(extensible || unmatched.size() == 0, "added keys to a non-extensible target");
  return keys;
}

void install_proxy(Realm& realm) { define_lazy_property(realm, realm.global(), "Proxy", &make_proxy_constructor); }

namespace hooks {
namespace {

Proxy proxy_at(duk_hthread* thr, duk_hobject* object) { return {realm_of(thr), value_of(realm_of(thr), object)}; }

}  // namespace

void proxy_get(duk_hthread* thr, duk_hobject* proxy, duk_hstring* key, duk_tval* receiver) {
  Realm& realm = realm_of(thr);
  push(realm, proxy_at(thr, proxy).get(value_of(realm, key), value_of(realm, receiver)));
}

bool proxy_set(duk_hthread* thr, duk_hobject* proxy, duk_hstring* key, duk_tval* value, duk_tval* receiver) {
  Realm& realm = realm_of(thr);
  return proxy_at(thr, proxy).set(value_of(realm, key), value_of(realm, value), value_of(realm, receiver));
}

bool proxy_has(duk_hthread* thr, duk_hobject* proxy, duk_hstring* key) {
  return proxy_at(thr, proxy).has(value_of(realm_of(thr), key));
}

bool proxy_delete(duk_hthread* thr, duk_hobject* proxy, duk_hstring* key) {
  return proxy_at(thr, proxy).delete_property(value_of(realm_of(thr), key));
}

bool proxy_define(duk_hthread* thr, duk_hobject* proxy, duk_hstring* key, duk_uint_t flags, duk_idx_t value_index,
                  duk_hobject* getter, duk_hobject* setter) {
  Realm& realm = realm_of(thr);
  const auto attribute = [&](duk_uint_t flag) {
    return flags & has_attribute_flag(flag) ? std::optional((flags & flag) != 0) : std::nullopt;
  };
  PropertyDescriptor descriptor{
      .writable = attribute(kWritable), .enumerable = attribute(kEnumerable), .configurable = attribute(kConfigurable)};
  if (flags & DUK_DEFPROP_HAVE_VALUE) descriptor.value = value_of(realm, duk_require_tval(thr, value_index));
  if (flags & DUK_DEFPROP_HAVE_GETTER) descriptor.get = getter ? value_of(realm, getter) : Value();
  if (flags & DUK_DEFPROP_HAVE_SETTER) descriptor.set = setter ? value_of(realm, setter) : Value();
  return proxy_at(thr, proxy).define_own_property(value_of(realm, key), descriptor);
}

bool proxy_inherits_from(duk_hthread* thr, duk_hobject* proxy, duk_hobject* prototype) {
  Realm& realm = realm_of(thr);
  return inherits_from(realm, value_of(realm, proxy), value_of(realm, prototype));
}

bool push_proxy_trap(duk_hthread* thr, duk_hobject* proxy, const char* name) {
  Proxy slots = proxy_at(thr, proxy);
  const bool found = slots.has_trap(name);
  push(realm_of(thr), slots.trap());
  return found;
}

void list_proxy_keys(duk_hthread* thr, duk_hobject* proxy, duk_small_uint_t enum_flags) {
  Realm& realm = realm_of(thr);
  // Duktape gathers the keys as properties of the object on top of its stack.
  const Value gathered = value_of(realm, thr->valstack_top - 1);
  for (Value object = value_of(realm, proxy); object.is_object(); object = get_prototype_of(realm, object)) {
    for (const Value& key : own_property_keys(realm, object)) {
      const bool is_listed =
          key.is_symbol() ? enum_flags & DUK_ENUM_INCLUDE_SYMBOLS : !(enum_flags & DUK_ENUM_EXCLUDE_STRINGS);
      if (is_listed && (enum_flags & DUK_ENUM_INCLUDE_NONENUMERABLE || is_own_enumerable(realm, object, key))) {
        set(realm, gathered, key, true);
      }
    }
    if (enum_flags & DUK_ENUM_OWN_PROPERTIES_ONLY) break;
    check_interrupt(realm);
  }
}

}  // namespace hooks
}  // namespace taskwheel::js
