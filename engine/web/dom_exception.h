// https://webidl.spec.whatwg.org/#idl-DOMException
#pragma once

#include <string>
#include <string_view>

#include "engine/js/builtins/structured_clone.h"
#include "engine/js/cell.h"

namespace taskwheel::web {

struct DomException final : js::Cell, js::Serializable {
  static const js::Interface kInterface;

  DomException(std::string_view name, std::string_view message) : name(name), message(message) {}

  [[nodiscard]] js::Reviver serialize() const override;

  std::string name;
  std::string message;
};

js::Value make_dom_exception(js::Realm& realm, std::string_view name, std::string_view message);
[[noreturn]] void throw_dom_exception(js::Realm& realm, std::string_view name, std::string_view message);

}  // namespace taskwheel::web
