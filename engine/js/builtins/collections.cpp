#include "engine/js/builtins/collections.h"

#include "engine/js/builtins/array.h"
#include "engine/js/builtins/array_like.h"
#include "engine/js/builtins/installers.h"
#include "engine/js/collector.h"
#include "engine/js/iteration.h"
#include "engine/loop/event_loop.h"

namespace taskwheel::js {
namespace {

template <typename T>
constexpr bool kHasValues = std::is_same_v<T, Map> || std::is_same_v<T, WeakMap>;

const Value& require_weak_key(Realm& realm, const Value& key) {
  if (!can_be_held_weakly(key)) throw_type_error(realm, "Invalid value used as a weak key: " + describe(realm, key));
  return key;
}

void fill_collection(Realm& realm, const Value& collection, const Value& iterable, bool has_values) {
  if (iterable.is_nullish()) return;
  const Value adder = get(realm, collection, has_values ? "set" : "add");
  require_callable(realm, adder);
  if (has_values) {
    for_each_entry(realm, iterable, [&](const Value& key, const Value& value) {
      call(realm, adder, collection, {key, value});
    });
  } else {
    for_each(realm, iterable, [&](const Value& member) { call(realm, adder, collection, {member}); });
  }
}

template <typename T>
Value construct_collection(const Call& call) {
  Value collection = make_instance_for<T>(call).value();
  fill_collection(call.realm(), collection, call[0], kHasValues<T>);
  return collection;
}

template <typename T>
Value collection_insert(const Call& call) {
  ValueTable& table = this_cell<T>(call).table;
  if (std::is_base_of_v<WeakCollection, T>) require_weak_key(call.realm(), call[0]);
  table.set(call[0], kHasValues<T> ? call[1] : kUndefined);
  return call.this_value();
}

template <typename T>
Value collection_get(const Call& call) {
  const Value* value = this_cell<T>(call).table.find(call[0]);
  return value ? *value : Value();
}

template <typename T>
void define_collection(InterfaceBuilder& builder) {
  builder.constructor<&construct_collection<T>>();
  builder
      .native(
          "has", [](const Call& call) -> Value { return this_cell<T>(call).table.find(call[0]) != nullptr; }, 1)
      .native(
          "delete", [](const Call& call) -> Value { return this_cell<T>(call).table.erase(call[0]); }, 1);
  if constexpr (kHasValues<T>) {
    builder.native("get", &collection_get<T>, 1).native("set", &collection_insert<T>, 2);
  } else {
    builder.native("add", &collection_insert<T>, 1);
  }
}

template <typename T>
struct IteratorOf final : CollectionIterator {
  static const Interface kInterface;

  IteratorOf(T& collection, IterationKind kind) : CollectionIterator(collection, kind, kHasValues<T>) {}

  Value next() {
    if (const auto item = item_after(cursor_)) return make_iterator_result(realm(), *item, false);
    collection_ = nullptr;
    return make_iterator_result(realm(), {}, true);
  }
};

template <typename T>
const Interface IteratorOf<T>::kInterface{
    kHasValues<T> ? "Map Iterator" : "Set Iterator", &kIteratorInterface,
    [](InterfaceBuilder& iterator) { iterator.method<&IteratorOf::next>("next"); }, Interface::Style::Prototype};

template <typename T, IterationKind kKind>
Value collection_iterate(const Call& call) {
  return call.realm().make<IteratorOf<T>>(this_cell<T>(call), kKind).value();
}

template <typename T>
Value collection_for_each(const Call& call) {
  const ValueTable& table = this_cell<T>(call).table;
  require_callable(call.realm(), call[0]);
  for (ValueTable::Cursor cursor; const auto* entry = table.next(cursor);) {
    js::call(call.realm(), call[0], call[1],
             {kHasValues<T> ? entry->value : entry->key, entry->key, call.this_value()});
  }
  return {};
}

template <typename T>
Value collection_clear(const Call& call) {
  this_cell<T>(call).table.clear();
  return {};
}

template <typename T>
void define_iterable_collection(InterfaceBuilder& builder) {
  Realm& realm = builder.realm();
  define_collection<T>(builder);
  define_species(realm, builder.constructor_object());
  builder.native("clear", &collection_clear<T>, 0)
      .native("entries", &collection_iterate<T, IterationKind::Entries>, 0)
      .native("forEach", &collection_for_each<T>, 1)
      .native("values", &collection_iterate<T, IterationKind::Values>, 0)
      .accessor(
          "size", [](const Call& call) -> Value { return this_cell<T>(call).table.size(); }, nullptr)
      .property(symbols::kIterator, get(realm, builder.prototype(), kHasValues<T> ? "entries" : "values"));
}

Value map_group_by(const Call& call) {
  Realm& realm = call.realm();
  require_callable(realm, call[1]);
  const Ref<Map> groups = realm.make<Map>();
  group_by(realm, call[0], groups->table, [&](const Value& item, double index) {
    return js::call(realm, call[1], {}, {item, index});
  });
  return groups.value();
}

void define_map(InterfaceBuilder& map) {
  define_iterable_collection<Map>(map);
  map.native("keys", &collection_iterate<Map, IterationKind::Keys>, 0);
  map.statics().native("groupBy", &map_group_by, 2);
}

void define_set(InterfaceBuilder& set) {
  define_iterable_collection<Set>(set);
  set.property("keys", get(set.realm(), set.prototype(), "values"));
}

/// https://tc39.es/ecma262/#sec-weak-ref-objects
class WeakRef final : public Cell {
 public:
  static const Interface kInterface;

