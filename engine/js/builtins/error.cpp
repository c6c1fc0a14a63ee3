// https://tc39.es/ecma262/#sec-error-objects
#include "engine/js/builtins/builtins.h"
#include "engine/js/builtins/installers.h"
#include "engine/js/builtins/support.h"

namespace taskwheel::js {
namespace {

void define_aggregate_error(InterfaceBuilder& builder);

const Interface kAggregateErrorInterface{"AggregateError", nullptr, &define_aggregate_error, Interface::Style::BuiltIn};

/// https://tc39.es/ecma262/#sec-installerrorcause
void install_error_cause(Realm& realm, const Value& error, const Value& options) {
  if (options.is_object() && has_property(realm, options, "cause")) {
    define_property(realm, error, "cause", get(realm, options, "cause"), kHidden);
  }
}

Value construct_aggregate_error(const Call& call) {
  Realm& realm = call.realm();
  Value error = js::call(realm, intrinsic(realm, DUK_BIDX_ERROR_CONSTRUCTOR), {}, {call[1], call[2]});
  set_prototype_slot(realm, error, prototype_for_instance(call, realm.prototype_of(kAggregateErrorInterface)));
  define_property(realm, error, "errors", make_array(realm, from_js<std::vector<Value>>(realm, call[0])), kHidden);
  return error;
}

void define_aggregate_error(InterfaceBuilder& builder) {
  Realm& realm = builder.realm();
  make_constructible(realm, builder.constructor_object(), &construct_aggregate_error, {.length = 2});
  set_prototype_slot(realm, builder.constructor_object(), intrinsic(realm, DUK_BIDX_ERROR_CONSTRUCTOR));
  set_prototype_slot(realm, builder.prototype(), intrinsic(realm, DUK_BIDX_ERROR_PROTOTYPE));
  delete_property(realm, builder.prototype(), symbols::kToStringTag);
  builder.property("name", make_string(realm, "AggregateError")).property("message", make_string(realm, ""));
}

}  // namespace

void hooks::install_error_cause(duk_hthread* thr) {
  Realm& realm = realm_of(thr);
  js::install_error_cause(realm, value_of(realm, thr->valstack_top - 1), value_of(realm, thr->valstack_bottom + 1));
}

Value make_aggregate_error(Realm& realm, const Value& errors, std::string_view message) {
  Value error = make_error(realm, ErrorType::Error, message);
  set_prototype_slot(realm, error, realm.prototype_of(kAggregateErrorInterface));
  define_property(realm, error, "errors", errors, kHidden);
  return error;
}

void install_errors(Realm& realm) {
  const Value error = intrinsic(realm, DUK_BIDX_ERROR_CONSTRUCTOR);
  // Each constructor is followed by its prototype.
  for (int index = DUK_BIDX_ERROR_CONSTRUCTOR; index <= DUK_BIDX_URI_ERROR_CONSTRUCTOR; index += 2) {
    const Value constructor = intrinsic(realm, index);
    reinterpret_cast<duk_hnatfunc*>(object_of(constructor))->nargs = 2;
    if (constructor != error) set_prototype_slot(realm, constructor, error);
    DUK_HOBJECT_SET_CLASS_NUMBER(realm.thread()->builtins[index + 1], DUK_HOBJECT_CLASS_OBJECT);
  }
  realm.expose(kAggregateErrorInterface);
}

}  // namespace taskwheel::js
