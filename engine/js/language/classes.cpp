// The intrinsics of classes, `super` and private names.
#include <fmt/core.h>

#include "engine/js/errors.h"
#include "engine/js/language/code.h"
#include "engine/js/language/intrinsics.h"
#include "engine/js/language/literals.h"
#include "engine/js/objects.h"
#include "engine/js/slots.h"

namespace taskwheel::js {
namespace {

/// An object has a private element if it has a hidden property at the name's key. A method or accessor is kept once,
/// in the name.
struct PrivateName final : Cell {
  static constexpr Interface kInterface{"PrivateName"};
  enum class Kind : std::uint8_t { Field, Method, Accessor };

  PrivateName(Value hidden_key, Value text) : key(std::move(hidden_key)), description(std::move(text)) {}
  void trace(Tracer& tracer) const override { tracer(function, setter); }

  [[noreturn]] void fail(std::string_view before, std::string_view after) const {
    throw_type_error(realm(), fmt::format("{}{}{}", before, to_string(realm(), description), after));
  }

  [[nodiscard]] duk_tval* find_in(const Value& object) const {
    return object.is_object() ? find_slot(realm(), object, key) : nullptr;
  }

  void add_to(const Value& object, const Value& initial) const {
    if (find_in(object)) fail("Cannot initialize ", " twice on the same object");
    define_slot(realm(), object, key, initial);
  }

  Value key;
  Value description;
  Kind kind = Kind::Field;
  Value function;  ///< The method, or the getter.
  Value setter;
};

struct PrivateNameCount {
  std::uint64_t made = 0;
};

/// What a constructor adds to each instance.
struct InstanceElements final : Cell {
  static constexpr Interface kInterface{"InstanceElements"};

  void trace(Tracer& tracer) const override { tracer(private_methods, initializer); }

