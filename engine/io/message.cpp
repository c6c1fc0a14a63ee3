#include "engine/io/message.h"

#include <algorithm>

#include "engine/io/ascii.h"
#include "engine/io/encoding.h"

namespace taskwheel::io {

bool is_valid_header(std::string_view name, std::string_view value) {
  const auto is_token_character = [](char c) {
    return c > ' ' && c < 0x7F && std::string_view("\"(),/:;<=>?@[\\]{}").find(c) == std::string_view::npos;
  };
  return !name.empty() && std::all_of(name.begin(), name.end(), is_token_character) &&
         value.find_first_of(std::string_view("\r\n\0", 3)) == std::string_view::npos;
}

std::optional<std::string> normalize_method(std::string_view method) {
  const std::string upper = ascii::upper(method);
  if (!is_valid_header(method, "") || ascii::is_one_of(upper, {"CONNECT", "TRACE", "TRACK"})) return std::nullopt;
  return ascii::is_one_of(upper, {"DELETE", "GET", "HEAD", "OPTIONS", "POST", "PUT"}) ? upper : std::string(method);
}

std::optional<std::string> HeaderList::get(std::string_view name) const {
  std::optional<std::string> combined;
  for (const auto& [each, value] : headers_) {
    if (ascii::equals_ignoring_case(each, name)) combined = combined ? *combined + ", " + value : value;
  }
  return combined;
}

void HeaderList::append(std::string_view name, std::string value) {
  headers_.emplace_back(ascii::lower(name), std::move(value));
}

void HeaderList::set(std::string_view name, std::string value) {
  remove(name);
  append(name, std::move(value));
}

void HeaderList::remove(std::string_view name) {
  std::erase_if(headers_, [&](const Header& header) { return ascii::equals_ignoring_case(header.first, name); });
}

std::vector<HeaderList::Header> HeaderList::sorted_and_combined() const {
  std::vector<Header> combined;
  for (const Header& header : headers_) combined.emplace_back(header.first, *get(header.first));
  std::sort(combined.begin(), combined.end());
  combined.erase(std::unique(combined.begin(), combined.end()), combined.end());
  return combined;
}

std::string Response::text(std::string_view fallback_encoding) const {
  const std::string declared = charset_of(headers.get("content-type").value_or(""));
  return decode(body, declared.empty() ? fallback_encoding : declared);
}

}  // namespace taskwheel::io
