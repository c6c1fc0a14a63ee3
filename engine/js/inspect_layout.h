// The text side of inspect.cpp: quoting, and arranging entries in lines and columns.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace taskwheel::js {

/// In whichever quotes need no escaping.
std::string quote_string(std::string_view text);
/// Puts `count` spaces after each line break.
std::string indent_following_lines(std::string_view text, std::size_t count);

/// An object whose entries are already text.
struct Listing {
  std::string heading;  ///< What goes before the bracket.
  bool is_list = false;
  std::vector<std::string> entries;
  std::size_t element_count = 0;  ///< How many of the first entries may be put in columns.
  bool is_numeric = false;        ///< Whether they align to the right.
};

/// `is_shallow` allows a single line, if that fits.
std::string lay_out(const Listing& listing, std::size_t indentation, std::size_t line_length, bool is_shallow);

}  // namespace taskwheel::js
