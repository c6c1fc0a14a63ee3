// Output and recordings as lines, and how they differ.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace taskwheel::cli::testing {

using Lines = std::vector<std::string>;

/// Any line end counts, and blank lines at the end do not: editors change both.
Lines split_lines(std::string_view text);
/// Throws std::runtime_error naming the cause.
Lines read_lines(const std::string& path);

/// How many lines both start with.
std::size_t common_prefix(const Lines& expected, const Lines& actual);
/// The start of a unified diff, each line ending in a newline.
std::string diff_lines(const Lines& expected, const Lines& actual);

/// `text`, with `prefix` before each line and no final newline.
std::string indent(std::string_view text, std::string_view prefix);

}  // namespace taskwheel::cli::testing
