#include "engine/js/absent_properties.h"

#include <algorithm>
#include <array>
#include <cctype>

#include "engine/js/slots.h"

namespace taskwheel::js {
namespace {

constexpr std::string_view kGlobalName = "globalThis";

/// The latest failed look-up of a key. It keeps nothing alive, so the first three are compared but never followed.
struct FailedLookUp {
  const duk_hstring* key = nullptr;
  const duk_hobject* holder = nullptr;
  const duk_hobject* prototype = nullptr;
  const Interface* interface = nullptr;
};

struct FailedLookUps {
  /// Keys share these places, and the latest wins.
  FailedLookUp& place_of(const duk_hstring* key) { return places[DUK_HSTRING_GET_HASH(key) % places.size()]; }

  std::array<FailedLookUp, 512> places;
};

struct NamedHolders : std::vector<std::pair<Value, std::string>> {};

/// What `name_holder` has named, and the objects that are stored on the global object. Runs no getter.
NamedHolders list_holders(Realm& realm) {
  NamedHolders holders = realm.state<NamedHolders>();
  holders.emplace_back(realm.global(), kGlobalName);
  duk_hobject* global = object_of(realm.global());
  for (duk_uint32_t index = 0; index < DUK_HOBJECT_GET_ENEXT(global); ++index) {
    duk_hstring* key = DUK_HOBJECT_E_GET_KEY(nullptr, global, index);
    if (!key ||
        (DUK_HOBJECT_E_GET_FLAGS(nullptr, global, index) & (DUK_PROPDESC_FLAG_ACCESSOR | DUK_PROPDESC_FLAG_LAZY)))
      continue;
    const Value value = value_of(realm, DUK_HOBJECT_E_GET_VALUE_TVAL_PTR(nullptr, global, index));
    if (value.is_object()) holders.emplace_back(value, bytes_of(value_of(realm, key)));
  }
  return holders;
}

std::vector<std::string> names_of_look_up(Realm& realm, std::string_view key) {
  const Value interned = make_string(realm, key);
  const FailedLookUp failed = realm.state<FailedLookUps>().place_of(string_of(interned));
  if (failed.key != string_of(interned)) return {};
  std::vector<std::string> names;
  const auto add = [&](std::string_view holder, std::string_view link) {
    names.push_back(std::string(holder).append(link).append(key));
  };
  for (const auto& [holder, name] : list_holders(realm)) {
    const duk_hobject* prototype = object_of(read_slot(realm, holder, known_string(realm, DUK_STRIDX_PROTOTYPE)));
    if (object_of(holder) == failed.holder) add(name, ".");
    if (prototype && (prototype == failed.holder || prototype == failed.prototype)) add(name, ".prototype.");
  }
  for (const Interface* each = failed.interface; each; each = each->parent) add(each->name, ".prototype.");
  return names;
}

bool is_in_name(unsigned char c) { return std::isalnum(c) || c == '_' || c == '$' || c >= 0x80; }

/// `clipboard`, in `navigator.clipboard` and `navigator["clipboard"]`. Nothing for the result of a call.
std::string_view last_name_in(std::string_view expression) {
  expression = expression.substr(0, expression.find_last_not_of(" \t\r\n]'\"") + 1);
  return {std::find_if_not(expression.rbegin(), expression.rend(), is_in_name).base(), expression.end()};
}

/// `response.body`, if the last assignment to `stream` in `source` is `stream = response.body`.
std::string_view last_assigned_to(std::string_view variable, std::string_view source) {
  for (std::size_t at = source.size(); at > 0 && (at = source.rfind(variable, at - 1)) != std::string_view::npos;) {
    const std::size_t sign = source.find_first_not_of(' ', at + variable.size());
    if (sign == std::string_view::npos || (at > 0 && (is_in_name(source[at - 1]) || source[at - 1] == '.'))) continue;
    const std::string_view rest = source.substr(sign);
    if (rest.starts_with('=') && !rest.starts_with("==")) return rest.substr(0, rest.find_first_of(";,\n"));
  }
  return {};
}

}  // namespace

void name_holder(Realm& realm, const Value& holder, std::string name) {
  realm.state<NamedHolders>().emplace_back(holder, std::move(name));
}

std::vector<std::string> names_of_absent_property(Realm& realm, std::string_view message, std::string_view subject,
                                                  std::string_view source) {
  constexpr std::string_view kReferenceError = "ReferenceError: ";
  constexpr std::string_view kNotDefined = " is not defined";
  if (message.starts_with(kReferenceError) && message.ends_with(kNotDefined)) {
    message.remove_suffix(kNotDefined.size());
    return {std::string(kGlobalName).append(".").append(last_name_in(message))};
  }
  if (!message.starts_with("TypeError: ") || message.find("properties of null") != std::string_view::npos) return {};
  if (auto names = names_of_look_up(realm, last_name_in(subject)); !names.empty() || subject.empty()) return names;
  if (subject == last_name_in(subject)) {
    const std::string_view value =
        last_assigned_to(subject, {source.begin(), std::max(source.begin(), subject.begin())});
    if (auto names = names_of_look_up(realm, last_name_in(value)); !names.empty()) return names;
  }
  // A built-in function may have refused its first argument, as in `Array.from(input.files)`.
  const std::string_view after(subject.end(), std::max(subject.end(), source.end()));
  if (!after.starts_with('(') || message.find("undefined") == std::string_view::npos) return {};
  return names_of_look_up(realm, last_name_in(after.substr(0, after.find_first_of(",)"))));
}

void hooks::note_absent_property(duk_hthread* thread, const duk_tval* base, duk_hstring* key) {
  FailedLookUp failed{key};
  if (DUK_TVAL_IS_OBJECT(base)) {
    failed.holder = DUK_TVAL_GET_OBJECT(base);
    failed.prototype = failed.holder->prototype;
    if (failed.holder->cell) failed.interface = &static_cast<const Cell*>(failed.holder->cell)->interface();
  } else if (DUK_TVAL_IS_STRING(base)) {
    failed.prototype = thread->builtins[DUK_BIDX_STRING_PROTOTYPE];
  }
  realm_of(thread).state<FailedLookUps>().place_of(key) = failed;
}

}  // namespace taskwheel::js
