#include "tests/engine/js/language/async_programs.h"

#include <random>
#include <string_view>
#include <vector>

namespace taskwheel::testing {
namespace {

// The ticks show the turn in which everything else happens.
constexpr std::string_view kPrelude = R"(
const show = (v) => v instanceof Error ? v.name : Array.isArray(v) ? `[${v.map(show)}]`
  : Object(v) !== v ? String(v) : 'done' in v ? `{${show(v.value)},${v.done}}` : typeof v;
const say = (tag, v) => { log(tag, show(v)); return v; };
const watch = (tag, p) => Promise.resolve(p).then((v) => say(tag, v), (e) => say(`${tag}!`, e));
let ticks = Promise.resolve();
for (let i = 0; i < 30; i++) ticks = ticks.then(() => log(`t${i}`));
let x = 0;
)";

// Nothing here races. Timers fall due only at 200, 400, 1000 and 1200 ms, and shortly before each of those times
// the loop is held up until all of its timers are due.
constexpr std::string_view kNodePrelude = R"(
const lines = [], handles = [], held = new Set();
const log = (...values) => { lines.push(values.join(' ')); };
const sleep = typeof Atomics === 'object' ? (ms) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms)
  : (ms) => { for (const end = Date.now() + ms; Date.now() < end;); };
let now = 0;
const later = (ms, callback) => {
  const due = now + ms;
  if (now > 0 && (ms !== 200 || now % 800 !== 200)) return setImmediate(callback);
  if (!held.has(due)) setTimeout(() => { sleep(150); now = due; }, ms - 75);
  held.add(due);
  return setTimeout(callback, ms);
};
const clear = (handle) => handle && (handle.refresh ? clearTimeout : clearImmediate)(handle);
process.on('uncaughtException', (e) => say('uncaught', e));
process.on('unhandledRejection', (e) => say('unhandled', e));
process.on('rejectionHandled', () => log('handled'));
process.once('beforeExit', () => setImmediate(log, 'revived'));
process.on('exit', () => console.log(lines.join(' | ')));
)";

struct Place {
  bool is_async = false;
  bool is_generator = false;
  bool in_function = false;
  bool in_loop = false;
};

struct Rule {
  char symbol;
  /// What the place must be: `a`sync, `g`enerator, `s`ynchronous, in a `f`unction, in a `l`oop.
  /// And the dialect: one of `n`ode's, or `m`odern.
  std::string_view needs;
  std::string_view text;
};

