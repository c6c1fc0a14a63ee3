// Array, and the methods that typed arrays share with it. Duktape's know no species, no length past 2^32 and no
// `has` trap, and its sort is unstable.
// https://tc39.es/ecma262/#sec-array-objects
#include "engine/js/builtins/array.h"

#include <algorithm>
#include <cmath>

#include "engine/js/builtins/array_like.h"
#include "engine/js/builtins/installers.h"
#include "engine/js/builtins/typed_array.h"
#include "engine/js/iteration.h"

namespace taskwheel::js {
namespace {

/// The datum of %TypedArray%.prototype's methods.
constexpr const char* kTypedArrayDatum = "TypedArray";

/// https://tc39.es/ecma262/#sec-arrayspeciescreate
Value array_species_create(Realm& realm, const Value& original, Index length) {
  if (!is_array(realm, original)) return array_create(realm, length);
  Value constructor = get(realm, original, "constructor");
  if (constructor.is_object()) {
    constructor = get(realm, constructor, symbols::kSpecies);
    if (constructor.is_null()) constructor = {};
  }
  if (constructor.is_undefined() || constructor == intrinsic(realm, DUK_BIDX_ARRAY_CONSTRUCTOR)) {
    return array_create(realm, length);
  }
  if (!is_constructor(constructor)) throw_type_error(realm, "object.constructor[Symbol.species] is not a constructor");
  return construct(realm, constructor, {length});
}

/// The `this` of a method, with the length that it had on entry.
class ThisArray : public ArrayLike {
 public:
  explicit ThisArray(const Call& call)
      : ArrayLike(call.realm(), to_object(call.realm(), coercible_this(call))),
        is_typed(call.datum() != nullptr),
        length(is_typed ? validate_typed_array(realm(), object()) : length_of_array_like(realm(), object())) {}

  /// For each round of a method's loop. A typed array has no holes.
  [[nodiscard]] std::optional<Value> element(Index index) const {
    charge_page_time(realm(), loop::costs::kRound);
    return is_typed ? get(index) : find(index);
  }
  /// The same, for a method that takes a hole for undefined.
  [[nodiscard]] Value element_or_undefined(Index index) const {
    charge_page_time(realm(), loop::costs::kRound);
    return get(index);
  }

  [[nodiscard]] ArrayLike make_species(Index size) const {
    return {realm(), (is_typed ? typed_array_species_create : array_species_create)(realm(), object(), size)};
  }
  [[nodiscard]] ArrayLike make_same_type(Index size) const {
    return {realm(), is_typed ? typed_array_create_same_type(realm(), object(), size) : array_create(realm(), size)};
  }
  /// Stores into what one of those two made.
  void fill_in(const ArrayLike& made, Index index, const Value& value) const {
    is_typed ? made.set(index, value) : made.define(index, value);
  }

  [[nodiscard]] Index bound(const Value& argument, Index fallback) const {
    return to_relative_index(realm(), argument, length, fallback);
  }
  /// A value that is about to be stored, which a typed array converts once, up front.
  [[nodiscard]] Value storable(const Value& value) const { return is_typed ? to_number(realm(), value) : value; }

  // Converting an argument can run a script, which may detach a typed array's buffer.
  [[nodiscard]] bool has_been_detached() const { return is_typed && is_detached(object()); }
  void require_still_attached() const {
    if (is_typed) validate_typed_array(realm(), object());
  }

  const bool is_typed;
  const Index length;
};

Value call_back(Realm& realm, const Value& callback, const Value& this_value, Arguments arguments) {
  charge_page_time(realm, loop::costs::kCall);
  return js::call(realm, callback, this_value, arguments);
}

/// The `this` of a method that takes a callback and a `this` for it.
class VisitedArray : public ThisArray {
 public:
  explicit VisitedArray(const Call& call) : ThisArray(call), call_(call) { require_callable(realm(), call[0]); }

