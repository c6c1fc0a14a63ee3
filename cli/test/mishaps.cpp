#include "cli/test/mishaps.h"

#include <fmt/core.h>

#include <algorithm>

#include "engine/io/ascii.h"
#include "engine/web/missing_scripts.h"

namespace taskwheel::cli::testing {
namespace {

bool mentions(std::string_view error, std::string_view part) { return error.find(part) != std::string_view::npos; }

}  // namespace

Mishaps::Mishaps(const Case& test_case, ProgramRun& run, const ConsoleCapture& console)
    : path_(test_case.sibling(".errors")), errors_(console.errors) {
  for (const std::string& line : std::filesystem::exists(path_) ? read_lines(path_) : Lines()) {
    if (!ascii::trim(line).empty()) listed_.emplace_back(ascii::trim(line));
  }
  // After an uncaught error, the status adds nothing.
  if (errors_.empty() && console.status != ExitStatus::Fine)
    errors_.push_back(fmt::format("Ended with exit status {}", static_cast<int>(console.status)));
  for (const std::string& url : run.realm().state<web::MissingScripts>().urls)
    missing_scripts_.push_back(
        fmt::format("Failed to load {}, or one of its imports", run.program().site.with_paths(url)));
}

std::optional<std::string> Mishaps::objection() const {
  if (auto error = first_unlisted(errors_)) return error;
  for (const std::string& part : listed_) {
    const auto has_part = [&](const std::string& error) { return mentions(error, part); };
    if (std::ranges::none_of(errors_, has_part) && std::ranges::none_of(missing_scripts_, has_part))
      return fmt::format("{} expects an error that did not happen: {}", path_, part);
  }
  return std::nullopt;
}

std::optional<std::string> Mishaps::first_unlisted(const Lines& happened) const {
  for (const std::string& error : happened) {
    if (std::ranges::none_of(listed_, [&](const std::string& part) { return mentions(error, part); }))
      return fmt::format("{}\nIf the case expects that, put a part of the line above in {}.", error, path_);
  }
  return std::nullopt;
}

}  // namespace taskwheel::cli::testing
