#pragma once

#include <span>

#include "cli/explain/camera.h"
#include "cli/explain/view.h"

namespace taskwheel::cli {

/// The stepper's data, as JSON of the type `Run` in stepper.js. All the words and decisions are in it, so that the
/// page only has to draw. `notice` says what was left out, if anything.
std::string write_storyboard(const Subject& subject, std::span<const trace::Event> events,
                             std::span<const Camera::Patch> patches, const Ending& ending, const std::string& notice);

}  // namespace taskwheel::cli