  Value visit(const Value& value, Index index) const {  // NOLINT(modernize-use-nodiscard)
    return call_back(realm(), call_[0], call_[1], {value, index, object()});
  }

 private:
  const Call& call_;
};

void require_safe_length(Realm& realm, Index length) {
  if (length > kMaxSafeInteger) throw_type_error(realm, "Invalid array length");
}

// Searching.

Value array_at(const Call& call) {
  const ThisArray array(call);
  const Index index = to_element_index(call.realm(), call[0], array.length);
  return index < 0 ? Value() : array.get(index);
}

Value array_includes(const Call& call) {
  const ThisArray array(call);
  if (array.length == 0) return false;
  for (Index index = array.bound(call[1], 0); index < array.length; ++index) {
    if (same_value_zero(array.element_or_undefined(index), call[0])) return true;
  }
  return false;
}

Value array_index_of(const Call& call) {
  const ThisArray array(call);
  if (array.length == 0) return -1;
  const Index from = array.bound(call[1], 0);
  if (array.has_been_detached()) return -1;
  for (Index index = from; index < array.length; ++index) {
    if (const auto value = array.element(index); value && *value == call[0]) return index;
  }
  return -1;
}

Value array_last_index_of(const Call& call) {
  const ThisArray array(call);
  if (array.length == 0) return -1;
  const auto last = static_cast<double>(array.length - 1);
  const double from = call.size() > 1 ? to_integer_or_infinity(call.realm(), call[1]) : last;
  if (array.has_been_detached()) return -1;
  for (auto index = static_cast<Index>(std::clamp(from < 0 ? last + 1 + from : from, -1.0, last)); index >= 0;
       --index) {
    if (const auto value = array.element(index); value && *value == call[0]) return index;
  }
  return -1;
}

enum class Direction : std::uint8_t { Ascending, Descending };

Index index_at_step(Direction direction, Index step, Index length) {
  return direction == Direction::Ascending ? step : length - 1 - step;
}

std::pair<Index, Value> find_via_predicate(const Call& call, Direction direction) {
  const VisitedArray array(call);
  for (Index step = 0; step < array.length; ++step) {
    const Index index = index_at_step(direction, step, array.length);
    Value value = array.element_or_undefined(index);
    if (to_boolean(array.visit(value, index))) return {index, std::move(value)};
  }
  return {-1, {}};
}

template <Direction kDirection>
Value array_find(const Call& call) {
  return find_via_predicate(call, kDirection).second;
}

template <Direction kDirection>
Value array_find_index(const Call& call) {
  return find_via_predicate(call, kDirection).first;
}

// Visiting.

bool callback_ever_gives(const Call& call, bool wanted) {
  const VisitedArray array(call);
  for (Index index = 0; index < array.length; ++index) {
    if (const auto value = array.element(index); value && to_boolean(array.visit(*value, index)) == wanted) return true;
  }
  return false;
}

Value array_every(const Call& call) { return !callback_ever_gives(call, false); }
Value array_some(const Call& call) { return callback_ever_gives(call, true); }

Value array_for_each(const Call& call) {
  const VisitedArray array(call);
  for (Index index = 0; index < array.length; ++index) {
    if (const auto value = array.element(index)) array.visit(*value, index);
  }
  return {};
}

Value array_map(const Call& call) {
  const VisitedArray array(call);
  const ArrayLike result = array.make_species(array.length);
  for (Index index = 0; index < array.length; ++index) {
    if (const auto value = array.element(index)) array.fill_in(result, index, array.visit(*value, index));
  }
  return result.object();
}

Value array_filter(const Call& call) {
  const VisitedArray array(call);
  // A typed array cannot grow, so it is made once the count is known.
  const ArrayLike kept = array.is_typed ? ArrayLike(call.realm(), make_array(call.realm())) : array.make_species(0);
  Index count = 0;
  for (Index index = 0; index < array.length; ++index) {
    if (const auto value = array.element(index); value && to_boolean(array.visit(*value, index))) {
      kept.define(count++, *value);
    }
  }
  if (!array.is_typed) return kept.object();
  const ArrayLike result = array.make_species(count);
  for (Index index = 0; index < count; ++index) result.set(index, kept.get(index));
  return result.object();
}

template <Direction kDirection>
Value array_reduce(const Call& call) {
  const VisitedArray array(call);
  std::optional<Value> total;
  if (call.size() > 1) total = call[1];
  for (Index step = 0; step < array.length; ++step) {
    const Index index = index_at_step(kDirection, step, array.length);
    if (const auto value = array.element(index)) {
      total = total ? call_back(call.realm(), call[0], {}, {*total, *value, index, array.object()}) : *value;
    }
  }
  if (!total) throw_type_error(call.realm(), "Reduce of empty array with no initial value");
  return *total;
}

template <IterationKind kKind>
Value array_iterate(const Call& call) {
  if (call.datum()) validate_typed_array(call.realm(), call.this_value());
  return make_array_iterator(call.realm(), to_object(call.realm(), coercible_this(call)), kKind);
}

// Text.

/// Deviation: as in every browser, an array that contains itself joins as empty there instead of overflowing.
class JoinInProgress {
 public:
  explicit JoinInProgress(const ArrayLike& array) : arrays_(array.realm().state<Stack>().arrays) {
    arrays_.push_back(array.object().header());
  }
  JoinInProgress(const JoinInProgress&) = delete;
  JoinInProgress& operator=(const JoinInProgress&) = delete;
  ~JoinInProgress() { arrays_.pop_back(); }