  std::vector<Ref<PrivateName>> private_methods;
  Value initializer;
};

InstanceElements* find_instance_elements(Realm& realm, const Value& constructor) {
  return static_cast<InstanceElements*>(
      read_slot(realm, constructor, realm.state<HiddenKeys>().instance_elements).cell());
}

InstanceElements& instance_elements_of(Realm& realm, const Value& constructor) {
  if (InstanceElements* existing = find_instance_elements(realm, constructor)) return *existing;
  const auto made = realm.make<InstanceElements>();
  define_slot(realm, constructor, realm.state<HiddenKeys>().instance_elements, made.value());
  return *made;
}

/// @class(constructor, heritage?) links the two and gives the new prototype.
Value define_class(Operation& op) {
  Realm& realm = op.realm();
  const Value constructor = op[0];
  const Value heritage = op[1];
  Value parent = op.size() == 1 ? intrinsic(realm, DUK_BIDX_OBJECT_PROTOTYPE) : Value(nullptr);
  if (op.size() > 1 && !heritage.is_null()) {
    if (!is_constructor(heritage)) {
      throw_type_error(realm, "Class extends value " + describe(realm, heritage) + " is not a constructor or null");
    }
    parent = get(realm, heritage, "prototype");
    if (!parent.is_object() && !parent.is_null()) {
      throw_type_error(realm, "Class extends value does not have valid prototype property " + describe(realm, parent));
    }
    set_prototype_slot(realm, constructor, heritage);
  }
  Value prototype = make_object(realm, parent);
  define_slot(realm, constructor, known_string(realm, DUK_STRIDX_PROTOTYPE), prototype);
  define_slot(realm, prototype, known_string(realm, DUK_STRIDX_CONSTRUCTOR), constructor, kHidden);
  return prototype;
}

Value require_construct_call(Operation& op) {
  if ((op.frame().flags & DUK_ACT_FLAG_CONSTRUCT) != 0) return {};
  const std::string& name = code_of_function(op.realm(), op.frame().func)->info.name;
  throw_type_error(op.realm(),
                   "Class constructor " + name + (name.empty() ? "" : " ") + "cannot be invoked without 'new'");
}

Value set_initializer(Operation& op) {
  instance_elements_of(op.realm(), op[0]).initializer = op[1];
  return {};
}

/// @initialize_instance(object, constructor)
/// https://tc39.es/ecma262/#sec-initializeinstanceelements
Value initialize_instance_elements(Operation& op) {
  Value object = op[0];
  const InstanceElements* elements = find_instance_elements(op.realm(), op[1]);
  if (!elements) return object;
  for (const auto& name : elements->private_methods) name->add_to(object, {});
  if (elements->initializer.is_object()) call(op.realm(), elements->initializer, object);
  return object;
}

Value give_home(Operation& op) {
  set_home_object(op.realm(), op[0], op[1]);
  return op[0];
}

Value running_home_object(Operation& op) {
  return read_slot(op.realm(), value_of(op.realm(), op.frame().func), op.realm().state<HiddenKeys>().home_object);
}

/// The first two operands are the parent constructor and new.target.
Value construct_parent(Operation& op, Arguments arguments) {
  op.charge_call();
  if (!is_constructor(op[0])) {
    throw_type_error(op.realm(), "Super constructor " + describe(op.realm(), op[0]) + " is not a constructor");
  }
  return construct(op.realm(), op[0], arguments, op[1]);
}

/// @super_get(this, key, base)
Value get_super_property(Operation& op) {
  Realm& realm = op.realm();
  const Value base = op[2];
  if (base.is_null()) return get(realm, base, op[1]);
  return get_with_receiver(realm, base, to_property_key(realm, op[1]), op[0]);
}

/// @super_set(this, key, base, value)
Value set_super_property(Operation& op) {
  Realm& realm = op.realm();
  const Value base = op[2];
  if (base.is_null()) set(realm, base, op[1], op[3]);
  if (!set_with_receiver(realm, base, to_property_key(realm, op[1]), op[3], op[0]) && op.is_strict()) {
    throw_type_error(realm, "Cannot assign to property " + describe(realm, op[1]) + " through super");
  }
  return op[3];
}

Value refuse_deleting_super_property(Operation& op) {
  throw_error(op.realm(), ErrorType::ReferenceError, "Unsupported reference to 'super'");
}

Value make_private_name(Operation& op) {
  Realm& realm = op.realm();
  const std::string key = fmt::format("\x82#{}", ++realm.state<PrivateNameCount>().made);
  return realm.make<PrivateName>(Key(key.c_str()).value(realm), op[0]).value();
}

/// @define_private(constructor, home, name, function, flags)
Value define_private_method(Operation& op) {
  auto& name = op.cell<PrivateName>(2);
  const unsigned flags = op.integer(4);
  if ((flags & lowering::kDefineHome) != 0) set_home_object(op.realm(), op[3], op[1]);
  ((flags & lowering::kDefineSetter) != 0 ? name.setter : name.function) = op[3];
  const bool is_accessor = (flags & (lowering::kDefineGetter | lowering::kDefineSetter)) != 0;
  const PrivateName::Kind kind = is_accessor ? PrivateName::Kind::Accessor : PrivateName::Kind::Method;
  if (std::exchange(name.kind, kind) == kind) return {};
  if (op[0] == op[1]) {
    name.add_to(op[0], {});
  } else {
    instance_elements_of(op.realm(), op[0]).private_methods.emplace_back(name);
  }
  return {};
}

// The first two operands of these four are an object and a private name.

Value add_private_field(Operation& op) {
  op.cell<PrivateName>(1).add_to(op[0], op[2]);
  return {};
}

// https://tc39.es/ecma262/#sec-privateget
Value private_get(Operation& op) {
  const auto& name = op.cell<PrivateName>(1);
  const duk_tval* slot = name.find_in(op[0]);
  if (!slot) name.fail("Cannot read private member ", " from an object whose class did not declare it");
  if (name.kind == PrivateName::Kind::Field) return value_of(op.realm(), slot);
  if (name.kind == PrivateName::Kind::Method) return name.function;
  if (name.function.is_undefined()) name.fail("'", "' was defined without a getter");
  return call(op.realm(), name.function, op[0]);
}

// https://tc39.es/ecma262/#sec-privateset
Value private_set(Operation& op) {
  const auto& name = op.cell<PrivateName>(1);
  duk_tval* slot = name.find_in(op[0]);
  if (!slot) name.fail("Cannot write private member ", " to an object whose class did not declare it");
  if (name.kind == PrivateName::Kind::Method) name.fail("Private method '", "' is not writable");
  if (name.kind == PrivateName::Kind::Field) {
    write_slot(op.realm(), slot, op[2]);
  } else {
    if (name.setter.is_undefined()) name.fail("'", "' was defined without a setter");
    call(op.realm(), name.setter, op[0], {op[2]});
  }
  return op[2];
}

Value private_in(Operation& op) {
  const auto& name = op.cell<PrivateName>(1);
  if (!op[0].is_object()) name.fail("Cannot use 'in' operator to search for '", "' in " + describe(op.realm(), op[0]));
  return name.find_in(op[0]) != nullptr;
}

constexpr Intrinsic kClassIntrinsics[] = {
    {"class", &define_class},
    {"require_new", &require_construct_call},
    {"set_initializer", &set_initializer},
    {"initialize_instance", &initialize_instance_elements},
    {"set_home", &give_home},
    {"home", &running_home_object},
    {"super_base", [](Operation& op) { return get_prototype_of(op.realm(), op[0]); }},
    {"super_call", [](Operation& op) { return construct_parent(op, op.from(2)); }},
    {"super_apply", [](Operation& op) { return construct_parent(op, elements_of(op.realm(), op[2])); }},
    {"super_get", &get_super_property},
    {"super_set", &set_super_property},
    {"delete_super", &refuse_deleting_super_property},
    {"private_name", &make_private_name},
    {"define_private", &define_private_method},
    {"private_add", &add_private_field},
    {"private_get", &private_get},
    {"private_set", &private_set},
    {"private_in", &private_in},
};

}  // namespace

Intrinsics class_intrinsics() { return kClassIntrinsics; }

}  // namespace taskwheel::js
