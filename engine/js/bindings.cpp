#include "engine/js/bindings.h"

#include "engine/js/errors.h"
#include "engine/js/lazy.h"

namespace taskwheel::js {
namespace {

const Interface* visible_parent(const Interface& interface) {
  const Interface* parent = interface.parent;
  return parent && parent->style == Interface::Style::Abstract ? visible_parent(*parent) : parent;
}

Value make_prototype(Realm& realm, const Interface& interface) {
  const Interface* parent = visible_parent(interface);
  return parent ? make_object(realm, realm.prototype_of(*parent)) : make_object(realm);
}

Value refuse_construction(const Call& call) { throw_call_error(call.realm(), "Illegal constructor"); }

}  // namespace

Cell& detail::require_receiver(const Call& call, const Interface& interface) {
  // A bare call such as `addEventListener(…)` means the global object.
  Cell* cell = (call.this_value().is_nullish() ? call.realm().global() : call.this_value()).cell();
  if (!cell || !cell->implements(interface)) {
    throw_call_error(call.realm(), "Illegal invocation on " + describe(call.realm(), call.this_value()) +
                                       ", which is not of type '" + interface.name + "'");
  }
  return *cell;
}

void detail::require_new(const Call& call) {
  if (call.new_target().is_undefined()) throw_call_error(call.realm(), "this constructor needs the 'new' operator");
}

ObjectBuilder& ObjectBuilder::native(Key name, NativeSteps steps, int length, const char* datum) {
  const Value key = name.value(realm_);
  define_lazy_method(realm_, object_, key, steps, {length, is_web_idl(), datum}, method_attributes(key));
  return *this;
}

ObjectBuilder& ObjectBuilder::accessor(Key name, NativeSteps getter, NativeSteps setter, const char* datum) {
  define_lazy_accessor(realm_, object_, name, getter, setter, {1, is_web_idl(), datum},
                       is_web_idl() ? kEnumerable | kConfigurable : kConfigurable);
  return *this;
}

ObjectBuilder& ObjectBuilder::property(Key name, const Value& value) {
  const Value key = name.value(realm_);
  define_property(realm_, object_, key, value, method_attributes(key));
  return *this;
}

InterfaceBuilder::InterfaceBuilder(Realm& realm, const Interface& interface)
    : InterfaceBuilder(realm, interface, make_prototype(realm, interface)) {}

InterfaceBuilder::InterfaceBuilder(Realm& realm, const Interface& interface, Value prototype)
    : ObjectBuilder(realm, interface.style == Interface::Style::Global ? realm.global() : prototype, interface.style),
      interface_(interface),
      prototype_(std::move(prototype)) {
  define_property(realm, prototype_, symbols::kToStringTag, make_string(realm, interface.name), kConfigurable);
  if (interface.style == Interface::Style::Prototype) return;
  constructor_ = make_function(realm, interface.name, &refuse_construction);
  make_constructible(realm, constructor_, &refuse_construction);
  if (const Interface* parent = visible_parent(interface))
    set_prototype_slot(realm, constructor_, realm.constructor_of(*parent));
  define_property(realm, constructor_, "prototype", prototype_, 0);
  define_property(realm, prototype_, "constructor", constructor_, kHidden);
}

InterfaceBuilder& InterfaceBuilder::constant(const char* name, int value) {
  for (const Value& holder : {constructor_, prototype_}) define_property(realm(), holder, name, value, kEnumerable);
  return *this;
}

InterfaceBuilder& InterfaceBuilder::constants(std::initializer_list<const char*> names, int first) {
  for (const char* name : names) constant(name, first++);
  return *this;
}

ObjectBuilder InterfaceBuilder::statics() const {
  return {realm(), constructor_, is_web_idl() ? Interface::Style::WebIdl : Interface::Style::BuiltIn};
}

}  // namespace taskwheel::js
