#include "engine/web/browser_policy.h"

#include <algorithm>

namespace taskwheel::web {
namespace {

using loop::TaskSource;

/// Lower runs sooner.
int rank_of(TaskSource source) {
  switch (source) {
    case TaskSource::UserInteraction: return 0;
    case TaskSource::Parsing: return 1;
    case TaskSource::UserBlockingContinuation: return 2;
    case TaskSource::UserBlockingTask: return 3;
    case TaskSource::UserVisibleContinuation: return 4;
    case TaskSource::DomManipulation:
    case TaskSource::Networking:
    case TaskSource::NavigationAndTraversal:
    case TaskSource::FileReading:
    case TaskSource::Timer:
    case TaskSource::PostedMessage:
    case TaskSource::PortMessage:
    case TaskSource::Worker:
    case TaskSource::MainScript:
    case TaskSource::Immediate:
    case TaskSource::CloseCallback:
    case TaskSource::ProcessEvent:
    case TaskSource::UserVisibleTask:
    case TaskSource::Rendering: return 5;
    case TaskSource::BackgroundContinuation: return 6;
    case TaskSource::BackgroundTask: return 7;
    case TaskSource::Idle: break;
  }
  return 8;
}

bool is_prioritized(TaskSource source) {
  return source >= TaskSource::UserBlockingContinuation && source <= TaskSource::BackgroundTask;
}

/// Leaves out the sources that the standards themselves put behind another runnable one.
std::span<TaskSource> legal_sources(std::span<TaskSource> runnable) {
  TaskSource most_urgent = TaskSource::BackgroundTask;
  for (const TaskSource source : runnable) {
    if (is_prioritized(source)) most_urgent = std::min(most_urgent, source);
  }
  return {runnable.begin(), std::remove_if(runnable.begin(), runnable.end(), [&](TaskSource source) {
            return source == TaskSource::Idle || (is_prioritized(source) && source != most_urgent);
          })};
}

}  // namespace

TaskSource BrowserPolicy::select_task_source(loop::EventLoop& loop, std::span<TaskSource> runnable) {
  if (runnable.size() == 1) return runnable[0];
  const std::span legal = legal_sources(runnable);
  const auto usual = std::ranges::min_element(legal, {}, &rank_of);
  std::rotate(legal.begin(), usual, usual + 1);
  return HostPolicy::select_task_source(loop, legal);
}

}  // namespace taskwheel::web
