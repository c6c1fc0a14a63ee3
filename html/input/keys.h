// The keys of a US keyboard.
// https://w3c.github.io/uievents-code/
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace taskwheel::html {

struct Key {
  /// By KeyboardEvent.key or .code: "a", "A", "Enter", "KeyA", "Space".
  static std::optional<Key> named(std::string_view name);

  [[nodiscard]] bool is_modifier() const {
    return code.ends_with("Left") && !code.starts_with("Arrow") && key.size() > 1;
  }

  std::string key;
  std::string code;
  int key_code = 0;
  std::string shifted;  ///< `key` while Shift is down.
};

}  // namespace taskwheel::html