// In a rule's text, `$` and a letter expand: N to a fresh number; F, A, G and H to the body of a plain, async,
// generator or async generator function; L to a loop's body; B to a callback's; and the others by these rules. The
// first rule of each symbol is the one that ends the expansion.
//
// Two things are left out, since Node's versions disagree on them. One is closing a synchronous iterator that `for
// await` or an async `yield*` has wrapped, after it gave a rejected promise or had no `throw` method. The other is
// passing a rejected promise to `return` while the generator is in a `yield*`. For Node 10 `continue` is left out
// too: after one in its last round, `for await` there closes an iterator that has already finished.
const std::vector<Rule> kRules = {
    // Expressions.
    {'E', "", "$N"},
    {'E', "", "$P"},
    {'E', "", "$P"},
    {'E', "", "$T"},
    {'E', "", "say($N, $E)"},
    {'E', "", "[$E, $E]"},
    {'E', "", "(++x % 2 ? $E : $E)"},
    {'E', "a", "(await $E)"},
    {'E', "a", "(await $P)"},
    {'E', "a", "(x += (await $E, $N))"},
    {'E', "a", "`${x++}:${show(await $E)}:${x}`"},
    {'E', "am", "(([a = $N, b]) => a ?? b)([await $E, await $E])"},
    {'E', "g", "(yield $E)"},
    {'E', "gs", "(yield* $Y)"},
    {'E', "ga", "(yield* $I)"},
    // Promises.
    {'P', "", "Promise.resolve($N)"},
    {'P', "", "Promise.resolve($E)"},
    {'P', "", "Promise.reject($N)"},
    {'P', "", "new Promise((resolve) => resolve($V))"},
    {'P', "", "(async () => $A)()"},
    {'P', "", "(async function () $A)()"},
    {'P', "", "$P.then((v) => $F)"},
    {'P', "", "$P.then(async (v) => $A, (e) => $F)"},
    {'P', "", "$P.catch((e) => say($N, e))"},
    {'P', "", "$P.finally(() => $F)"},
    {'P', "", "Promise.all([$E, $E])"},
    {'P', "", "Promise.race([$E, $E])"},
    {'P', "m", "Promise.any([$E, $E])"},
    {'P', "m", "Promise.allSettled([$E])"},
    {'P', "n", "new Promise((resolve) => process.nextTick(resolve, $V))"},
    {'P', "n", "new Promise((resolve) => setImmediate(resolve, $N))"},
    {'P', "n", "new Promise((resolve) => later($D, resolve))"},
    // Delays.
    {'D', "", "200"},
    {'D', "", "1000"},
    // Callbacks for Node's loop.
    {'C', "", "process.nextTick(log, $N);"},
    {'C', "", "process.nextTick(() => $B);"},
    {'C', "", "handles.push(setImmediate(() => $B));"},
    {'C', "", "handles.push(later($D, () => $B));"},
    {'C', "", "for (const i of [1, 2]) setImmediate(() => $B);"},
    {'C', "", "for (const i of [1, 2]) later(200, () => $B);"},
    {'C', "", "Promise.resolve().then(() => $B);"},
    {'C', "m", "queueMicrotask(() => $B);"},
    {'C', "", "clear(handles.pop());"},
    // Values for use inside a plain function.
    {'V', "", "$N"},
    {'V', "", "Promise.resolve($N)"},
    {'V', "", "Promise.reject($N)"},
    {'V', "", "(async () => $A)()"},
    {'V', "", "$T"},
    // Thenables.
    {'T', "", "({ then(resolve) { log($N); resolve($N); } })"},
    {'T', "", "({ then(resolve) { Promise.resolve().then(() => resolve($V)); } })"},
    {'T', "", "({ then(resolve, reject) { reject($N); resolve($N); } })"},
    {'T', "", "({ get then() { log($N); return (resolve) => resolve($V); } })"},
    {'T', "", "({ then() { throw $N; } })"},
    // Synchronous iterables.
    {'Y', "", "[$N, $N]"},
    {'Y', "", "(function* () $G)()"},
    // What `for await` can iterate.
    {'I', "", "(async function* () { yield $N; })()"},
    {'I', "", "(async function* () $H)()"},
    {'I', "", "(async function* () { try { yield $V; yield $V; } finally $H })()"},
    {'I', "", "(function* () { yield $N; yield Promise.resolve($N); })()"},
    {'I', "",
     "({ i: 0, [Symbol.asyncIterator]() { return this; }, return() { log($N); return $R; },"
     " next() { return Promise.resolve({ value: $V, done: this.i++ > 1 }); } })"},
    // What a hand-written `return` gives.
    {'R', "", "({ done: true, value: $N })"},
    {'R', "", "Promise.resolve({ done: true, value: $V })"},
    {'R', "", "$V"},
    // Requests to the generator `it`.
    {'Q', "", "watch($N, it.next($N));"},
    {'Q', "", "watch($N, it.next()); $Q"},
    {'Q', "", "watch($N, it.return($N));"},
    {'Q', "", "watch($N, it.return(Promise.resolve($N).then((v) => v)));"},
    {'Q', "", "watch($N, it.throw($N));"},
    {'Q', "", "Promise.resolve().then(() => { $Q });"},
    {'Q', "", "it.next().then(() => { $Q }, () => { $Q });"},
    // Statements.
    {'S', "", "log($N);"},
    {'S', "", "watch($N, $P);"},
    {'S', "", "say($N, $E);"},
    {'S', "", "$S $S"},
    {'S', "", "try { $S $S } catch (e) { say($N, e); $S }"},
    {'S', "", "try { $S } finally { log($N); $S }"},
    {'S', "", "try { $S } catch { $S } finally { $S }"},
    {'S', "", "for (let i = 0; i < 2; i++) { watch($N, i).then(() => log(i)); $L }"},
    {'S', "", "for (const v of $Y) { say($N, v); $L }"},
    {'S', "", "{ const it = (async function* () $H)(); $Q $Q $Q }"},
    {'S', "",
     "{ const it = (async function* () { try { yield $V; } catch (e) { yield e; } finally { await $V; } })();"
     " $Q watch($N, it.return($V)); $Q }"},
    {'S', "n", "$C"},
    {'S', "n", "$C"},
    {'S', "n", "$C $C"},
    {'S', "f", "if (++x % 2) return $E;"},
    {'S', "f", "if (++x % 3 === 0) throw $N;"},
    {'S', "l", "if (++x % 2) break;"},
    {'S', "lm", "if (++x % 2) continue;"},
    {'S', "a", "say($N, await $E);"},
    {'S', "a", "for await (const v of $I) { say($N, v); $L }"},
    {'S', "g", "say($N, yield $E);"},
    {'S', "g", "try { yield $E; } finally { $S }"},
};

