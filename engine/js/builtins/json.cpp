// https://tc39.es/ecma262/#sec-json-object
#include <fmt/core.h>

#include "engine/js/builtins/array_like.h"
#include "engine/js/builtins/installers.h"
#include "engine/js/builtins/unicode.h"
#include "engine/js/builtins/value_table.h"
#include "engine/js/objects.h"

namespace taskwheel::js {
namespace {

/// https://tc39.es/ecma262/#sec-internalizejsonproperty
Value internalize_json_property(Realm& realm, const Value& holder, const Value& key, const Value& reviver) {
  check_stack(realm);
  const Value value = get(realm, holder, key);
  const auto revive = [&](const Value& name) {
    check_interrupt(realm);
    const Value revived = internalize_json_property(realm, value, name, reviver);
    if (revived.is_undefined()) {
      try_delete_property(realm, value, name);
    } else {
      define_own_property(realm, value, name,
                          {.value = revived, .writable = true, .enumerable = true, .configurable = true});
    }
  };
  if (is_array(realm, value)) {
    for (Index index = 0, length = length_of_array_like(realm, value); index < length; ++index) {
      revive(to_string_value(realm, index));
    }
  } else if (value.is_object()) {
    for (const Value& name : enumerable_own_keys(realm, value)) revive(name);
  }
  return call(realm, reviver, holder, {key, value});
}

/// Duktape parses. Its walk with a reviver assigns where it should define.
Value json_parse(const Call& call) {
  Realm& realm = call.realm();
  const Value text = to_string_value(realm, call[0]);
  charge_page_time(realm, loop::costs::kJsonCharacter * string_length(text));
  push(realm, text);
  duk_json_decode(realm.thread(), -1);
  Value value = pop(realm);
  if (!is_callable(call[1])) return value;
  const Value root = make_object(realm);
  define_property(realm, root, "", value);
  return internalize_json_property(realm, root, make_string(realm, ""), call[1]);
}

Value escape_lone_surrogates(Realm& realm, const Value& json) {
  if (!json.is_string() || !may_have_surrogates(json)) return json;
  StringBuilder text(realm);
  for (const char32_t code : to_code_points(bytes_of(json))) {
    is_surrogate(code) ? text.append(fmt::format("\\u{:x}", std::uint32_t{code})) : text.append_code_point(code);
  }
  return text.value();
}

/// A replacer that is an array, as a plain one of distinct strings: Duktape's reading of it skips those steps.
Value make_property_list(Realm& realm, const Value& replacer) {
  const ArrayLike items(realm, replacer);
  ValueTable seen;
  std::vector<Value> names;
  for (Index index = 0, length = length_of_array_like(realm, replacer); index < length; ++index) {
    const Value item = items.get(index);
    const bool is_boxed = class_of(item) == DUK_HOBJECT_CLASS_STRING || class_of(item) == DUK_HOBJECT_CLASS_NUMBER;
    if (!item.is_string() && !item.is_number() && !is_boxed) continue;
    const Value name = to_string_value(realm, item);
    if (!seen.find(name)) names.push_back(name);
    seen.set(name, {});
  }
  return make_array(realm, names);
}

Value json_stringify(const Call& call) {
  Realm& realm = call.realm();
  const Value replacer = is_array(realm, call[1]) ? make_property_list(realm, call[1]) : call[1];
  const duk_idx_t first = duk_get_top(realm.thread());
  for (const Value& argument : {call[0], replacer, call[2]}) push(realm, argument);
  duk_bi_json_stringify_helper(realm.thread(), first, first + 1, first + 2, 0);
  Value text = escape_lone_surrogates(realm, pop(realm));
  if (text.is_string()) charge_page_time(realm, loop::costs::kJsonCharacter * string_length(text));
  return text;
}

void complete_json(ObjectBuilder& json) {
  json.native("parse", &json_parse, 2).native("stringify", &json_stringify, 3);
  define_to_string_tag(json.realm(), json.object(), "JSON");
}

}  // namespace

void install_json(Realm& realm) { complete_on_first_use(realm, "JSON", &complete_json); }

}  // namespace taskwheel::js
