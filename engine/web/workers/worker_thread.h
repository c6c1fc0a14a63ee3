#pragma once

#include <thread>

#include "engine/loop/event_loop.h"
#include "engine/web/workers/worker_global_scope.h"

namespace taskwheel::web {

/// A running worker: its thread, its loop and its realm. Destroying it terminates the worker and waits for that.
class WorkerThread {
 public:
  /// What the parent hears, each in a task of its own loop. They must hold no script value.
  struct Client {
    std::function<void(const UncaughtError&)> on_error;
    std::function<void()> on_load_failure;
    std::function<void()> on_close;
  };

  /// Throws std::system_error if the system has no thread to give.
  WorkerThread(js::Realm& parent, WorkerScript script, PortEnd port, Client client);
  ~WorkerThread();

 private:
  void run();
  void tell_parent(loop::Job steps);

  std::shared_ptr<loop::Mailbox> parent_;
  Client client_;
  loop::EventLoop loop_;
  std::optional<js::Realm> realm_;  ///< Made, used and destroyed on the thread.
  std::jthread thread_;             ///< It is declared last, so that it ends before anything that it uses.
};

}  // namespace taskwheel::web
