// The Web IDL types and patterns that the web's interfaces share, beyond those in engine/js/conversions.h.
// https://webidl.spec.whatwg.org/
#pragma once

#include <span>
#include <string>
#include <utility>

#include "engine/js/bindings.h"

namespace taskwheel::web {

/// A string in which lone surrogates have become U+FFFD.
struct UsvString : std::string {
  static UsvString from_js(js::Realm& realm, const js::Value& value);
};

/// A string with one byte for each character.
struct ByteString : std::string {
  static ByteString from_js(js::Realm& realm, const js::Value& value);
};

/// A copy of the bytes of an ArrayBuffer or a view of one.
struct BufferSource : std::string {
  static bool matches(const js::Value& value);
  static BufferSource from_js(js::Realm& realm, const js::Value& value);
};

js::Value bytes_to_array_buffer(js::Realm& realm, std::string_view bytes);
js::Value bytes_to_uint8_array(js::Realm& realm, std::string_view bytes);

js::Value make_frozen_array(js::Realm& realm, js::Arguments elements);

/// The position of `value` among `names`. Anything else is a TypeError that mentions `type`.
std::size_t to_enumeration(js::Realm& realm, const js::Value& value, std::string_view type,
                           std::span<const std::string_view> names);

/// Visits the pairs of a sequence of two-item sequences, or of a record.
void for_each_pair(js::Realm& realm, const js::Value& object,
                   FunctionRef<void(const js::Value& name, const js::Value& value)> visit);

/// A cell that scripts can iterate over as names and values.
/// https://webidl.spec.whatwg.org/#idl-iterable
class PairIterable : public js::Cell {
 public:
  /// The parent of each such interface. Its `define` calls `define_iteration`.
  static const js::Interface kInterface;
  using Pair = std::pair<js::Value, js::Value>;

  /// Adds `entries`, `keys`, `values`, `forEach` and the iterator.
  static void define_iteration(js::InterfaceBuilder& iterable);

  /// Nothing past the end.
  virtual std::optional<Pair> pair_at(std::size_t index) = 0;
};

/// Resolves `promise` with what `steps` give, or rejects it with what they throw.
void settle_with(js::Promise& promise, FunctionRef<js::Value()> steps);

/// Runs `steps`, turning what they throw into a rejected promise.
js::Value reject_on_exception(const js::Call& call, js::NativeSteps steps);

/// As ObjectBuilder::function and ObjectBuilder::method, for an operation that returns a promise and never throws.
template <auto F, typename Binding = js::detail::FunctionBinding<F>>
void define_promise_function(js::ObjectBuilder& object, const char* name) {
  const js::NativeSteps steps = [](const js::Call& call) { return reject_on_exception(call, &Binding::steps); };
  object.native(name, steps, Binding::kLength);
}
template <auto F>
void define_promise_method(js::ObjectBuilder& object, const char* name) {
  define_promise_function<F, js::detail::MethodBinding<F>>(object, name);
}

void expose_all(js::Realm& realm, std::initializer_list<const js::Interface*> interfaces);
/// Exposes an interface without state, and its one instance as the global `name`.
void define_singleton(js::ObjectBuilder& global, const char* name, const js::Interface& interface);

}  // namespace taskwheel::web
