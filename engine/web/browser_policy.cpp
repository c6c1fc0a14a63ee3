#include "engine/web/browser_policy.h"

#include <algorithm>

namespace taskwheel::web {
namespace {

/// Lower runs sooner.
int rank_of(loop::TaskSource source) {
  switch (source) {
    case loop::TaskSource::UserInteraction: return 0;
    case loop::TaskSource::Parsing: return 1;
    case loop::TaskSource::DomManipulation:
    case loop::TaskSource::Networking:
    case loop::TaskSource::Timer:
    case loop::TaskSource::Rendering: break;
  }
  return 2;
}

}  // namespace

loop::TaskSource BrowserPolicy::select_task_source(loop::EventLoop& loop, std::span<loop::TaskSource> runnable) {
  const auto usual =
      std::min_element(runnable.begin(), runnable.end(), [](auto a, auto b) { return rank_of(a) < rank_of(b); });
  std::rotate(runnable.begin(), usual, usual + 1);
  return HostPolicy::select_task_source(loop, runnable);
}

}  // namespace taskwheel::web
