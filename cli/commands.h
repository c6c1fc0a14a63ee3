// The commands, and what the command line tells them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "cli/steps.h"
#include "engine/js/realm.h"
#include "engine/loop/clock.h"

namespace taskwheel::cli {

enum class ExitStatus : std::uint8_t { Fine = 0, PageFailed = 1, BadInput = 2, LimitReached = 3 };

struct Options {
  std::string file;
  std::vector<Step> steps;
  loop::ClockMode clock = loop::ClockMode::Virtual;
  std::optional<loop::Time> until;
  std::optional<loop::Duration> now;  ///< Since the Unix epoch.
  std::uint64_t seed = js::Realm::kDefaultSeed;
  std::string root;
  std::vector<std::string> allowed_hosts;
  std::string screenshot;
  bool dump_dom = false;
};

// Each throws std::runtime_error for input that it cannot use.
ExitStatus run(const Options& options);
ExitStatus open(const Options& options);

}  // namespace taskwheel::cli
