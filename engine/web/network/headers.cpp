#include "engine/web/network/headers.h"

#include "engine/js/text.h"

namespace taskwheel::web {
namespace {

js::Ref<Headers> construct_headers(js::Realm& realm, const std::optional<js::Value>& init) {
  auto headers = realm.make<Headers>(Headers::Guard::None);
  if (init) headers->fill(*init);
  return headers;
}

}  // namespace

const js::Interface Headers::kInterface{"Headers", &PairIterable::kInterface, &Headers::define};

void Headers::define(js::InterfaceBuilder& headers) {
  headers.constructor<&construct_headers>()
      .method<&Headers::append>("append")
      .method<&Headers::remove>("delete")
      .method<&Headers::get>("get")
      .method<&Headers::cookies>("getSetCookie")
      .method<&Headers::has>("has")
      .method<&Headers::set>("set");
  define_iteration(headers);
}

void Headers::fill(const js::Value& init) {
  for_each_pair(realm(), init, [this](const js::Value& name, const js::Value& value) {
    const auto converted = ByteString::from_js(realm(), name);
    append(converted, ByteString::from_js(realm(), value));
  });
}

void Headers::validate(std::string_view name, std::string_view value) const {
  if (io::is_valid_header(name, value)) return;
  js::throw_call_error(realm(), "'" + js::from_latin1(name) +
                                    (io::is_valid_header(name, "") ? "' has a line break or a null in its value"
                                                                   : "' is not a valid header name"));
}

// https://fetch.spec.whatwg.org/#headers-validate
bool Headers::may_change(std::string_view name, std::string_view value) const {
  validate(name, value);
  if (guard_ == Guard::Immutable) js::throw_call_error(realm(), "these headers are immutable");
  if (guard_ == Guard::Request) return !io::is_forbidden_request_header(name);
  return guard_ != Guard::Response || !io::is_forbidden_response_header(name);
}

void Headers::append(const ByteString& name, const ByteString& value) {
  const std::string_view trimmed = io::normalize_header_value(value);
  if (may_change(name, trimmed)) list_.append(name, std::string(trimmed));
}

void Headers::set(const ByteString& name, const ByteString& value) {
  const std::string_view trimmed = io::normalize_header_value(value);
  if (may_change(name, trimmed)) list_.set(name, std::string(trimmed));
}

void Headers::remove(const ByteString& name) {
  if (may_change(name, "")) list_.remove(name);
}

std::optional<std::string> Headers::get(const ByteString& name) const {
  validate(name, "");
  const auto value = list_.get(name);
  return value ? std::optional(js::from_latin1(*value)) : std::nullopt;
}

std::vector<std::string> Headers::cookies() const {
  std::vector<std::string> values;
  for (const auto& [name, value] : list_.entries()) {
    if (name == "set-cookie") values.push_back(js::from_latin1(value));
  }
  return values;
}

std::optional<PairIterable::Pair> Headers::pair_at(std::size_t index) {
  const auto sorted = list_.sorted_and_combined();
  if (index >= sorted.size()) return std::nullopt;
  const auto& [name, value] = sorted[index];
  return Pair(js::make_string(realm(), name), js::make_string(realm(), js::from_latin1(value)));
}

}  // namespace taskwheel::web
