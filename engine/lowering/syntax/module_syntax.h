// Tells a module from a script, for source that comes without a type.
#pragma once

#include <string_view>

#include "engine/lowering/lowering.h"

namespace taskwheel::lowering {

// The error of a script that has `import`, `export`, `import.meta` or an `await` at its top level.
class ModuleSyntaxError : public SyntaxError {
 public:
  using SyntaxError::SyntaxError;
};

// Whether that is the first thing to keep `source` from being a script.
bool has_module_syntax(std::string_view source, const Options& options);

}  // namespace taskwheel::lowering
