#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace taskwheel::cli {

/// Adds the lines that printing `message` would give.
inline void append_lines(std::vector<std::string>& lines, std::string_view message) {
  for (std::size_t end = 0; end != std::string_view::npos; message.remove_prefix(end + 1)) {
    end = message.find('\n');
    lines.emplace_back(message.substr(0, end));
  }
}

}  // namespace taskwheel::cli
