// The page time that computation takes under the virtual clock, in nanoseconds: about what it takes in a browser.
// Each cost belongs to something that the program's source or the language's standard does, and none to how we run it,
// so that a program takes the same time on every machine. docs/commands.md lists them for users.
#pragma once

#include <cstdint>

namespace taskwheel::loop::costs {

/// Each time that a loop's body begins, and each element that an array method goes through.
inline constexpr std::int64_t kRound = 1;
/// Each call or `new` that the program makes, and each callback or comparison that an array method makes for it.
inline constexpr std::int64_t kCall = 4;
inline constexpr std::int64_t kMicrotask = 20;
/// Each UTF-16 code unit that JSON.parse reads or JSON.stringify writes.
inline constexpr std::int64_t kJsonCharacter = 4;

/// So much is free in each task, together with its microtasks, so that ordinary programs keep their exact times.
inline constexpr std::int64_t kFreeInEachTask = 1'000'000;

}  // namespace taskwheel::loop::costs
