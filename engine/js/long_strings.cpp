#include "engine/js/long_strings.h"

#include <duk_internal.h>

#include <algorithm>
#include <cstring>
#include <new>
#include <numeric>

namespace taskwheel::js {
namespace {

/// Below this, a copy is as quick as the bookkeeping.
constexpr std::size_t kLongString = 512;

/// Precedes bytes that are the start of several strings. The longest of them can be extended where it is.
struct SharedBytes {
  static SharedBytes& of(const void* bytes) { return *(static_cast<SharedBytes*>(const_cast<void*>(bytes)) - 1); }
  std::uint8_t* bytes() { return reinterpret_cast<std::uint8_t*>(this + 1); }

  std::size_t users;
  std::size_t size;  ///< A zero follows these.
  std::size_t capacity;
};

/// Bytes that end with `head` and have room for `size`, with one more user.
SharedBytes& room_after(duk_hthread* thread, duk_hstring* head, std::size_t size) {
  const std::size_t head_size = DUK_HSTRING_GET_BYTELEN(head);
  if (DUK_HSTRING_HAS_EXTDATA(head)) {
    SharedBytes& shared = SharedBytes::of(DUK_HSTRING_GET_DATA(head));
    if (shared.size == head_size && size <= shared.capacity) {
      ++shared.users;
      return shared;
    }
  }
  const std::size_t capacity = size + size / 4;
  auto* fresh = new (DUK_ALLOC_CHECKED(thread, sizeof(SharedBytes) + capacity + 1)) SharedBytes{1, head_size, capacity};
  std::memcpy(fresh->bytes(), DUK_HSTRING_GET_DATA(head), head_size);
  return *fresh;
}

constexpr std::size_t kWord = sizeof(std::uint64_t);

std::uint32_t hash_word(std::uint64_t word, std::size_t offset) {
  constexpr std::uint64_t kOdd = 0x9e3779b97f4a7c15U;
  const std::uint64_t spread = (word + offset * kOdd) * 0xbf58476d1ce4e5b9U;
  return static_cast<std::uint32_t>(((spread ^ (spread >> 32U)) * kOdd) >> 32U);
}

/// Past this offset only one word in a stride is hashed, so that hashing a slice costs less than copying it.
constexpr std::size_t kFullyHashed = 8192;
std::size_t stride_at(std::size_t offset) { return offset < kFullyHashed ? kWord : 32 * kWord; }

std::uint64_t word_at(const std::uint8_t* bytes) {
  std::uint64_t word = 0;
  std::memcpy(&word, bytes, kWord);
  return word;
}

/// A string's hash is a sum, so that it can be extended without reading it all: a term for each word, and one for its
/// end. This leaves out the words before `offset`.
std::uint32_t hash_from(std::size_t offset, const std::uint8_t* bytes, std::size_t size) {
  std::uint32_t hash = 0;
  for (; offset + kWord <= size; offset += stride_at(offset)) hash += hash_word(word_at(bytes + offset), offset);
  const std::uint64_t end =
      size >= kWord ? word_at(bytes + size - kWord)
                    : std::accumulate(bytes, bytes + size, std::uint64_t{0},
                                      [](std::uint64_t word, std::uint8_t byte) { return word << 8U | byte; });
  return hash + hash_word(end, size);
}

std::uint32_t extend_hash(duk_hstring* head, const std::uint8_t* bytes, std::size_t size) {
  const std::size_t head_size = DUK_HSTRING_GET_BYTELEN(head);
  const std::size_t last_word = head_size - head_size % stride_at(head_size);
  return DUK_HSTRING_GET_HASH(head) - hash_from(last_word, bytes, head_size) + hash_from(last_word, bytes, size);
}

}  // namespace

TerminatedString::TerminatedString(duk_hstring* string) : data_(DUK_HSTRING_GET_DATA(string)) {
  const std::size_t size = DUK_HSTRING_GET_BYTELEN(string);
  if (data_[size] == 0) return;
  copy_.assign(data_, data_ + size);
  data_ = reinterpret_cast<const std::uint8_t*>(copy_.c_str());
}

namespace hooks {

std::uint32_t hash_string(const std::uint8_t* bytes, std::size_t size) { return hash_from(0, bytes, size); }

bool append_to_long_string(duk_hthread* thread, std::size_t count, std::size_t size) {
  const auto first = -static_cast<duk_idx_t>(count);
  duk_hstring* const head = duk_known_hstring(thread, first);
  const std::size_t head_size = DUK_HSTRING_GET_BYTELEN(head);
  if (head_size < kLongString) return false;

  if (size > head_size) {
    SharedBytes& shared = room_after(thread, head, size);
    std::uint8_t* const bytes = shared.bytes();
    std::uint8_t* end = bytes + head_size;
    std::size_t length = duk_hstring_get_charlen(head);
    for (duk_idx_t index = first + 1; index < 0; ++index) {
      duk_hstring* piece = duk_known_hstring(thread, index);
      end = std::copy_n(DUK_HSTRING_GET_DATA(piece), DUK_HSTRING_GET_BYTELEN(piece), end);
      length += duk_hstring_get_charlen(piece);
    }
    *end = 0;
    shared.size = size;

    // If this fails, it releases the bytes.
    duk_hstring* const result =
        duk_intern_hashed(thread->heap, bytes, static_cast<duk_uint32_t>(size), extend_hash(head, bytes, size), bytes);
    if (!result) DUK_ERROR_ALLOC_FAILED(thread);
    if (DUK_HSTRING_GET_DATA(result) != bytes) {  // The string was there already.
      shared.size = head_size;
      bytes[head_size] = 0;
      release_shared_bytes(thread->heap, bytes);
    }
    result->clen = static_cast<duk_uint32_t>(length);
    if (length == size) DUK_HSTRING_SET_ASCII(result);
    DUK_TVAL_SET_STRING_UPDREF(thread, DUK_GET_TVAL_NEGIDX(thread, first), result);
  }
  duk_pop_n(thread, -first - 1);
  return true;
}

void release_shared_bytes(duk_heap* heap, const void* bytes) {
  SharedBytes& shared = SharedBytes::of(bytes);
  if (--shared.users == 0) DUK_FREE(heap, &shared);
}

}  // namespace hooks
}  // namespace taskwheel::js
