// Descriptors that the process was started with. They are used as they are, since opening /dev/stdin again fails for
// a socket and goes back to the start of a file.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string_view>

namespace taskwheel::io {

/// The descriptor that a path such as /dev/stdin or /dev/fd/3 stands for.
std::optional<int> descriptor_named(std::string_view path);

// Both wait even if the descriptor is non-blocking, and leave the cause of a failure in errno.

/// Gives how many bytes were read, which is 0 at the end, or nothing on failure.
std::optional<std::size_t> read_some(int descriptor, std::span<char> buffer);
bool write_all(int descriptor, std::string_view bytes);

}  // namespace taskwheel::io
