#pragma once

#include <span>
#include <string>
#include <string_view>

namespace taskwheel::cli {

struct Column {
  std::string_view title;
  std::span<const std::string> lines;  ///< The user's text.
};

/// Prints numbered lines side by side, wrapped to the terminal, and marks the row with this index.
void print_columns(std::span<const Column> columns, std::size_t marked);

}  // namespace taskwheel::cli