  [[nodiscard]] bool is_cycle() const { return std::count(arrays_.begin(), arrays_.end(), arrays_.back()) > 1; }

 private:
  struct Stack {
    std::vector<HeapHeader*> arrays;
  };

  std::vector<HeapHeader*>& arrays_;
};

Value join_elements(const ThisArray& array, std::string_view separator, FunctionRef<Value(const Value&)> convert) {
  const JoinInProgress join(array);
  StringBuilder text(array.realm());
  if (join.is_cycle()) return text.value();
  for (Index index = 0; index < array.length; ++index) {
    if (index > 0) text.append(separator);
    if (const Value value = array.element_or_undefined(index); !value.is_nullish()) {
      text.append(to_string_value(array.realm(), convert(value)));
    }
  }
  return text.value();
}

Value array_join(const Call& call) {
  const ThisArray array(call);
  const Value separator = call[0].is_undefined() ? Value() : to_string_value(call.realm(), call[0]);
  return join_elements(array, separator.is_string() ? bytes_of(separator) : ",",
                       [](const Value& value) { return value; });
}

Value array_to_locale_string(const Call& call) {
  return join_elements(ThisArray(call), ",",
                       [&](const Value& value) { return invoke(call.realm(), value, "toLocaleString", call); });
}

// Sorting.

struct SortItem {
  Value value;
  Value text;  ///< The default order's key, once it has been needed.
};

/// A stable merge sort. The standard library's sorts may run out of bounds when a script's order is inconsistent.
void merge_sort(std::vector<SortItem*>& items, FunctionRef<bool(SortItem&, SortItem&)> goes_before) {
  std::vector<SortItem*> merged(items.size());
  for (std::size_t width = 1; width < items.size(); width *= 2, items.swap(merged)) {
    for (std::size_t start = 0; start < items.size(); start += 2 * width) {
      const std::size_t middle = std::min(start + width, items.size());
      const std::size_t end = std::min(middle + width, items.size());
      for (std::size_t left = start, right = middle, out = start; out < end; ++out) {
        const bool take_right = left == middle || (right < end && goes_before(*items[right], *items[left]));
        merged[out] = items[take_right ? right++ : left++];
      }
    }
  }
}

/// NaN goes last, and -0 before 0.
bool number_goes_before(double a, double b) {
  return a < b || (std::isnan(b) && !std::isnan(a)) || (a == b && std::signbit(a) && !std::signbit(b));
}

/// https://tc39.es/ecma262/#sec-sortindexedproperties
std::vector<Value> sorted_elements(const ThisArray& array, const Value& comparator, bool skip_holes) {
  Realm& realm = array.realm();
  std::vector<SortItem> items;
  for (Index index = 0; index < array.length; ++index) {
    if (auto value = skip_holes ? array.element(index) : array.element_or_undefined(index))
      items.push_back({std::move(*value)});
  }
  std::vector<SortItem*> order;
  for (SortItem& item : items) {
    if (!item.value.is_undefined()) order.push_back(&item);
  }
  const auto text_of = [&](SortItem& item) {
    if (item.text.is_undefined()) item.text = to_string_value(realm, item.value);
    return bytes_of(item.text);  // CESU-8 sorts as UTF-16 does.
  };
  merge_sort(order, [&](SortItem& a, SortItem& b) {
    check_interrupt(realm);
    charge_page_time(realm, loop::costs::kCall);
    if (!comparator.is_undefined()) return to_number(realm, call(realm, comparator, {}, {a.value, b.value})) < 0;
    return array.is_typed ? number_goes_before(a.value.as_number(), b.value.as_number()) : text_of(a) < text_of(b);
  });
  std::vector<Value> sorted(items.size());
  std::transform(order.begin(), order.end(), sorted.begin(), [](SortItem* item) { return std::move(item->value); });
  return sorted;
}

Value array_sort(const Call& call) {
  if (!call[0].is_undefined()) require_callable(call.realm(), call[0]);
  const ThisArray array(call);
  Index index = 0;
  for (const Value& value : sorted_elements(array, call[0], true)) array.set(index++, value);
  for (; index < array.length; ++index) array.remove(index);
  return array.object();
}

Value array_to_sorted(const Call& call) {
  if (!call[0].is_undefined()) require_callable(call.realm(), call[0]);
  const ThisArray array(call);
  const ArrayLike result = array.make_same_type(array.length);
  Index index = 0;
  for (const Value& value : sorted_elements(array, call[0], false)) array.fill_in(result, index++, value);
  return result.object();
}

// Changing in place.

/// Copies elements and holes, beginning at the low or the high end.
void move_elements(const ArrayLike& array, Index from, Index to, Index count, Direction direction) {
  for (Index step = 0; step < count; ++step) {
    const Index offset = index_at_step(direction, step, count);
    array.copy(from + offset, to + offset);
  }
}

/// Replaces `removed` elements at `start` with `items`, and gives the new length.
Index replace_elements(const ThisArray& array, Index start, Index removed, Arguments items) {
  const auto added = static_cast<Index>(items.size());
  const Index length = array.length - removed + added;
  const Index tail = array.length - start - removed;
  if (start == 0 && added == 0 && array.drop_stored_head(removed, array.length)) return length;
  if (added != removed && tail > 0 && !array.slide_stored_tail(start + removed, start + added, tail)) {
    move_elements(array, start + removed, start + added, tail,
                  added < removed ? Direction::Ascending : Direction::Descending);
  }
  for (Index index = array.length; index > length; --index) array.remove(index - 1);
  for (const Value& item : items) array.set(start++, item);
  array.set_length(length);
  return length;
}

Value array_push(const Call& call) {
  const ThisArray array(call);
  require_safe_length(call.realm(), array.length + static_cast<Index>(call.size()));
  return replace_elements(array, array.length, 0, call);
}

Value array_pop(const Call& call) {
  const ThisArray array(call);
  const Index removed = std::min<Index>(array.length, 1);
  Value last = removed > 0 ? array.get(array.length - 1) : Value();
  replace_elements(array, array.length - removed, removed, {});
  return last;
}

Value array_shift(const Call& call) {
  const ThisArray array(call);
  Value first = array.length > 0 ? array.get(0) : Value();
  replace_elements(array, 0, std::min<Index>(array.length, 1), {});
  return first;
}

Value array_unshift(const Call& call) {
  const ThisArray array(call);
  require_safe_length(call.realm(), array.length + static_cast<Index>(call.size()));
  return replace_elements(array, 0, 0, call);
}

/// The arguments of `splice` and `toSpliced`.
struct Splice {
  Splice(const ThisArray& array, const Call& call)
      : start(array.bound(call[0], 0)),
        removed(call.size() == 1 ? array.length - start
                                 : to_clamped_integer(call.realm(), call[1], array.length - start)),
        items(call.from(2)),
        new_length(array.length - removed + static_cast<Index>(items.size())) {
    require_safe_length(call.realm(), new_length);
  }

