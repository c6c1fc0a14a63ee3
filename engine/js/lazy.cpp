// A lazy entry has DUK_PROPDESC_FLAG_LAZY and points to a Recipe: see duktape/patches/lazy_properties.cmake.
#include "engine/js/lazy.h"

#include <deque>

#include "engine/js/errors.h"
#include "engine/js/stack.h"

namespace taskwheel::js {
namespace {

struct Recipe {
  enum class Kind : std::uint8_t { Data, Method, Accessor };

  Kind kind;
  NativeSteps steps = nullptr;
  NativeSteps setter = nullptr;
  FunctionOptions options;
  std::function<Value(Realm&)> make;
};

struct Recipes {
  /// Recipes last as long as the realm, so past this many, properties are made at once.
  static constexpr std::size_t kLimit = 16384;

  std::deque<Recipe> all;
  /// Making a value may drop the last reference to its holder, to which Duktape still has a bare pointer.
  std::vector<Value> holders;
};

/// The value, or else the getter and the setter.
std::pair<Value, Value> follow(Realm& realm, const Recipe& recipe, const Value& key) {
  if (recipe.kind == Recipe::Kind::Data) return {recipe.make(realm), {}};
  const std::string name = function_name_for(realm, key);
  if (recipe.kind == Recipe::Kind::Method) return {make_function(realm, name, recipe.steps, recipe.options), {}};
  return {make_function(realm, "get " + name, recipe.steps, {.datum = recipe.options.datum}),
          recipe.setter ? make_function(realm, "set " + name, recipe.setter, recipe.options) : Value()};
}

void define_from_recipe(Realm& realm, const Value& object, Key name, Recipe recipe, unsigned attributes) {
  const Value key = name.value(realm);
  auto& recipes = realm.state<Recipes>().all;
  if (recipes.size() < Recipes::kLimit && key.type() >= Value::Type::String) {
    duk_tval payload;
    DUK_TVAL_SET_POINTER(&payload, &recipes.emplace_back(std::move(recipe)));
    duk_define_lazy_entry(realm.thread(), object_of(object), string_of(key), &payload, attributes);
    return;
  }
  const auto [first, setter] = follow(realm, recipe, key);
  if (recipe.kind == Recipe::Kind::Accessor) {
    define_accessor(realm, object, key, first, setter, attributes);
  } else {
    define_property(realm, object, key, first, attributes);
  }
}

/// One of Duktape's own functions, from the fields that the patch packed.
Value make_duktape_function(Realm& realm, std::int64_t packed, const Value& name) {
  const auto field = [&](unsigned shift) { return static_cast<std::uint8_t>(packed >> shift); };
  duk_push_c_function_builtin_noconstruct(realm.thread(), duk_bi_native_functions[field(0)],
                                          static_cast<std::int8_t>(field(8)));
  duk_set_magic(realm.thread(), -1, static_cast<std::int16_t>(packed >> 24U));
  Value function = pop(realm);
  define_property(realm, function, "length", field(16), kConfigurable);
  define_property(realm, function, "name", make_string(realm, function_name_for(realm, name)), kConfigurable);
  return function;
}

Value make_prototype_for(Realm& realm, const Value& function) {
  Value prototype = make_object(realm);
  define_property(realm, prototype, "constructor", function, kHidden);
  return prototype;
}

}  // namespace

void define_lazy_prototype(Realm& realm, const Value& function) {
  duk_tval payload = borrow(kUndefined);
  duk_define_lazy_entry(realm.thread(), object_of(function), DUK_HTHREAD_STRING_PROTOTYPE(realm.thread()), &payload,
                        kWritable);
}

std::string function_name_for(Realm& realm, const Value& key) {
  if (!key.is_symbol()) return to_string(realm, key);
  const std::string_view prefix = "Symbol(";
  const std::string text = describe(realm, key);
  const std::string description = text.substr(prefix.size(), text.size() - prefix.size() - 1);
  return description.empty() ? "" : '[' + description + ']';
}

void define_lazy_property(Realm& realm, const Value& object, Key key, std::function<Value(Realm&)> make,
                          unsigned attributes) {
  define_from_recipe(realm, object, key, {.kind = Recipe::Kind::Data, .make = std::move(make)}, attributes);
}

void define_lazy_method(Realm& realm, const Value& object, Key key, NativeSteps steps, FunctionOptions options,
                        unsigned attributes) {
  define_from_recipe(realm, object, key, {Recipe::Kind::Method, steps, nullptr, options}, attributes);
}

void define_lazy_accessor(Realm& realm, const Value& object, Key key, NativeSteps getter, NativeSteps setter,
                          FunctionOptions options, unsigned attributes) {
  define_from_recipe(realm, object, key, {Recipe::Kind::Accessor, getter, setter, options}, attributes & ~kWritable);
}

void hooks::materialize_entry(duk_hthread* thr, duk_hobject* object, duk_hstring* key, duk_tval payload) {
  constexpr duk_idx_t kWorkingSpace = 32;
  duk_native_stack_check(thr);
  duk_require_stack(thr, kWorkingSpace);
  Realm& realm = realm_of(thr);
  const Value holder = value_of(realm, object);
  const Value name = value_of(realm, key);
  const auto* recipe = DUK_TVAL_IS_POINTER(&payload) ? static_cast<Recipe*>(DUK_TVAL_GET_POINTER(&payload)) : nullptr;
  if (recipe && recipe->kind == Recipe::Kind::Data) realm.state<Recipes>().holders.push_back(holder);
  const auto [first, setter] = recipe
                                   ? follow(realm, *recipe, name)
                                   : std::pair(DUK_TVAL_IS_UNDEFINED(&payload)
                                                   ? make_prototype_for(realm, holder)
                                                   : make_duktape_function(realm, DUK_TVAL_GET_FASTINT(&payload), name),
                                               Value());

  // Making the value may have moved or replaced the entry.
  duk_int_t index = 0;
  duk_int_t hash_index = 0;
  if (!duk_hobject_find_entry(thr->heap, object, key, &index, &hash_index)) return;
  duk_uint8_t& flags = *DUK_HOBJECT_E_GET_FLAGS_PTR(thr->heap, object, index);
  if (!(flags & DUK_PROPDESC_FLAG_LAZY)) return;
  flags &= ~DUK_PROPDESC_FLAG_LAZY;
  duk_propvalue& slot = *DUK_HOBJECT_E_GET_VALUE_PTR(thr->heap, object, index);
  if (recipe && recipe->kind == Recipe::Kind::Accessor) {
    flags |= DUK_PROPDESC_FLAG_ACCESSOR;
    slot.a = {object_of(first), object_of(setter)};
    DUK_HOBJECT_INCREF_ALLOWNULL(thr, slot.a.get);
    DUK_HOBJECT_INCREF_ALLOWNULL(thr, slot.a.set);
  } else {
    slot.v = borrow(first);
    DUK_TVAL_INCREF(thr, &slot.v);
  }
}

}  // namespace taskwheel::js
