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

}  // namespace

void install_symbol(Realm& realm) {
  const Value constructor = get(realm, realm.global(), "Symbol");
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
