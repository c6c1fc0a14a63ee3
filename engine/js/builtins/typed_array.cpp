// Duktape's buffer objects hold the elements, since its interpreter indexes them directly. The constructors and
// prototypes are ours, made on first use: Duktape's lack most methods and lead to its private buffer type.
// https://tc39.es/ecma262/#sec-typedarray-objects
#include "engine/js/builtins/typed_array.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

#include "engine/js/builtins/array_like.h"
#include "engine/js/builtins/installers.h"
#include "engine/js/iteration.h"

namespace taskwheel::js {
namespace {

struct ElementType {
  const char* array_name;
  const char* getter_name;  ///< On DataView.prototype, as is the setter.
  const char* setter_name;
  std::uint8_t duktape_type;
  std::uint8_t shift;

  [[nodiscard]] Index size() const { return Index{1} << shift; }
};

/// In the order of Duktape's class numbers.
constexpr std::array<ElementType, 9> kElementTypes{{
    {"Int8Array", "getInt8", "setInt8", DUK_HBUFOBJ_ELEM_INT8, 0},
    {"Uint8Array", "getUint8", "setUint8", DUK_HBUFOBJ_ELEM_UINT8, 0},
    {"Uint8ClampedArray", nullptr, nullptr, DUK_HBUFOBJ_ELEM_UINT8CLAMPED, 0},
    {"Int16Array", "getInt16", "setInt16", DUK_HBUFOBJ_ELEM_INT16, 1},
    {"Uint16Array", "getUint16", "setUint16", DUK_HBUFOBJ_ELEM_UINT16, 1},
    {"Int32Array", "getInt32", "setInt32", DUK_HBUFOBJ_ELEM_INT32, 2},
    {"Uint32Array", "getUint32", "setUint32", DUK_HBUFOBJ_ELEM_UINT32, 2},
    {"Float32Array", "getFloat32", "setFloat32", DUK_HBUFOBJ_ELEM_FLOAT32, 2},
    {"Float64Array", "getFloat64", "setFloat64", DUK_HBUFOBJ_ELEM_FLOAT64, 3},
}};

/// The type whose array is called `name`.
const ElementType& element_type_named(std::string_view name) {
  return *std::ranges::find(kElementTypes, name,
                            [](const ElementType& type) { return std::string_view(type.array_name); });
}

const ElementType& element_type_of(const Value& array) {
  return kElementTypes[class_of(array) - DUK_HOBJECT_CLASS_INT8ARRAY];
}

duk_hbufobj& buffer_object(const Value& value) { return *reinterpret_cast<duk_hbufobj*>(object_of(value)); }

bool is_data_view(const Value& value) { return class_of(value) == DUK_HOBJECT_CLASS_DATAVIEW; }

void define_array_buffer(InterfaceBuilder& builder);
void define_data_view(InterfaceBuilder& builder);
void define_typed_array_base(InterfaceBuilder& builder);
void define_typed_array(InterfaceBuilder& builder, const ElementType& type);

const Interface kArrayBufferInterface{"ArrayBuffer", nullptr, &define_array_buffer, Interface::Style::BuiltIn};
const Interface kDataViewInterface{"DataView", nullptr, &define_data_view, Interface::Style::BuiltIn};
const Interface kTypedArrayInterface{"TypedArray", nullptr, &define_typed_array_base, Interface::Style::BuiltIn};

template <std::size_t... kIndices>
constexpr auto make_array_interfaces(std::index_sequence<kIndices...>) {
  return std::array{Interface{kElementTypes[kIndices].array_name, &kTypedArrayInterface,
                              [](InterfaceBuilder& builder) { define_typed_array(builder, kElementTypes[kIndices]); },
                              Interface::Style::BuiltIn}...};
}

constexpr auto kArrayInterfaces = make_array_interfaces(std::make_index_sequence<kElementTypes.size()>());

const Interface& interface_for(const ElementType& type) { return kArrayInterfaces[&type - kElementTypes.data()]; }

Value make_buffer_object(Realm& realm, unsigned class_number, const Interface& interface, duk_hbuffer* bytes,
                         Index offset, Index length) {
  const Value& prototype = realm.prototype_of(interface);
  duk_hbufobj* object = duk_push_bufobj_raw(
      realm.thread(), DUK_HOBJECT_FLAG_EXTENSIBLE | DUK_HOBJECT_FLAG_BUFOBJ | DUK_HOBJECT_CLASS_AS_FLAGS(class_number),
      DUK_BIDX_OBJECT_PROTOTYPE);
  object->buf = bytes;
  DUK_HBUFFER_INCREF(realm.thread(), bytes);
  object->offset = offset;
  object->length = length;
  Value value = pop(realm);
  set_prototype_slot(realm, value, prototype);
  return value;
}

Value allocate_array_buffer(Realm& realm, Index length) {
  if (length > Index{DUK_HBUFFER_MAX_BYTELEN}) throw_range_error(realm, "Array buffer allocation failed");
  duk_push_dynamic_buffer(realm.thread(), length);
  Value buffer = make_buffer_object(realm, DUK_HOBJECT_CLASS_ARRAYBUFFER, kArrayBufferInterface,
                                    duk_known_hbuffer(realm.thread(), -1), 0, length);
  duk_pop(realm.thread());
  return buffer;
}

/// A DataView if `type` is null.
Value make_view_of(Realm& realm, const ElementType* type, const Value& buffer, Index offset, Index byte_length) {
  Value view = make_buffer_object(
      realm, type ? DUK_HOBJECT_CLASS_INT8ARRAY + (type - kElementTypes.data()) : DUK_HOBJECT_CLASS_DATAVIEW,
      type ? interface_for(*type) : kDataViewInterface, buffer_object(buffer).buf, offset, byte_length);
  duk_hbufobj& object = buffer_object(view);
  object.buf_prop = object_of(buffer);
  DUK_HOBJECT_INCREF(realm.thread(), object.buf_prop);
  if (type) {
    object.shift = type->shift;
    object.elem_type = type->duktape_type;
    object.is_typedarray = 1;
  }
  return view;
}

Value allocate_typed_array(Realm& realm, const ElementType& type, Index length) {
  const Index byte_length = length * type.size();
  return make_view_of(realm, &type, allocate_array_buffer(realm, byte_length), 0, byte_length);
}

Index byte_length_of(const Value& value) { return static_cast<Index>(buffer_bytes(value).size()); }
Index element_count(const Value& array) { return byte_length_of(array) >> buffer_object(array).shift; }

void require_attached(Realm& realm, const Value& value) {
  if (is_detached(value)) throw_call_error(realm, "the ArrayBuffer is detached");
}

template <bool (*kIsWanted)(const Value&)>
const Value& this_buffer_object(const Call& call) {
  if (!kIsWanted(call.this_value())) throw_incompatible_receiver(call);
  return call.this_value();
}

/// Gives a constructor's result the prototype of its subclass.
Value as_instance_for(const Call& call, Value object) {
  set_prototype_slot(call.realm(), object, prototype_for_instance(call, prototype_slot(call.realm(), object)));
  return object;
}

// ArrayBuffer.

Value construct_array_buffer(const Call& call) {
  return as_instance_for(call, allocate_array_buffer(call.realm(), to_index(call.realm(), call[0], "buffer length")));
}

void copy_bytes(std::span<const std::uint8_t> from, std::span<std::uint8_t> to) {
  if (const std::size_t size = std::min(from.size(), to.size())) std::memmove(to.data(), from.data(), size);
}

Value array_buffer_slice(const Call& call) {
  Realm& realm = call.realm();
  const Value& self = this_buffer_object<is_array_buffer>(call);
  require_attached(realm, self);
  const Index length = byte_length_of(self);
  const Index start = to_relative_index(realm, call[0], length, 0);
  const Index count = std::max<Index>(to_relative_index(realm, call[1], length, length) - start, 0);
  Value copy = construct(realm, species_constructor(realm, self, realm.constructor_of(kArrayBufferInterface)), {count});
  if (!is_array_buffer(copy) || is_detached(copy) || copy == self || byte_length_of(copy) < count) {
    throw_call_error(realm, "the species constructor did not make a new ArrayBuffer that is large enough");
  }
  require_attached(realm, self);
  copy_bytes(buffer_bytes(self).subspan(start, count), buffer_bytes(copy));
  return copy;
}

Value array_buffer_transfer(const Call& call) {
  Realm& realm = call.realm();
  const Value& self = this_buffer_object<is_array_buffer>(call);
  const Index length = call[0].is_undefined() ? byte_length_of(self) : to_index(realm, call[0], "buffer length");
  require_attached(realm, self);
  Value moved = allocate_array_buffer(realm, length);
  copy_bytes(buffer_bytes(self), buffer_bytes(moved));
  detach_array_buffer(realm, self);
  return moved;
}

template <bool (*kIsWanted)(const Value&)>
Value get_byte_length(const Call& call) {
  if (is_data_view(this_buffer_object<kIsWanted>(call))) require_attached(call.realm(), call.this_value());
  return byte_length_of(call.this_value());
}

Value get_detached(const Call& call) { return is_detached(this_buffer_object<is_array_buffer>(call)); }

void define_array_buffer(InterfaceBuilder& builder) {
  builder.constructor<&construct_array_buffer>(1)
      .accessor("byteLength", &get_byte_length<is_array_buffer>, nullptr)
      .accessor("detached", &get_detached, nullptr)
      .native("slice", &array_buffer_slice, 2)
      .native("transfer", &array_buffer_transfer, 0);
  builder.statics().function<&is_array_buffer_view>("isView");
  define_species(builder.realm(), builder.constructor_object());
}

// What all views have.

/// `new View(buffer, offset, length)`, for a DataView if `type` is null.
Value construct_over_buffer(const Call& call, const ElementType* type) {
  Realm& realm = call.realm();
  const Index size = type ? type->size() : 1;
  const Index offset = to_index(realm, call[1], "offset");
  if (offset % size != 0) throw_range_error(realm, "The start offset must be a multiple of the element size");
  const Index given_length = to_index(realm, call[2], "length") * size;
  require_attached(realm, call[0]);
  const Index room = byte_length_of(call[0]) - offset;
  const Index byte_length = call[2].is_undefined() ? room : given_length;
  if (room < 0 || byte_length > room) throw_range_error(realm, "The view is outside the bounds of the buffer");
  if (byte_length % size != 0) throw_range_error(realm, "The byte length must be a multiple of the element size");
  return make_view_of(realm, type, call[0], offset, byte_length);
}

template <bool (*kIsWanted)(const Value&)>
Value get_byte_offset(const Call& call) {
  const Value& self = this_buffer_object<kIsWanted>(call);
  if (is_data_view(self)) require_attached(call.realm(), self);
  return is_detached(self) ? 0 : buffer_object(self).offset;
}

template <bool (*kIsWanted)(const Value&)>
void define_view_attributes(InterfaceBuilder& builder) {
  const NativeSteps get_buffer = [](const Call& call) {
    return buffer_of_view(call.realm(), this_buffer_object<kIsWanted>(call));
  };
  builder.accessor("buffer", get_buffer, nullptr)
      .accessor("byteLength", &get_byte_length<kIsWanted>, nullptr)
      .accessor("byteOffset", &get_byte_offset<kIsWanted>, nullptr);
}

// DataView.

Value construct_data_view(const Call& call) {
  if (!is_array_buffer(call[0])) throw_call_error(call.realm(), "the first argument must be an ArrayBuffer");
  Value view = as_instance_for(call, construct_over_buffer(call, nullptr));
  // Finding the prototype may have run a getter.
  require_attached(call.realm(), view);
  return view;
}

/// The datum is the name of the element type's array.
template <bool kIsSetter>
Value access_data_view(const Call& call) {
  Realm& realm = call.realm();
  const Value& self = this_buffer_object<is_data_view>(call);
  const ElementType& type = element_type_named(call.datum());
  const Index offset = to_index(realm, call[0], "offset");
  const Value number = kIsSetter ? to_number(realm, call[1]) : Value();
  const bool is_native_order = to_boolean(call[kIsSetter ? 2 : 1]) == (std::endian::native == std::endian::little);
  require_attached(realm, self);
  if (offset + type.size() > byte_length_of(self))
    throw_range_error(realm, "Offset is outside the bounds of the DataView");

  const auto stored = buffer_bytes(self).subspan(offset, type.size());
  duk_hbufobj format{.elem_type = type.duktape_type};
  if constexpr (kIsSetter) {
    push(realm, number);
    duk_hbufobj_validated_write(realm.thread(), &format, stored.data(), stored.size());
    duk_pop(realm.thread());
    if (!is_native_order) std::ranges::reverse(stored);
    return {};
  } else {
    std::array<std::uint8_t, sizeof(double)> bytes{};
    is_native_order ? copy_bytes(stored, bytes) : void(std::ranges::reverse_copy(stored, bytes.begin()));
    duk_hbufobj_push_validated_read(realm.thread(), &format, bytes.data(), stored.size());
    return pop(realm);
  }
}

void define_data_view(InterfaceBuilder& builder) {
  builder.constructor<&construct_data_view>(1);
  define_view_attributes<is_data_view>(builder);
  for (const ElementType& type : kElementTypes) {
    if (!type.getter_name) continue;
    builder.native(type.getter_name, &access_data_view<false>, 1, type.array_name)
        .native(type.setter_name, &access_data_view<true>, 2, type.array_name);
  }
}

// Typed arrays.

/// The values of an iterable in a new array, or else the array-like object itself.
ArrayLike values_of_source(Realm& realm, const Value& source) {
  const Value method = get_method(realm, source, symbols::kIterator);
  if (method.is_undefined()) return {realm, to_object(realm, source)};
  std::vector<Value> values;
  for_each(realm, get_iterator_from_method(realm, source, method),
           [&](const Value& value) { values.push_back(value); });
  return {realm, make_array(realm, values)};
}

Index length_of_source(const ArrayLike& source) {
  return is_typed_array(source.object()) ? validate_typed_array(source.realm(), source.object())
                                         : length_of_array_like(source.realm(), source.object());
}

void copy_elements(const ArrayLike& source, Index length, const Value& target, Index offset) {
  Realm& realm = source.realm();
  const ElementType& type = element_type_of(target);
  if (class_of(source.object()) == class_of(target)) {
    return copy_bytes(buffer_bytes(source.object()), buffer_bytes(target).subspan(offset * type.size()));
  }
  if (is_typed_array(source.object()) && buffer_object(source.object()).buf == buffer_object(target).buf) {
    const Value apart = allocate_typed_array(realm, type, length);
    copy_elements(source, length, apart, 0);
    return copy_elements({realm, apart}, length, target, offset);
  }
  for (Index index = 0; index < length; ++index) set(realm, target, offset + index, source.get(index));
}

Value typed_array_from_object(const Call& call, const ElementType& type) {
  Realm& realm = call.realm();
  if (is_array_buffer(call[0])) return construct_over_buffer(call, &type);
  const ArrayLike source = is_typed_array(call[0]) ? ArrayLike(realm, call[0]) : values_of_source(realm, call[0]);
  const Index length = length_of_source(source);
  Value array = allocate_typed_array(realm, type, length);
  copy_elements(source, length, array, 0);
  return array;
}

/// The datum is the array's name.
Value construct_typed_array(const Call& call) {
  Realm& realm = call.realm();
  detail::require_new(call);
  const ElementType& type = element_type_named(call.datum());
  if (!call[0].is_object()) {
    return as_instance_for(call, allocate_typed_array(realm, type, to_index(realm, call[0], "typed array length")));
  }
  // This comes first, since it may run a getter that detaches the source.
  const Value prototype = prototype_for_instance(call, realm.prototype_of(interface_for(type)));
  Value array = typed_array_from_object(call, type);
  set_prototype_slot(realm, array, prototype);
  return array;
}

/// https://tc39.es/ecma262/#sec-typedarraycreatefromctor
Value typed_array_create(Realm& realm, const Value& constructor, Arguments arguments) {
  Value array = construct(realm, constructor, arguments);
  const Index length = validate_typed_array(realm, array);
  if (arguments.size() == 1 && length < to_length(realm, arguments[0])) {
    throw_type_error(realm, "The derived typed array is too small");
  }
  return array;
}

Value species_of_typed_array(Realm& realm, const Value& array) {
  return species_constructor(realm, array, realm.constructor_of(interface_for(element_type_of(array))));
}

Value typed_array_from(const Call& call) {
  Realm& realm = call.realm();
  if (!is_constructor(call.this_value())) throw_incompatible_receiver(call);
  if (!call[1].is_undefined()) require_callable(realm, call[1]);
  const ArrayLike source = values_of_source(realm, call[0]);
  const Index length = length_of_array_like(realm, source.object());
  Value array = typed_array_create(realm, call.this_value(), {length});
  for (Index index = 0; index < length; ++index) {
    const Value value = source.get(index);
    set(realm, array, index, call[1].is_undefined() ? value : js::call(realm, call[1], call[2], {value, index}));
  }
  return array;
}

Value typed_array_of(const Call& call) {
  Value array = typed_array_create(call.realm(), call.this_value(), {call.size()});
  for (std::size_t index = 0; index < call.size(); ++index) set(call.realm(), array, index, call[index]);
  return array;
}

Value typed_array_set(const Call& call) {
  Realm& realm = call.realm();
  const Value& self = this_buffer_object<is_typed_array>(call);
  const Index offset = to_index(realm, call[1], "offset");
  const Index room = validate_typed_array(realm, self) - offset;
  const ArrayLike source(realm, to_object(realm, call[0]));
  const Index length = length_of_source(source);
  if (length > room) throw_range_error(realm, "The source does not fit at this offset");
  copy_elements(source, length, self, offset);
  return {};
}

Value typed_array_subarray(const Call& call) {
  Realm& realm = call.realm();
  const Value& self = this_buffer_object<is_typed_array>(call);
  const Index length = element_count(self);
  const Index start = to_relative_index(realm, call[0], length, 0);
  const Index count = std::max<Index>(to_relative_index(realm, call[1], length, length) - start, 0);
  const Index offset = buffer_object(self).offset + start * element_type_of(self).size();
  return typed_array_create(realm, species_of_typed_array(realm, self), {buffer_of_view(realm, self), offset, count});
}

Value get_typed_array_length(const Call& call) { return element_count(this_buffer_object<is_typed_array>(call)); }

Value get_typed_array_name(const Call& call) {
  if (!is_typed_array(call.this_value())) return {};
  return make_string(call.realm(), element_type_of(call.this_value()).array_name);
}

void define_typed_array_base(InterfaceBuilder& builder) {
  Realm& realm = builder.realm();
  builder.statics().native("from", &typed_array_from, 1).native("of", &typed_array_of, 0);
  define_species(realm, builder.constructor_object());
  define_view_attributes<is_typed_array>(builder);
  define_shared_array_methods(builder, ArrayFamily::TypedArray);
  builder.accessor("length", &get_typed_array_length, nullptr)
      .accessor(symbols::kToStringTag, &get_typed_array_name, nullptr)
      .native("set", &typed_array_set, 1)
      .native("subarray", &typed_array_subarray, 2)
      .property("toString", get(realm, intrinsic(realm, DUK_BIDX_ARRAY_PROTOTYPE), "toString"))
      .property(symbols::kIterator, get(realm, builder.prototype(), "values"));
}

void define_typed_array(InterfaceBuilder& builder, const ElementType& type) {
  Realm& realm = builder.realm();
  make_constructible(realm, builder.constructor_object(), &construct_typed_array,
                     {.length = 3, .datum = type.array_name});
  delete_property(realm, builder.prototype(), symbols::kToStringTag);
  for (const Value& holder : {builder.constructor_object(), builder.prototype()}) {
    define_property(realm, holder, "BYTES_PER_ELEMENT", type.size(), 0);
  }
}

}  // namespace

bool is_array_buffer(const Value& value) { return class_of(value) == DUK_HOBJECT_CLASS_ARRAYBUFFER; }
bool is_typed_array(const Value& value) { return class_of(value) >= DUK_HOBJECT_CLASS_INT8ARRAY; }
bool is_array_buffer_view(const Value& value) { return is_typed_array(value) || is_data_view(value); }

std::span<std::uint8_t> buffer_bytes(const Value& buffer_or_view) {
  const duk_hbufobj& object = buffer_object(buffer_or_view);
  if (is_detached(buffer_or_view) || object.length == 0) return {};
  return {static_cast<std::uint8_t*>(DUK_HBUFFER_GET_DATA_PTR(nullptr, object.buf)) + object.offset, object.length};
}

bool is_detached(const Value& buffer_or_view) { return DUK_HBUFOBJ_IS_DETACHED(&buffer_object(buffer_or_view)); }

void detach_array_buffer(Realm& realm, const Value& buffer) {
  duk_hbuffer* bytes = buffer_object(buffer).buf;
  duk_hbuffer_reset(realm.thread(), reinterpret_cast<duk_hbuffer_dynamic*>(bytes));
  DUK_HEAPHDR_SET_FLAG_BITS(&bytes->hdr, DUK_HBUFFER_FLAG_DETACHED);
}

Value make_array_buffer(Realm& realm, std::span<const std::uint8_t> bytes) {
  Value buffer = allocate_array_buffer(realm, static_cast<Index>(bytes.size()));
  copy_bytes(bytes, buffer_bytes(buffer));
  return buffer;
}

Value make_uint8_array(Realm& realm, std::span<const std::uint8_t> bytes) {
  return make_view(realm, make_array_buffer(realm, bytes), {"Uint8Array", 0, bytes.size()});
}

ViewLayout layout_of_view(const Value& view) {
  return {is_data_view(view) ? kDataViewInterface.name : element_type_of(view).array_name, buffer_object(view).offset,
          buffer_bytes(view).size()};
}

Value buffer_of_view(Realm& realm, const Value& view) { return value_of(realm, buffer_object(view).buf_prop); }

Value make_view(Realm& realm, const Value& buffer, const ViewLayout& layout) {
  return make_view_of(realm, layout.type == kDataViewInterface.name ? nullptr : &element_type_named(layout.type),
                      buffer, static_cast<Index>(layout.byte_offset), static_cast<Index>(layout.byte_length));
}

Index validate_typed_array(Realm& realm, const Value& value) {
  if (!is_typed_array(value)) throw_call_error(realm, describe(realm, value) + " is not a typed array");
  require_attached(realm, value);
  return element_count(value);
}

Value typed_array_species_create(Realm& realm, const Value& exemplar, Index length) {
  return typed_array_create(realm, species_of_typed_array(realm, exemplar), {length});
}

Value typed_array_create_same_type(Realm& realm, const Value& exemplar, Index length) {
  return allocate_typed_array(realm, element_type_of(exemplar), length);
}

void install_typed_arrays(Realm& realm) {
  realm.expose(kArrayBufferInterface);
  realm.expose(kDataViewInterface);
  for (const Interface& interface : kArrayInterfaces) realm.expose(interface);
}

}  // namespace taskwheel::js
