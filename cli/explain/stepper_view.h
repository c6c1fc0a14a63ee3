#pragma once

#include "cli/explain/camera.h"
#include "cli/explain/view.h"

namespace taskwheel::cli {

/// Writes a page to `path` that steps through the run and needs no other file.
std::unique_ptr<TraceView> make_stepper_view(const Subject& subject, Camera& camera, std::string path);

}  // namespace taskwheel::cli
