#include "engine/io/ascii.h"

#include <algorithm>

namespace taskwheel::ascii {

std::string lower(std::string_view text) {
  std::string result(text);
  for (char& c : result) c = lower(c);
  return result;
}

std::string upper(std::string_view text) {
  std::string result(text);
  for (char& c : result) c = upper(c);
  return result;
}

bool equals_ignoring_case(std::string_view a, std::string_view b) {
  return std::equal(a.begin(), a.end(), b.begin(), b.end(), [](char x, char y) { return lower(x) == lower(y); });
}

std::string_view trim(std::string_view text, std::string_view unwanted) {
  text.remove_prefix(std::min(text.find_first_not_of(unwanted), text.size()));
  return text.substr(0, text.find_last_not_of(unwanted) + 1);
}

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> pieces;
  for (std::size_t start = 0; (start = text.find_first_not_of(separators, start)) != std::string_view::npos;) {
    start += pieces.emplace_back(text.substr(start, text.find_first_of(separators, start) - start)).size();
  }
  return pieces;
}

bool has_token(std::string_view list, std::string_view token) {
  if (token.empty()) return false;
  for (std::size_t at = 0; (at = list.find(token, at)) != std::string_view::npos; ++at) {
    const std::size_t end = at + token.size();
    if ((at == 0 || is_whitespace(list[at - 1])) && (end == list.size() || is_whitespace(list[end]))) {
      return token.find_first_of(kWhitespace) == std::string_view::npos;
    }
  }
  return false;
}

std::string strip_and_collapse_whitespace(std::string_view text) { return join(split(text), " "); }

std::string with_line_ends(std::string_view text, std::string_view line_end) {
  std::string result;
  for (std::size_t at = 0; (at = text.find_first_of("\r\n")) != std::string_view::npos;) {
    result.append(text.substr(0, at)).append(line_end);
    text.remove_prefix(at + (text.substr(at).starts_with("\r\n") ? 2 : 1));
  }
  return result.append(text);
}

}  // namespace taskwheel::ascii
