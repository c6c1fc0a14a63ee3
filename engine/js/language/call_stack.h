// The running calls as plain data, which may outlive the realm and cross threads. Nothing here runs script.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/js/language/script.h"

namespace taskwheel::js {

/// A place in a function.
struct Frame {
  std::string function;                  ///< Empty if it has no name.
  std::shared_ptr<const Source> script;  ///< Null for a native function. Frames of one script share it.
  std::string_view text;                 ///< The whole function, within the script's text.
  int line = 0;                          ///< In the file, as is `column`.
  int column = 0;
  bool is_top_level = false;  ///< A script, a module or a handler attribute, not a function within one.
  bool is_dynamic = false;    ///< Made by `eval` or `Function`, and so in none of the user's files.
};

/// The innermost `limit` calls, innermost first.
std::vector<Frame> capture_call_stack(Realm& realm, std::size_t limit);

/// Where the function begins. Nothing unless it is written in JavaScript, or is bound to one that is.
std::optional<Frame> locate_function(Realm& realm, const Value& function);
/// The same, for the first such argument of the native function that is running.
std::optional<Frame> locate_function_argument(Realm& realm);

/// Empty unless it is a function whose `name` is a plain string.
std::string stored_name_of(Realm& realm, const Value& function);

/// Whether any running call has a script.
bool is_in_users_code(Realm& realm);
bool is_top_level_code(Realm& realm, const Value& function);
/// Whether the call only makes functions, as the first of a module's two calls does.
bool is_preparatory_call(Realm& realm, const Value& function, Arguments arguments);

}  // namespace taskwheel::js
