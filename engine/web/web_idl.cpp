#include "engine/web/web_idl.h"

#include <algorithm>

#include "engine/js/builtins/typed_array.h"
#include "engine/js/errors.h"
#include "engine/js/iteration.h"
#include "engine/js/lazy.h"
#include "engine/js/objects.h"
#include "engine/js/promise.h"
#include "engine/js/text.h"

namespace taskwheel::web {
namespace {

std::span<const std::uint8_t> as_byte_span(std::string_view bytes) {
  return {reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()};
}

struct PairIterator final : js::Cell {
  static const js::Interface kInterface;
  enum class Kind : std::uint8_t { Entries, Keys, Values };

  PairIterator(PairIterable& iterable, Kind kind) : iterable(iterable), kind(kind) {}

  js::Value next() {
    const auto pair = iterable->pair_at(index);
    if (!pair) return js::make_iterator_result(realm(), {}, true);
    ++index;
    const auto& [name, value] = *pair;
    return js::make_iterator_result(realm(),
                                    kind == Kind::Entries ? js::make_array(realm(), {name, value})
                                    : kind == Kind::Keys  ? name
                                                          : value,
                                    false);
  }

  void trace(js::Tracer& tracer) const override { tracer(iterable); }

  js::Ref<PairIterable> iterable;
  Kind kind;
  std::size_t index = 0;
};

const js::Interface PairIterator::kInterface{
    "Iterator", &js::kIteratorInterface,
    [](js::InterfaceBuilder& iterator) { iterator.method<&PairIterator::next>("next"); },
    js::Interface::Style::Prototype};

template <PairIterator::Kind kKind>
js::Ref<PairIterator> iterate_pairs(PairIterable& iterable) {
  return iterable.realm().make<PairIterator>(iterable, kKind);
}

void call_for_each_pair(PairIterable& iterable, const js::Callback& callback, js::Arguments this_value) {
  for (std::size_t index = 0; const auto pair = iterable.pair_at(index); ++index)
    js::call(iterable.realm(), callback, this_value[0], {pair->second, pair->first, iterable.value()});
}

}  // namespace

UsvString UsvString::from_js(js::Realm& realm, const js::Value& value) {
  return {js::to_well_formed(js::to_string(realm, value))};
}

ByteString ByteString::from_js(js::Realm& realm, const js::Value& value) {
  auto bytes = js::to_latin1(js::to_string(realm, value));
  if (!bytes) js::throw_call_error(realm, js::describe(realm, value) + " has a character outside ISO-8859-1");
  return {std::move(*bytes)};
}

bool BufferSource::matches(const js::Value& value) {
  return js::is_array_buffer(value) || js::is_array_buffer_view(value);
}

BufferSource BufferSource::from_js(js::Realm& realm, const js::Value& value) {
  if (!matches(value))
    js::throw_call_error(realm, js::describe(realm, value) + " is not an ArrayBuffer or a view of one");
  const auto bytes = js::buffer_bytes(value);
  return {{bytes.begin(), bytes.end()}};
}

js::Value bytes_to_array_buffer(js::Realm& realm, std::string_view bytes) {
  return js::make_array_buffer(realm, as_byte_span(bytes));
}

js::Value bytes_to_uint8_array(js::Realm& realm, std::string_view bytes) {
  return js::make_uint8_array(realm, as_byte_span(bytes));
}

js::Value make_frozen_array(js::Realm& realm, js::Arguments elements) {
  js::Value array = js::make_array(realm, elements);
  for (const js::Value& key : js::own_property_keys(realm, array))
    js::define_own_property(realm, array, key, {.writable = false, .configurable = false});
  js::prevent_extensions(realm, array);
  return array;
}

std::size_t to_enumeration(js::Realm& realm, const js::Value& value, std::string_view type,
                           std::span<const std::string_view> names) {
  const std::string text = js::to_string(realm, value);
  const auto found = std::ranges::find(names, text);
  if (found == names.end()) js::throw_call_error(realm, "'" + text + "' is not a valid " + std::string(type));
  return found - names.begin();
}

void for_each_pair(js::Realm& realm, const js::Value& object,
                   FunctionRef<void(const js::Value&, const js::Value&)> visit) {
  if (!object.is_object()) js::throw_call_error(realm, js::describe(realm, object) + " is not a sequence or a record");
  const js::Value method = js::get_method(realm, object, js::symbols::kIterator);
  if (method.is_undefined()) {
    for (const js::Value& key : js::enumerable_own_keys(realm, object)) visit(key, js::get(realm, object, key));
    return;
  }
  js::for_each(realm, js::get_iterator_from_method(realm, object, method), [&](const js::Value& item) {
    const auto pair = js::from_js<std::vector<js::Value>>(realm, item);
    if (pair.size() != 2) js::throw_call_error(realm, "each pair must be exactly a name and a value");
    visit(pair[0], pair[1]);
  });
}

const js::Interface PairIterable::kInterface{"iterable", nullptr, nullptr, js::Interface::Style::Abstract};

void PairIterable::define_iteration(js::InterfaceBuilder& iterable) {
  using enum PairIterator::Kind;
  iterable.method<&iterate_pairs<Entries>>("entries")
      .method<&iterate_pairs<Keys>>("keys")
      .method<&iterate_pairs<Values>>("values")
      .method<&call_for_each_pair>("forEach")
      .property(js::symbols::kIterator, js::get(iterable.realm(), iterable.prototype(), "entries"));
}

void settle_with(js::Promise& promise, FunctionRef<js::Value()> steps) {
  const js::Completion completion = js::attempt(promise.realm(), [&] { return steps(); });
  completion.threw ? promise.reject(completion.value) : promise.resolve(completion.value);
}

js::Value reject_on_exception(const js::Call& call, js::NativeSteps steps) {
  const js::Completion completion = js::attempt(call.realm(), [&] { return steps(call); });
  if (!completion.threw) return completion.value;
  const auto promise = call.realm().make<js::Promise>();
  promise->reject(completion.value);
  return promise.value();
}

void expose_all(js::Realm& realm, std::initializer_list<const js::Interface*> interfaces) {
  for (const js::Interface* interface : interfaces) realm.expose(*interface);
}

void define_singleton(js::ObjectBuilder& global, const char* name, const js::Interface& interface) {
  global.realm().expose(interface);
  js::define_lazy_property(
      global.realm(), global.object(), name,
      [&interface](js::Realm& realm) { return realm.make_as<js::Cell>(interface).value(); }, js::kPlain);
}

}  // namespace taskwheel::web
