// Syntax errors that come from TypeScript or JSX say so, and others do not.
#include <doctest/doctest.h>

#include <initializer_list>
#include <string>

#include "engine/lowering/lowering.h"

namespace taskwheel::lowering {
namespace {

/// Each source must fail, as a script and as a module. `named` is a part of the message, or empty for plain JavaScript.
void check_named(const std::string& named, std::initializer_list<std::string> sources) {
  for (const std::string& source : sources) {
    for (const Goal goal : {Goal::Script, Goal::Module}) {
      if (goal == Goal::Script && (source.starts_with("import") || source.starts_with("export"))) continue;
      std::string message;
      try {
        lower(source, {.goal = goal});
      } catch (const SyntaxError& error) {
        message = error.what();
      }
      CAPTURE(source);
      CAPTURE(message);
      CHECK(!message.empty());
      CHECK((message.find(named.empty() ? "taskwheel does not run" : named) == std::string::npos) == named.empty());
    }
  }
}

TEST_CASE("type annotations are named") {
  check_named("annotation is TypeScript", {"let a: number",
                                           "let a!: A;",
                                           "const a: string = ''",
                                           "const a: 'b' | 'c' = 'b'",
                                           "var a = 1, b: B[] = []",
                                           "const {a}: {a: A} = b",
                                           "const [a]: [A] = b",
                                           "const a: Map<A, Set<B>> = b",
                                           "const f: () => void = g",
                                           "for (let i: number = 0; ;);",
                                           "function f(a: A) {}",
                                           "function f(a?: A, b?: B) {}",
                                           "function f(a?) {}",
                                           "function f(...a: A[]) {}",
                                           "function f({a}: A = {}) {}",
                                           "function f(): Promise<void> {}",
                                           "function f(a): a is A {}",
                                           "function f(a: A): B;",
                                           "f((a: A) => a)",
                                           "f((): void => {})",
                                           "f(async (a): Promise<A> => a)",
                                           "f((a, ...b): A => a)",
                                           "try {} catch (e: unknown) {}",
                                           "class A { a: A; }",
                                           "class A extends B { a?: A\n}",
                                           "class A { static #a: A = 1 }",
                                           "class A { m(a: A): void {} }",
                                           "x = { m(a: A) {} }",
                                           "x = `${/}/}` / 2; let a: A"});
}

TEST_CASE("TypeScript's declarations and operators are named") {
  check_named("interface is TypeScript",
              {"interface A { a: A }", "interface A<T> extends B {}", "export interface A {}"});
  check_named("alias is TypeScript", {"type A = B", "type A<T> = T[]", "export type A = B"});
  check_named("enum is TypeScript", {"enum A { a }", "const enum A {}", "export enum A {}"});
  check_named(
      "'readonly' is TypeScript",
      {"class A { private a = 1 }", "class A { readonly a }", "class A { public async m() {} }",
       "class A { constructor(private a: A) {} }", "class A { static readonly a = 1 }", "class A { override m() {} }"});
  check_named("'as' or 'satisfies' is TypeScript",
              {"a = b as B", "(a as any).b", "f(a as unknown as B[])", "a = [1] as const;", "a = {} satisfies A"});
  check_named("'!' is TypeScript", {"a!.b", "const a = f('b')!;", "f(a[0]!, 1)", "a = b! + 1"});
  check_named("brackets is TypeScript", {"function f<T>(a) {}", "class A<T> {}", "class A extends B<C> {}",
                                         "class A { m<T>() {} }", "f<A>()", "const a = new Map<string, number>()",
                                         "new Promise<void>((a) => a())", "f<A[]>([])", "const f = <T,>(a: T) => a"});
  check_named("is TypeScript", {"import type { A } from 'a'", "import type A from 'a'", "import { type A } from 'a'",
                                "export type { A }", "namespace A {}", "declare const a: A", "abstract class A {}",
                                "class A implements B {}"});
}

TEST_CASE("JSX is named") {
  check_named("is JSX", {"const a = <p>it's</p>", "f(<A b={1} />)", "f(() => <>a</>)",
                         "function f() { return (\n<div className='a'>\n</div>) }"});
}

TEST_CASE("slips in JavaScript are not taken for TypeScript or JSX") {
  check_named("", {"f(a: 1)",
                   "f(name: value)",
                   "f(a ?: b)",
                   "let a: 5",
                   "const a: b",
                   "const a: {b: 1};",
                   "a = [b: c]",
                   "a = b ? c : d : e",
                   "a = {b: c d: e}",
                   "a = {b: c; d: e}",
                   "if (a): b",
                   "if (a: b) {}",
                   "for (let a : b) {}",
                   "for (const a: b) {}",
                   "function f():\n  return 1",
                   "function f(a: 1) {}",
                   "class A { a: 1 }",
                   "class A { m: function () {} }",
                   "class A { m: () => {} }",
                   "class A { a: b, c: d }",
                   "class A { items: []; }",
                   "int a = 1",
                   "public class A {}",
                   "private a = 1",
                   "let enum = 1",
                   "type a",
                   "const {a as b} = c",
                   "import a as b from 'c'",
                   "try {} catch (Error as e) {}",
                   "f(such as this one)",
                   "if (a ! = b) {}",
                   "f(5!)",
                   "f(a !b)",
                   "f!);",
                   "let type a = 1",
                   "f((: a) => a)",
                   "a = < 1",
                   "if (a <> b) {}",
                   "if (a < b && c > ()) {}",
                   "for (i = 0; i<n; i++ {}",
                   "<script>a()</script>",
                   "<!doctype html><p></p>",
                   "f(a, b",
                   "const a;",
                   "a => b =>"});
}

}  // namespace
}  // namespace taskwheel::lowering
