#include "engine/node/modules/export_names.h"

#include <algorithm>
#include <cctype>
#include <set>

#include "engine/io/ascii.h"

namespace taskwheel::node {
namespace {

bool is_name_character(char c) { return std::isalnum(static_cast<unsigned char>(c)) || c == '_' || c == '$'; }

/// Takes `mark`, after any space.
bool take_mark(std::string_view& text, char mark) {
  text = ascii::trim(text);
  if (!text.starts_with(mark)) return false;
  text.remove_prefix(1);
  return true;
}

std::string take_name(std::string_view& text) {
  text = ascii::trim(text);
  std::string name(text.begin(), std::ranges::find_if_not(text, &is_name_character));
  text.remove_prefix(name.size());
  return name;
}

/// `text` starts just inside an object literal, and is left just after it.
void take_keys(std::string_view& text, std::set<std::string>& names) {
  names.insert(take_name(text));
  for (int depth = 1; depth > 0 && !text.empty();) {
    const char c = text.front();
    text.remove_prefix(1);
    depth += (c == '{' || c == '(' || c == '[') - (c == '}' || c == ')' || c == ']');
    if (c == ',' && depth == 1) names.insert(take_name(text));
  }
}

}  // namespace

bool is_plain_name(std::string_view text) {
  return !text.empty() && !std::isdigit(static_cast<unsigned char>(text[0])) &&
         std::ranges::all_of(text, &is_name_character);
}

std::vector<std::string> export_names(std::string_view source) {
  constexpr std::string_view kExports = "exports";
  std::set<std::string> names;
  for (std::size_t at = 0; (at = source.find(kExports)) != std::string_view::npos;) {
    source.remove_prefix(at + kExports.size());
    if (take_mark(source, '.')) {
      const std::string name = take_name(source);
      if (take_mark(source, '=')) names.insert(name);
    } else if (take_mark(source, '=') && take_mark(source, '{')) {
      take_keys(source, names);
    }
  }
  std::erase_if(names, [](const std::string& name) { return !is_plain_name(name); });
  return {names.begin(), names.end()};
}

}  // namespace taskwheel::node
