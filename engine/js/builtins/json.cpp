// https://tc39.es/ecma262/#sec-json-object
#include <fmt/core.h>

#include "engine/js/builtins/array_like.h"
#include "engine/js/builtins/installers.h"
#include "engine/js/builtins/unicode.h"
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
  push(realm, to_string_value(realm, call[0]));
  duk_json_decode(realm.thread(), -1);
  Value value = pop(realm);
  if (!is_callable(call[1])) return value;
  const Value root = make_object(realm);
  define_property(realm, root, "", value);
  return internalize_json_property(realm, root, make_string(realm, ""), call[1]);
}

Value escape_lone_surrogates(Realm& realm, const Value& json) {
  constexpr char kSurrogateLeadByte = '\xED';
  if (!json.is_string() || bytes_of(json).find(kSurrogateLeadByte) == std::string_view::npos) return json;
  StringBuilder text(realm);
  for (const char32_t code : to_code_points(bytes_of(json))) {
    is_surrogate(code) ? text.append(fmt::format("\\u{:x}", std::uint32_t{code})) : text.append_code_point(code);
  }
  return text.value();
}

Value json_stringify(const Call& call) {
  Realm& realm = call.realm();
  const duk_idx_t first = duk_get_top(realm.thread());
  for (std::size_t index = 0; index < 3; ++index) push(realm, call[index]);
  duk_bi_json_stringify_helper(realm.thread(), first, first + 1, first + 2, 0);
  return escape_lone_surrogates(realm, pop(realm));
}

void complete_json(ObjectBuilder& json) {
  json.native("parse", &json_parse, 2).native("stringify", &json_stringify, 3);
  define_to_string_tag(json.realm(), json.object(), "JSON");
}

}  // namespace

void install_json(Realm& realm) { complete_on_first_use(realm, "JSON", &complete_json); }

}  // namespace taskwheel::js
