#include "html/input/keys.h"

#include <vector>

#include "engine/io/ascii.h"

namespace taskwheel::html {
namespace {

std::vector<Key> make_layout() {
  std::vector<Key> keys = {{" ", "Space", 32},
                           {";", "Semicolon", 186, ":"},
                           {"=", "Equal", 187, "+"},
                           {",", "Comma", 188, "<"},
                           {"-", "Minus", 189, "_"},
                           {".", "Period", 190, ">"},
                           {"/", "Slash", 191, "?"},
                           {"`", "Backquote", 192, "~"},
                           {"[", "BracketLeft", 219, "{"},
                           {"\\", "Backslash", 220, "|"},
                           {"]", "BracketRight", 221, "}"},
                           {"'", "Quote", 222, "\""},
                           {"Shift", "ShiftLeft", 16},
                           {"Control", "ControlLeft", 17},
                           {"Alt", "AltLeft", 18},
                           {"Meta", "MetaLeft", 91}};
  const auto add_named = [&keys](int key_code, std::string_view names) {
    for (const std::string_view name : ascii::split(names))
      keys.push_back({std::string(name), std::string(name), key_code++});
  };
  add_named(8, "Backspace Tab");
  add_named(13, "Enter");
  add_named(27, "Escape");
  add_named(33, "PageUp PageDown End Home ArrowLeft ArrowUp ArrowRight ArrowDown");
  add_named(45, "Insert Delete");
  add_named(112, "F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12");
  for (char letter = 'A'; letter <= 'Z'; ++letter)
    keys.push_back({{ascii::lower(letter)}, std::string("Key") + letter, letter, {letter}});
  for (char digit = '0'; digit <= '9'; ++digit)
    keys.push_back({{digit}, std::string("Digit") + digit, digit, {")!@#$%^&*("[digit - '0']}});
  for (Key& key : keys) {
    if (key.shifted.empty()) key.shifted = key.key;
  }
  return keys;
}

}  // namespace

std::optional<Key> Key::named(std::string_view name) {
  static const std::vector<Key> kLayout = make_layout();
  for (const Key& key : kLayout) {
    if (name == key.key || ascii::equals_ignoring_case(name, key.code) ||
        (name.size() > 1 && ascii::equals_ignoring_case(name, key.key)))
      return key;
    if (name == key.shifted) return Key{key.shifted, key.code, key.key_code, key.shifted};
  }
  return std::nullopt;
}

}  // namespace taskwheel::html
