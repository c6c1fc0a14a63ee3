// The Unicode properties that `\p{…}` names. PCRE2 has their data.
#pragma once

#include <memory>
#include <string>
#include <string_view>

namespace taskwheel::js {

class Pcre2Code;

class UnicodeProperty {
 public:
  /// `name` is what stands between the braces, and `is_complement` is for `\P`. Throws a RegExpError.
  UnicodeProperty(std::string_view name, bool is_complement);

  [[nodiscard]] bool contains(char32_t code) const;
  /// How it is written for PCRE2.
  [[nodiscard]] const std::string& escape() const { return escape_; }

 private:
  std::string escape_;
  std::shared_ptr<Pcre2Code> code_;
};

}  // namespace taskwheel::js
