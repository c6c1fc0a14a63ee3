// The inspector's buttons and their keys.
#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "cli/open/pacer.h"
#include "engine/trace/messages.h"

namespace taskwheel::cli {

struct Control {
  std::string_view key;  ///< As KeyboardEvent.key.
  trace::Message label;
  int width;
  std::optional<Pace> pace;  ///< Nothing for reloading.
};

/// From left to right. The first pauses a page that runs. F8 to F11 are as in browsers' debuggers.
inline constexpr std::array kControls{
    Control{"F8", trace::messages::kResume, 74, Pace::Run},
    Control{"F9", trace::messages::kStep, 84, Pace::ToEvent},
    Control{"F10", trace::messages::kNextTask, 80, Pace::ToTask},
    Control{"F11", trace::messages::kNextMicrotask, 104, Pace::ToMicrotask},
    Control{"F7", trace::messages::kSlowMotion, 92, Pace::Slow},
    Control{"F5", trace::messages::kReload, 70},
};

}  // namespace taskwheel::cli