  Index start;
  Index removed;
  Arguments items;
  Index new_length;
};

Value copy_to_species(const ThisArray& array, Index start, Index count) {
  const ArrayLike result = array.make_species(count);
  if (count > 0) array.require_still_attached();
  for (Index index = 0; index < count; ++index) {
    if (const auto value = array.element(start + index)) array.fill_in(result, index, *value);
  }
  if (!array.is_typed) result.set_length(count);
  return result.object();
}

Value array_splice(const Call& call) {
  const ThisArray array(call);
  const Splice splice(array, call);
  Value removed = copy_to_species(array, splice.start, splice.removed);
  replace_elements(array, splice.start, splice.removed, splice.items);
  return removed;
}

Value array_copy_within(const Call& call) {
  const ThisArray array(call);
  const Index to = array.bound(call[0], 0);
  const Index from = array.bound(call[1], 0);
  const Index count = std::min(array.bound(call[2], array.length) - from, array.length - to);
  if (count > 0) array.require_still_attached();
  move_elements(array, from, to, count, from < to && to < from + count ? Direction::Descending : Direction::Ascending);
  return array.object();
}

Value array_fill(const Call& call) {
  const ThisArray array(call);
  const Value value = array.storable(call[0]);
  Index index = array.bound(call[1], 0);
  const Index end = array.bound(call[2], array.length);
  array.require_still_attached();
  for (; index < end; ++index) {
    check_interrupt(call.realm());
    charge_page_time(call.realm(), loop::costs::kRound);
    array.set(index, value);
  }
  return array.object();
}

Value array_reverse(const Call& call) {
  const ThisArray array(call);
  for (Index low = 0, high = array.length - 1; low < high; ++low, --high) {
    const auto lower = array.element(low);
    const auto upper = array.element(high);
    if (!lower && !upper) continue;
    upper ? array.set(low, *upper) : array.remove(low);
    lower ? array.set(high, *lower) : array.remove(high);
  }
  return array.object();
}

// Making new arrays.

Value array_slice(const Call& call) {
  const ThisArray array(call);
  const Index start = array.bound(call[0], 0);
  return copy_to_species(array, start, std::max<Index>(array.bound(call[1], array.length) - start, 0));
}

Value generate_like(const ThisArray& array, Index length, FunctionRef<Value(Index)> element) {
  const ArrayLike result = array.make_same_type(length);
  for (Index index = 0; index < length; ++index) array.fill_in(result, index, element(index));
  return result.object();
}

Value array_to_reversed(const Call& call) {
  const ThisArray array(call);
  return generate_like(array, array.length, [&](Index index) { return array.get(array.length - 1 - index); });
}

Value array_with(const Call& call) {
  const ThisArray array(call);
  const Index replaced = to_element_index(call.realm(), call[0], array.length);
  const Value value = array.storable(call[1]);
  if (replaced < 0 || array.has_been_detached()) throw_range_error(call.realm(), "Invalid index");
  return generate_like(array, array.length, [&](Index index) { return index == replaced ? value : array.get(index); });
}

Value array_to_spliced(const Call& call) {
  const ThisArray array(call);
  const Splice splice(array, call);
  const auto added = static_cast<Index>(splice.items.size());
  return generate_like(array, splice.new_length, [&](Index index) {
    if (index < splice.start) return array.get(index);
    return index < splice.start + added ? splice.items[index - splice.start]
                                        : array.get(index - added + splice.removed);
  });
}

bool is_concat_spreadable(Realm& realm, const Value& value) {
  if (!value.is_object()) return false;
  const Value spreadable = get(realm, value, symbols::kIsConcatSpreadable);
  return spreadable.is_undefined() ? is_array(realm, value) : to_boolean(spreadable);
}

Value array_concat(const Call& call) {
  Realm& realm = call.realm();
  const Value self = to_object(realm, coercible_this(call));
  const ArrayLike result(realm, array_species_create(realm, self, 0));
  Index count = 0;
  const auto append = [&](const Value& item) {
    if (!is_concat_spreadable(realm, item)) return result.define(count++, item);
    const ArrayLike source(realm, item);
    const Index length = length_of_array_like(realm, item);
    require_safe_length(realm, count + length);
    for (Index index = 0; index < length; ++index, ++count) {
      if (const auto value = source.find(index)) result.define(count, *value);
    }
  };
  append(self);
  for (const Value& item : call) append(item);
  result.set_length(count);
  return result.object();
}

/// https://tc39.es/ecma262/#sec-flattenintoarray
void flatten_into(const ArrayLike& target, Index& count, const Value& value, double depth) {
  Realm& realm = target.realm();
  if (depth < 1 || !is_array(realm, value)) return target.define(count++, value);
  check_stack(realm);
  const ArrayLike source(realm, value);
  for (Index index = 0, length = length_of_array_like(realm, value); index < length; ++index) {
    if (const auto element = source.find(index)) flatten_into(target, count, *element, depth - 1);
  }
}

Value flatten_elements(const ThisArray& array, double depth, FunctionRef<Value(const Value&, Index)> map) {
  const ArrayLike result = array.make_species(0);
  Index count = 0;
  for (Index index = 0; index < array.length; ++index) {
    if (const auto value = array.find(index)) flatten_into(result, count, map(*value, index), depth);
  }
  return result.object();
}

Value array_flat(const Call& call) {
  const ThisArray array(call);
  return flatten_elements(array, call[0].is_undefined() ? 1 : to_integer_or_infinity(call.realm(), call[0]),
                          [](const Value& value, Index) { return value; });
}

Value array_flat_map(const Call& call) {
  const VisitedArray array(call);
  return flatten_elements(array, 1, [&](const Value& value, Index index) { return array.visit(value, index); });
}

/// What `Array.from` or `Array.of` fills, given at most a length.
ArrayLike construct_from_this(const Call& call, Arguments length) {
  Realm& realm = call.realm();
  if (is_constructor(call.this_value())) return {realm, construct(realm, call.this_value(), length)};
  return {realm, array_create(realm, to_length(realm, length[0]))};
}

Value array_from(const Call& call) {
  Realm& realm = call.realm();
  if (!call[1].is_undefined()) require_callable(realm, call[1]);
  if (call[0].is_nullish()) throw_type_error(realm, describe(realm, call[0]) + " is not iterable");
  Index count = 0;
  const auto append = [&](const ArrayLike& result, const Value& value) {
    charge_page_time(realm, loop::costs::kRound);
    result.define(count, call[1].is_undefined() ? value : call_back(realm, call[1], call[2], {value, count}));
    ++count;
  };
  if (const Value method = get_method(realm, call[0], symbols::kIterator); !method.is_undefined()) {
    const ArrayLike result = construct_from_this(call, {});
    for_each(realm, get_iterator_from_method(realm, call[0], method),
             [&](const Value& value) { append(result, value); });
    result.set_length(count);
    return result.object();
  }
  const ArrayLike source(realm, to_object(realm, call[0]));
  const Index length = length_of_array_like(realm, source.object());
  const ArrayLike result = construct_from_this(call, {length});
  while (count < length) append(result, source.get(count));
  result.set_length(length);
  return result.object();
}

Value array_of(const Call& call) {
  const ArrayLike result = construct_from_this(call, {call.size()});
  Index count = 0;
  for (const Value& item : call) result.define(count++, item);
  result.set_length(count);
  return result.object();
}

Value array_is_array(const Call& call) { return is_array(call.realm(), call[0]); }

Value make_array_unscopables(Realm& realm) {
  Value names = make_object(realm, nullptr);
  for (const char* name : {"at", "copyWithin", "entries", "fill", "find", "findIndex", "findLast", "findLastIndex",
                           "flat", "flatMap", "includes", "keys", "toReversed", "toSorted", "toSpliced", "values"}) {
    define_property(realm, names, name, true);
  }
  return names;
}

}  // namespace

void define_shared_array_methods(ObjectBuilder& prototype, ArrayFamily family) {
  const char* datum = family == ArrayFamily::TypedArray ? kTypedArrayDatum : nullptr;
  prototype.native("at", &array_at, 1, datum)
      .native("copyWithin", &array_copy_within, 2, datum)
      .native("entries", &array_iterate<IterationKind::Entries>, 0, datum)
      .native("every", &array_every, 1, datum)
      .native("fill", &array_fill, 1, datum)
      .native("filter", &array_filter, 1, datum)
      .native("find", &array_find<Direction::Ascending>, 1, datum)
      .native("findIndex", &array_find_index<Direction::Ascending>, 1, datum)
      .native("findLast", &array_find<Direction::Descending>, 1, datum)
      .native("findLastIndex", &array_find_index<Direction::Descending>, 1, datum)
      .native("forEach", &array_for_each, 1, datum)
      .native("includes", &array_includes, 1, datum)
      .native("indexOf", &array_index_of, 1, datum)
      .native("join", &array_join, 1, datum)
      .native("keys", &array_iterate<IterationKind::Keys>, 0, datum)
      .native("lastIndexOf", &array_last_index_of, 1, datum)
      .native("map", &array_map, 1, datum)
      .native("reduce", &array_reduce<Direction::Ascending>, 1, datum)
      .native("reduceRight", &array_reduce<Direction::Descending>, 1, datum)
      .native("reverse", &array_reverse, 0, datum)
      .native("slice", &array_slice, 2, datum)
      .native("some", &array_some, 1, datum)
      .native("sort", &array_sort, 1, datum)
      .native("toLocaleString", &array_to_locale_string, 0, datum)
      .native("toReversed", &array_to_reversed, 0, datum)
      .native("toSorted", &array_to_sorted, 1, datum)
      .native("with", &array_with, 2, datum);
  if (datum) prototype.native("values", &array_iterate<IterationKind::Values>, 0, datum);
}

void install_array(Realm& realm) {
  ObjectBuilder statics = extend_intrinsic(realm, DUK_BIDX_ARRAY_CONSTRUCTOR);
  statics.native("from", &array_from, 1).native("isArray", &array_is_array, 1).native("of", &array_of, 0);
  define_species(realm, statics.object());

  ObjectBuilder prototype = extend_intrinsic(realm, DUK_BIDX_ARRAY_PROTOTYPE);
  define_shared_array_methods(prototype, ArrayFamily::Array);
  prototype.native("concat", &array_concat, 1)
      .native("flat", &array_flat, 0)
      .native("flatMap", &array_flat_map, 1)
      .native("pop", &array_pop, 0)
      .native("push", &array_push, 1)
      .native("shift", &array_shift, 0)
      .native("splice", &array_splice, 2)
      .native("toSpliced", &array_to_spliced, 2)
      .native("unshift", &array_unshift, 1);
  define_lazy_property(realm, prototype.object(), "values", &array_values_function);
  define_indexed_iterator(prototype);
  define_lazy_property(realm, prototype.object(), symbols::kUnscopables, &make_array_unscopables, kConfigurable);
}

}  // namespace taskwheel::js
