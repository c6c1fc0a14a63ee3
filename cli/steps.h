// The language of --step and --steps.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/loop/clock.h"
#include "html/input/keys.h"

namespace taskwheel::cli {

struct Step {
  enum class Verb : std::uint8_t { Click, Type, Press, Wait, Load, Eval, Screenshot };

  Verb verb;
  std::string argument;
  std::string origin;  ///< Where the user wrote it: "--step", or a file and line.
};

// These throw std::runtime_error, naming the origin and the cause.
Step parse_step(std::string_view line, std::string origin);
/// Blank lines and lines that start with '#' are skipped.
std::vector<Step> parse_steps(std::string_view bytes, const std::string& path);

/// The step as a user would write it.
std::string text_of(const Step& step);

/// Each verb with its argument, for help and errors.
std::string describe_steps();

/// The keys of "Shift+Tab", or none if a name is unknown.
std::vector<html::Key> parse_chord(std::string_view text);

/// Nothing unless `text` is a number that is neither negative nor absurdly large.
std::optional<loop::Duration> parse_milliseconds(std::string_view text);

}  // namespace taskwheel::cli
