#include "engine/lowering/syntax/module_syntax.h"

#include "engine/lowering/syntax/parser.h"

namespace taskwheel::lowering {

bool has_module_syntax(std::string_view source, const Options& options) {
  Arena arena;
  Names names(arena);
  ModuleEntries entries;
  try {
    Parser(source, options, arena, names, entries).parse();
    return false;
  } catch (const ModuleSyntaxError&) {
    return true;
  } catch (const SyntaxError&) {
    return false;
  }
}

}  // namespace taskwheel::lowering