class ProgramGenerator {
 public:
  explicit ProgramGenerator(std::uint32_t seed, Dialect dialect) : random_(seed), dialect_(dialect) {}

  std::string program() {
    const bool is_node = dialect_ != Dialect::Language;
    text_.append(is_node ? kNodePrelude : "").append(kPrelude);
    if (is_node) expand("$C\n$C\n$C\n", {}, 0);
    expand("watch($N, (async () => $A)());\ntry { $S } catch (e) { say($N, e); }\nwatch($N, $P);\n", {}, 0);
    return text_;
  }

 private:
  static constexpr int kDeepest = 5;

  [[nodiscard]] bool allows(const Rule& rule, Place place) const {
    const auto lacks = [&](char need, bool has) { return !has && rule.needs.find(need) != std::string_view::npos; };
    return !lacks('a', place.is_async) && !lacks('s', !place.is_async) && !lacks('g', place.is_generator) &&
           !lacks('f', place.in_function) && !lacks('l', place.in_loop) && !lacks('n', dialect_ != Dialect::Language) &&
           !lacks('m', dialect_ != Dialect::Node10);
  }

  void expand(std::string_view text, Place place, int depth) {
    for (std::size_t index = 0; index < text.size(); ++index) {
      if (text[index] == '$' && text[index + 1] != '{') {
        expand_symbol(text[++index], place, depth);
      } else {
        text_ += text[index];
      }
    }
  }

  void expand_symbol(char symbol, Place place, int depth) {
    if (symbol == 'N') {
      text_ += std::to_string(++numbers_);
    } else if (symbol == 'B') {
      expand("{ log($N); $C $S }", {.in_function = true}, depth);
    } else if (symbol == 'L') {
      place.in_loop = true;
      expand("$S", place, depth);
    } else if (std::string_view("FAGH").find(symbol) != std::string_view::npos) {
      expand("{ $S $S return $E; }", {symbol == 'A' || symbol == 'H', symbol == 'G' || symbol == 'H', true}, depth);
    } else {
      std::vector<std::string_view> choices;
      for (const Rule& rule : kRules) {
        if (rule.symbol == symbol && allows(rule, place)) choices.push_back(rule.text);
      }
      expand(choices[depth < kDeepest ? random_() % choices.size() : 0], place, depth + 1);
    }
  }

  std::mt19937 random_;
  Dialect dialect_;
  std::string text_;
  int numbers_ = 0;
};

}  // namespace

std::string generate_async_program(std::uint32_t seed, Dialect dialect) {
  return ProgramGenerator(seed, dialect).program();
}

}  // namespace taskwheel::testing
