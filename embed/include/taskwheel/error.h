#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>

namespace taskwheel {

/// Why a script failed. `what()` is "FILE:LINE:COLUMN: MESSAGE", or the message alone if no place is known.
struct Error : std::runtime_error {
  enum class Kind : std::uint8_t {
    Exception,  ///< Thrown, a syntax error included.
    Rejection,  ///< Of a promise that C++ awaited or that nothing handled.
    Limit,      ///< The script ran away, and the runtime has stopped.
    Stopped,    ///< By Runtime::stop.
  };

  Error(Kind kind, const std::string& message, const std::string& file = "", int line = 0, int column = 0)
      : runtime_error(line == 0 ? message
                                : file + ':' + std::to_string(line) + ':' + std::to_string(column) + ": " + message),
        kind(kind),
        message(message),
        file(file),
        line(line),
        column(column) {}

  Kind kind;
  std::string message;  ///< Such as "TypeError: x is not a function".
  std::string file;
  int line;  ///< From 1.
  int column;
  std::string stack;  ///< Lines of the form "    at name (file:line:column)".
};

}  // namespace taskwheel
