// https://tc39.es/ecma262/#sec-symbol-objects
#include "engine/js/builtins/installers.h"
#include "engine/js/builtins/support.h"

namespace taskwheel::js {
namespace {

Value this_symbol(const Call& call) { return this_primitive(call, Value::Type::Symbol, DUK_HOBJECT_CLASS_SYMBOL); }

/// Duktape spells a symbol as a mark, the description, and perhaps 0xFF and a serial number. A second 0xFF
/// after that means that there is no description.
Value symbol_description(const Call& call) {
  const Value symbol = this_symbol(call);
  const std::string_view bytes = bytes_of(symbol).substr(1);
  const std::size_t end = bytes.find('\xFF');
  if (end != bytes.rfind('\xFF')) return {};
  return make_string(call.realm(), bytes.substr(0, end));
}

/// Symbol is a constructor only so that a class may extend it.
duk_ret_t call_symbol(duk_hthread* thread) {
  if (duk_is_constructor_call(thread)) throw_type_error(realm_of(thread), "Symbol is not a constructor");
  return duk_bi_symbol_constructor_shared(thread);
}

}  // namespace

void install_symbol(Realm& realm) {
  const Value constructor = get(realm, realm.global(), "Symbol");
  DUK_HOBJECT_SET_CONSTRUCTABLE(object_of(constructor));
  reinterpret_cast<duk_hnatfunc*>(object_of(constructor))->func = &call_symbol;
  const std::pair<const char*, Key> missing[] = {{"asyncIterator", symbols::kAsyncIterator},
                                                 {"match", symbols::kMatch},
                                                 {"matchAll", symbols::kMatchAll},
                                                 {"replace", symbols::kReplace},
                                                 {"search", symbols::kSearch},
                                                 {"species", symbols::kSpecies},
                                                 {"split", symbols::kSplit},
                                                 {"unscopables", symbols::kUnscopables}};
  for (const auto& [name, symbol] : missing) define_property(realm, constructor, name, symbol.value(realm), 0);
  ObjectBuilder prototype = extend_intrinsic(realm, DUK_BIDX_SYMBOL_PROTOTYPE);
  prototype.accessor("description", &symbol_description, nullptr);
  define_lazy_method(realm, prototype.object(), symbols::kToPrimitive, &this_symbol, {.length = 1}, kConfigurable);
  define_to_string_tag(realm, prototype.object(), "Symbol");
}

}  // namespace taskwheel::js
