// ArrayBuffer and its views.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "engine/js/value.h"

namespace taskwheel::js {

bool is_array_buffer(const Value& value);
bool is_typed_array(const Value& value);
/// A typed array or a DataView.
bool is_array_buffer_view(const Value& value);

/// The bytes of a buffer or view, which are none once it is detached. Valid until script next runs.
std::span<std::uint8_t> buffer_bytes(const Value& buffer_or_view);
bool is_detached(const Value& buffer_or_view);
void detach_array_buffer(Realm& realm, const Value& buffer);

Value make_array_buffer(Realm& realm, std::span<const std::uint8_t> bytes);
Value make_uint8_array(Realm& realm, std::span<const std::uint8_t> bytes);

/// A view apart from its buffer.
struct ViewLayout {
  std::string_view type;  ///< "DataView", "Uint8Array" and so on.
  std::size_t byte_offset = 0;
  std::size_t byte_length = 0;
};

ViewLayout layout_of_view(const Value& view);
Value buffer_of_view(Realm& realm, const Value& view);
Value make_view(Realm& realm, const Value& buffer, const ViewLayout& layout);

/// Throws unless `value` is a typed array that is not detached. Gives its length.
std::int64_t validate_typed_array(Realm& realm, const Value& value);
Value typed_array_species_create(Realm& realm, const Value& exemplar, std::int64_t length);
Value typed_array_create_same_type(Realm& realm, const Value& exemplar, std::int64_t length);

}  // namespace taskwheel::js
