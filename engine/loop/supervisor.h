#pragma once

#include "engine/loop/clock.h"

namespace taskwheel::loop {

/// Lets someone who watches a loop live hold it back. Each call comes on the loop's thread and may block it,
/// but must queue no work and run no script.
class Supervisor {
 public:
  /// Nothing is runnable.
  virtual void will_wait() = 0;
  /// The virtual clock is about to jump. Gives how far it may: to `wake`, unless a task has been posted meanwhile.
  virtual Time pace(Time wake) = 0;
  /// Comes as a script starts, and again after each fixed amount of its work.
  virtual void script_goes_on() = 0;

 protected:
  ~Supervisor() = default;
};

}  // namespace taskwheel::loop
