// https://drafts.csswg.org/selectors-4/#grammar
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace taskwheel::html {

class Element;

namespace selectors {

struct Compound;
using Complex = std::vector<Compound>;
using List = std::vector<Complex>;

using StateTest = bool (*)(Element&);

struct Simple {
  enum class Kind : std::uint8_t { Type, Id, Class, Attribute, State, Scope, Anchor, Is, Not, Has, Nth, Lang };

  Kind kind;
  std::string name;  ///< "*" for any type.
  std::string lower_name;
  bool needs_no_namespace = false;

  char comparison = 0;  ///< Attribute: '=', or what comes before it. 0 asks only for presence.
  std::string value;
  bool ignores_case = false;

  StateTest test = nullptr;
  List arguments;

  // Nth: positions `step * n + offset`.
  int step = 0;
  int offset = 1;
  bool from_end = false;
  bool of_type = false;
};

struct Compound {
  char combinator = ' ';  ///< What joins it to the compound before: one of " >+~".
  std::vector<Simple> parts;
};

std::optional<List> parse(std::string_view text);

/// The test for a pseudo-class without arguments, or null if there is no such class.
StateTest find_state_test(std::string_view name);

}  // namespace selectors
}  // namespace taskwheel::html