  explicit WeakRef(Value target) : target_(std::move(target)) {}

  static Value construct(const Call& call) {
    const Ref<WeakRef> reference = make_instance_for<WeakRef>(call, require_weak_key(call.realm(), call[0]));
    reference->deref();
    return reference.value();
  }

  /// A target that script has seen lives until the microtask checkpoint ends.
  Value deref() {
    if (!std::exchange(is_kept_, true)) {
      realm().loop().at_end_of_checkpoint([self = Ref(*this)] { self->is_kept_ = false; });
    }
    return target_;
  }

  void trace(Tracer& tracer) const override { is_kept_ ? tracer(target_) : tracer.ephemeron(target_, {}); }
  void forget_dead_keys() override {
    if (is_dying(target_)) target_ = {};
  }

 private:
  Value target_;
  bool is_kept_ = false;
};

const Interface WeakRef::kInterface{
    "WeakRef", nullptr,
    [](InterfaceBuilder& reference) { reference.constructor<&WeakRef::construct>(1).method<&WeakRef::deref>("deref"); },
    Interface::Style::BuiltIn};

/// The standard lets a host never call the clean-up callback, and a run must not depend on when memory is
/// collected. So only the tokens are kept, for `unregister` to answer from.
/// https://tc39.es/ecma262/#sec-finalization-registry-objects
struct FinalizationRegistry final : WeakCollection {
  static const Interface kInterface;

  static Value construct(const Call& call) {
    require_callable(call.realm(), call[0]);
    return make_instance_for<FinalizationRegistry>(call).value();
  }

  void register_target(const Value& target, const Value& held, const Value& token) {
    if (require_weak_key(realm(), target) == held) throw_type_error(realm(), "The target cannot be the held value");
    if (!token.is_undefined()) table.set(require_weak_key(realm(), token), {});
  }

  bool unregister(const Value& token) { return table.erase(require_weak_key(realm(), token)); }
};

const Interface FinalizationRegistry::kInterface{"FinalizationRegistry", nullptr,
                                                 [](InterfaceBuilder& registry) {
                                                   registry.constructor<&FinalizationRegistry::construct>(1)
                                                       .method<&FinalizationRegistry::register_target>("register", 2)
                                                       .method<&FinalizationRegistry::unregister>("unregister");
                                                 },
                                                 Interface::Style::BuiltIn};

}  // namespace

const Interface Map::kInterface{"Map", nullptr, &define_map, Interface::Style::BuiltIn};
const Interface Set::kInterface{"Set", nullptr, &define_set, Interface::Style::BuiltIn};
const Interface WeakMap::kInterface{"WeakMap", nullptr, &define_collection<WeakMap>, Interface::Style::BuiltIn};
const Interface WeakSet::kInterface{"WeakSet", nullptr, &define_collection<WeakSet>, Interface::Style::BuiltIn};

void Collection::trace(Tracer& tracer) const {
  for (ValueTable::Cursor cursor; const auto* entry = table.next(cursor);) tracer(entry->key, entry->value);
}

void WeakCollection::trace(Tracer& tracer) const {
  for (ValueTable::Cursor cursor; const auto* entry = table.next(cursor);) tracer.ephemeron(entry->key, entry->value);
}

void WeakCollection::forget_dead_keys() {
  table.erase_if([](const Value& key) { return is_dying(key); });
}

std::optional<Value> CollectionIterator::item_after(ValueTable::Cursor& cursor) const {
  const ValueTable::Entry* entry = collection_ ? collection_->table.next(cursor) : nullptr;
  if (!entry) return std::nullopt;
  if (kind_ == IterationKind::Keys) return entry->key;
  const Value& value = has_values_ ? entry->value : entry->key;
  return kind_ == IterationKind::Values ? value : make_array(realm(), {entry->key, value});
}

std::vector<Value> CollectionIterator::remaining_items() const {
  std::vector<Value> items;
  for (ValueTable::Cursor cursor = cursor_; auto item = item_after(cursor);) items.push_back(std::move(*item));
  return items;
}

void for_each_entry(Realm& realm, const Value& iterable, FunctionRef<void(const Value&, const Value&)> visit) {
  for_each(realm, iterable, [&](const Value& entry) {
    if (!entry.is_object()) {
      throw_type_error(realm, "Iterator value " + describe(realm, entry) + " is not an entry object");
    }
    const Value key = get(realm, entry, 0);
    visit(key, get(realm, entry, 1));
  });
}

void group_by(Realm& realm, const Value& items, ValueTable& groups, FunctionRef<Value(const Value&, double)> key_of) {
  double index = 0;
  for_each(realm, items, [&](const Value& item) {
    const Value key = key_of(item, index++);
    if (const Value* group = groups.find(key)) {
      ArrayLike(realm, *group).define(length_of_array_like(realm, *group), item);
    } else {
      groups.set(key, make_array(realm, {item}));
    }
  });
}

bool can_be_held_weakly(const Value& value) {
  constexpr char kRegisteredSymbolMark = '\x80';
  return value.is_object() || (value.is_symbol() && bytes_of(value).front() != kRegisteredSymbolMark);
}

void install_collections(Realm& realm) {
  for (const Interface* interface : {&Map::kInterface, &Set::kInterface, &WeakMap::kInterface, &WeakSet::kInterface,
                                     &WeakRef::kInterface, &FinalizationRegistry::kInterface}) {
    realm.expose(*interface);
  }
}

}  // namespace taskwheel::js
