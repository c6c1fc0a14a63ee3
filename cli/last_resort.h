#pragma once

#include "engine/loop/limits.h"

namespace taskwheel::cli {

/// The meter stops work at the points where that work reports to it. A library's call, such as the decoding of an
/// image, has none. While one of these lives, work that passes a limit all by itself without reporting ends the
/// process, with a message and status 3. Only one may live at a time; under interactive limits it does nothing.
class LastResort {
 public:
  explicit LastResort(const loop::Limits& limits);
  LastResort(const LastResort&) = delete;
  ~LastResort();

 private:
  bool is_armed_;
};

}  // namespace taskwheel::cli
