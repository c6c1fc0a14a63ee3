// https://dom.spec.whatwg.org/#namespaces
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "engine/js/value.h"

namespace taskwheel::html {

namespace namespaces {
inline constexpr std::string_view kHtml = "http://www.w3.org/1999/xhtml";
inline constexpr std::string_view kMathMl = "http://www.w3.org/1998/Math/MathML";
inline constexpr std::string_view kSvg = "http://www.w3.org/2000/svg";
inline constexpr std::string_view kXlink = "http://www.w3.org/1999/xlink";
inline constexpr std::string_view kXml = "http://www.w3.org/XML/1998/namespace";
inline constexpr std::string_view kXmlns = "http://www.w3.org/2000/xmlns/";
}  // namespace namespaces

/// The name of an element or an attribute. An empty part stands for null.
struct QualifiedName {
  /// Throws a DOMException if a script may not make this name.
  /// https://dom.spec.whatwg.org/#validate-and-extract
  static QualifiedName extract(js::Realm& realm, std::string_view uri, std::string_view qualified, bool is_element);

  [[nodiscard]] std::string qualified() const { return prefix.empty() ? local : std::string(prefix) + ':' + local; }
  bool operator==(const QualifiedName&) const = default;

  std::string local;
  // Both are static, or last as long as the realm.
  std::string_view uri;
  std::string_view prefix;
};

/// These throw an InvalidCharacterError.
void require_element_name(js::Realm& realm, std::string_view name);
void require_attribute_name(js::Realm& realm, std::string_view name);

inline std::optional<std::string_view> null_if_empty(std::string_view text) {
  return text.empty() ? std::nullopt : std::optional(text);
}

}  // namespace taskwheel::html
