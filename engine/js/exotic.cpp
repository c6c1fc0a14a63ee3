#include "engine/js/exotic.h"

#include "engine/js/function.h"
#include "engine/js/stack.h"

namespace taskwheel::js {
namespace {

ExoticCell& exotic_cell_of(duk_hobject* object) { return *static_cast<Cell*>(object->cell)->exotic_properties(); }

/// The name to ask `cell` about, unless it takes no interest in `key`.
std::optional<std::string> exotic_name(duk_hthread* thread, duk_hobject* object, duk_hstring* key) {
  ExoticCell& cell = exotic_cell_of(object);
  const ExoticCell::Names names = cell.names();
  if (names == ExoticCell::Names::None || DUK_HSTRING_HAS_SYMBOL(key)) return std::nullopt;
  if (names != ExoticCell::Names::All && object->prototype && duk_hobject_hasprop_raw(thread, object->prototype, key)) {
    return std::nullopt;
  }
  return to_string(cell.realm(), value_of(cell.realm(), key));
}

}  // namespace

namespace hooks {

bool get_exotic_property(duk_hthread* thr, duk_hobject* object, duk_hstring* key, duk_propdesc* out, bool push) {
  ExoticCell& cell = exotic_cell_of(object);
  std::optional<Value> value;
  unsigned attributes = kEnumerable | kConfigurable;
  if (const std::uint32_t index = DUK_HSTRING_GET_ARRIDX_FAST(key);
      index != DUK_HSTRING_NO_ARRAY_INDEX && index < cell.length()) {
    value = cell.indexed_property(index);
  } else if (const auto name = exotic_name(thr, object, key)) {
    value = cell.named_property(*name);
    attributes = cell.names() == ExoticCell::Names::Hidden ? kHidden : kPlain;
  }
  if (!value) return false;
  if (push) js::push(cell.realm(), *value);
  *out = {.flags = attributes | DUK_PROPDESC_FLAG_VIRTUAL, .e_idx = -1, .h_idx = -1, .a_idx = -1};
  return true;
}

bool set_exotic_property(duk_hthread* thr, duk_hobject* object, duk_hstring* key, duk_tval* value) {
  const auto name = exotic_name(thr, object, key);
  if (!name) return false;
  ExoticCell& cell = exotic_cell_of(object);
  // Duktape cannot store over a computed property, so one that refuses the value ignores it.
  const bool is_handled = cell.set_named_property(*name, value_of(cell.realm(), value)) || cell.named_property(*name);
  cell.realm().finish_native_call();
  return is_handled;
}

bool delete_exotic_property(duk_hthread* thr, duk_hobject* object, duk_hstring* key) {
  const auto name = exotic_name(thr, object, key);
  ExoticCell& cell = exotic_cell_of(object);
  const bool is_handled = name && cell.delete_named_property(*name);
  cell.realm().finish_native_call();
  return is_handled;
}

void list_exotic_keys(duk_hthread* thr, duk_hobject* object, duk_small_uint_t enum_flags) {
  if (enum_flags & DUK_ENUM_EXCLUDE_STRINGS) return;
  ExoticCell& cell = exotic_cell_of(object);
  // Duktape gathers the keys as properties of the object on top of its stack.
  const auto add = [&](Key key) {
    push(cell.realm(), key);
    duk_push_true(thr);
    duk_put_prop(thr, -3);
  };
  for (std::uint32_t index = 0, length = cell.length(); index < length; ++index) add(index);
  if (cell.names() == ExoticCell::Names::Hidden && !(enum_flags & DUK_ENUM_INCLUDE_NONENUMERABLE)) return;
  for (const std::string& name : cell.property_names()) add(name);
}

}  // namespace hooks
}  // namespace taskwheel::js
