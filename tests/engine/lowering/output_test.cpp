// What lowered code costs. That it behaves is tested by running it, in tests/engine/js/language.
#include <doctest/doctest.h>

#include <algorithm>
#include <string>

#include "engine/lowering/lowering.h"

namespace taskwheel::lowering {
namespace {

bool lowers_to_contain(std::string_view source, std::string_view part) {
  std::string code = lower(source).code;
  std::erase(code, '\n');
  return code.find(part) != std::string::npos;
}

TEST_CASE("variables that no closure sees stay in registers, unchecked") {
  constexpr std::string_view kSource = "function f(a) { for (let i = 0; i < a; i++) { const b = i; a -= b; } }";
  CHECK(lowers_to_contain(kSource, "for(;#i#1<#a;#i#1++){@round();#b#2=#i#1;#a-=#b#2;}"));
  CHECK_FALSE(lowers_to_contain(kSource, "@scope"));
}

TEST_CASE("only a block whose variables need it gets an environment") {
  CHECK(lowers_to_contain("{ let a = 1, b = 2; later(() => b); }", R"(@scope("l","b"))"));
  CHECK(lowers_to_contain("function f() { a; let a; }", R"(@scope("l","a"))"));
  CHECK_FALSE(lowers_to_contain("function f() { let a = 1; return () => a; }", "@scope"));
  CHECK_FALSE(lowers_to_contain("(function named() {})", "@scope"));
}

TEST_CASE("no function is added for a loop, a generator or an await") {
  CHECK(lower("for (let i = 0; i < 3; i++) later(() => i);").functions.size() == 2);
  CHECK(lower("async function* f() { for await (const a of b) yield* await a; }").functions.size() == 2);
}

TEST_CASE("each function's info says what its text cannot") {
  constexpr std::string_view kSource = "const f = async (a, b = 1, ...c) => arguments;";
  const FunctionInfo info = lower(kSource).functions.at(1);
  CHECK(info.name == "f");
  CHECK(info.length == 1);
  CHECK(info.kind == FunctionKind::Arrow);
  CHECK(info.is_async);
  CHECK(info.has_rest);
  CHECK_FALSE(info.uses_arguments);
  CHECK(kSource.substr(info.start, info.end - info.start) == "async (a, b = 1, ...c) => arguments");
}

TEST_CASE("each generated line has a position") {
  const Program program = lower("first();\nsecond.method('\\n', `\n`);");
  CHECK(program.positions.size() == std::ranges::count(program.code, '\n') + 1);
  const Position call = program.positions.back();
  CHECK(call.offset == 16);
  CHECK(call.subject_start == 9);
  CHECK(call.subject_end == 22);
}

}  // namespace
}  // namespace taskwheel::lowering
