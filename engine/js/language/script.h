// The way from source text to running code.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/js/operations.h"

namespace taskwheel::js {

/// A place in the user's files. Lines and columns count from 1; a line of 0 means unknown.
struct SourcePosition {
  std::string url;
  int line = 0;
  int column = 0;
};

struct Source {
  std::string text;         ///< UTF-8.
  SourcePosition start;     ///< Where the text begins, which for an inline script is inside its page.
  bool is_builtin = false;  ///< Part of the host, and so left out of stack traces.
  bool is_dynamic = false;  ///< Made by a script, and so in no file. `start.url` then serves only `import()`.
};

/// Adds what lowered code relies on to a new realm.
void install_language(Realm& realm);

/// Runs a classic script in the global scope and gives its completion value. A syntax error is thrown.
Value evaluate_script(Realm& realm, Source source);

/// Compiles `function NAME(PARAMETERS) { BODY }` for a handler attribute. Names are looked up in each of
/// `scopes`, last first, before the global scope.
Value compile_function(Realm& realm, std::string_view name, std::string_view parameters, Source body, Arguments scopes);

/// What a host says of an exception that nothing caught.
struct ExceptionDetails {
  std::string message;      ///< "TypeError: x is not a function", or the thrown value as text.
  SourcePosition position;  ///< Where an error was made, or else where the value was thrown.
  std::string excerpt;      ///< That line of source and a line with a caret, or nothing.
  std::string frames;       ///< Lines of the form "    at name (url:line:column)", or nothing.
  /// If it comes from a property that was not there, the names of that property. See absent_properties.h.
  std::vector<std::string> absent_names;
};

/// Never throws.
ExceptionDetails describe_exception(Realm& realm, const Value& exception);

}  // namespace taskwheel::js
