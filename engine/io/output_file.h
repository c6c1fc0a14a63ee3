#pragma once

#include <string>
#include <string_view>

namespace taskwheel::io {

/// Whether writing to `path` adds to a device, a pipe or an open descriptor, and so replaces nothing.
bool is_stream(const std::string& path);

/// Writes a file that the user named: whole, or on any failure not at all. A link is followed, and a device or a pipe
/// is written through. Throws std::system_error naming the path and the cause.
void write_file(const std::string& path, std::string_view bytes);

}  // namespace taskwheel::io
