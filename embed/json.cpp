#include "embed/json.h"

#include <algorithm>
#include <cmath>

#include "engine/js/errors.h"
#include "engine/js/objects.h"
#include "engine/js/promise.h"
#include "engine/js/text.h"

namespace taskwheel::embed {
namespace {

namespace json = boost::json;

/// Boost.JSON copies and destroys by recursion.
constexpr std::size_t kDeepestNesting = 200;
/// A few shared or sparse arrays can stand for more values than there is memory for.
constexpr std::size_t kMostValues = 10'000'000;

json::value number_to_json(double number) {
  constexpr double kLargestExactInteger = 0x1p53;
  const bool is_integer = std::abs(number) <= kLargestExactInteger && std::trunc(number) == number &&
                          !(number == 0 && std::signbit(number));
  return is_integer ? json::value(static_cast<std::int64_t>(number)) : json::value(number);
}

class JsonCopier {
 public:
  explicit JsonCopier(js::Realm& realm) : realm_(realm) {}

  json::value copy(const js::Value& given) {
    if (++count_ > kMostValues) refuse("a value with more than ten million parts");
    const js::Value to_json = given.is_object() ? js::get(realm_, given, "toJSON") : js::Value();
    const js::Value value = js::is_callable(to_json) ? js::call(realm_, to_json, given) : given;
    if (value.is_nullish()) return nullptr;
    if (value.is_boolean()) return value.as_boolean();
    if (value.is_number()) return number_to_json(value.as_number());
    if (value.is_string()) return json::value(text_of(value));
    if (js::is_callable(value)) refuse("a function");
    if (value.is_symbol()) refuse("a symbol");
    if (js::as<js::Promise>(value)) refuse("a promise", "; await it, or ask for a std::future");
    if (std::ranges::count(outer_, value) > 0) refuse("a value that contains itself");
    if (outer_.size() == kDeepestNesting) refuse("a value nested more than 200 deep");

    outer_.push_back(value);
    json::value copied = js::is_array(realm_, value) ? copy_array(value) : copy_object(value);
    outer_.pop_back();
    return copied;
  }

 private:
  [[noreturn]] void refuse(const std::string& what, const char* advice = "") {
    js::throw_type_error(realm_, what + " cannot be passed to C++" + advice);
  }

  std::string text_of(const js::Value& string) { return js::to_well_formed(js::to_string(realm_, string)); }

  json::value copy_array(const js::Value& array) {
    json::array items;
    const std::uint32_t length = js::to_uint32(realm_, js::get(realm_, array, "length"));
    if (length > kMostValues) refuse("a value with more than ten million parts");
    for (std::uint32_t index = 0; index < length; ++index) items.push_back(copy(js::get(realm_, array, index)));
    return items;
  }

  json::value copy_object(const js::Value& object) {
    if (const js::Cell* cell = object.cell()) refuse(std::string("an object of the class ") + cell->interface().name);
    json::object members;
    for (const js::Value& key : js::enumerable_own_keys(realm_, object)) {
      const js::Value member = js::get(realm_, object, key);
      if (!member.is_undefined()) members.insert_or_assign(text_of(key), copy(member));
    }
    return members;
  }

  js::Realm& realm_;
  std::vector<js::Value> outer_;
  std::size_t count_ = 0;
};

}  // namespace

json::value to_json(js::Realm& realm, const js::Value& value) { return JsonCopier(realm).copy(value); }

js::Value from_json(js::Realm& realm, const json::value& value) {
  js::check_stack(realm);
  if (value.is_null()) return nullptr;
  if (value.is_bool()) return value.get_bool();
  if (value.is_number()) return value.to_number<double>();
  if (value.is_string()) return js::make_string(realm, value.get_string());
  if (value.is_array()) {
    std::vector<js::Value> items;
    for (const json::value& item : value.get_array()) items.push_back(from_json(realm, item));
    return js::make_array(realm, items);
  }
  js::Value object = js::make_object(realm);
  for (const auto& [key, member] : value.get_object())
    js::define_property(realm, object, std::string_view(key), from_json(realm, member));
  return object;
}

}  // namespace taskwheel::embed
