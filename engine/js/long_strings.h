// Lets long strings share the bytes that they start with. See duktape/patches/strings.cmake.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

struct duk_heap;
struct duk_hstring;
struct duk_hthread;

namespace taskwheel::js {

/// A string's bytes with a zero after them. They are copied if a longer string goes on there.
class TerminatedString {
 public:
  explicit TerminatedString(duk_hstring* string);
  TerminatedString(const TerminatedString&) = delete;
  TerminatedString& operator=(const TerminatedString&) = delete;

  [[nodiscard]] const std::uint8_t* data() const { return data_; }

 private:
  std::string copy_;
  const std::uint8_t* data_;
};

namespace hooks {

std::uint32_t hash_string(const std::uint8_t* bytes, std::size_t size);

/// Replaces the `count` strings on top of the stack with their concatenation, of `size` bytes, if the first is long.
bool append_to_long_string(duk_hthread* thread, std::size_t count, std::size_t size);

/// A string that used these shared bytes has died.
void release_shared_bytes(duk_heap* heap, const void* bytes);

}  // namespace hooks
}  // namespace taskwheel::js
