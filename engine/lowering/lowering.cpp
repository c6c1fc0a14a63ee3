#include "engine/lowering/lowering.h"

#include "engine/lowering/scopes.h"
#include "engine/lowering/syntax/parser.h"
#include "engine/lowering/transforms/lowerer.h"

namespace taskwheel::lowering {

Program lower(std::string_view source, const Options& options) {
  if (source.size() >= std::numeric_limits<Offset>::max()) throw SyntaxError("The source is 4 GB or larger", 0);
  Program program;
  Arena arena;
  Names names(arena);
  Function* top = Parser(source, options, arena, names, program.module).parse();
  analyze_scopes(*top, options, arena, names, program);
  program.code.reserve(source.size() * 2);
  program.positions.reserve(source.size() / 8);
  Lowerer(options, arena, program).lower(*top);
  return program;
}

}  // namespace taskwheel::lowering
