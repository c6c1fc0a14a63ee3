#pragma once

#include "engine/loop/host_policy.h"

namespace taskwheel::web {

/// A browser's loop: the oldest task runs next, except that input, parsing and urgent posted tasks go first,
/// and background and idle ones last.
class BrowserPolicy final : public loop::HostPolicy {
 private:
  loop::TaskSource select_task_source(loop::EventLoop& loop, std::span<loop::TaskSource> runnable) override;
};

}  // namespace taskwheel::web
