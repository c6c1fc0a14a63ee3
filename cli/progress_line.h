#pragma once

#include <chrono>
#include <string_view>

namespace taskwheel::cli {

/// One line on standard error that is rewritten in place. It shows only on a terminal, and not in a run that ends
/// at once.
class ProgressLine {
 public:
  ProgressLine();
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;
  ~ProgressLine() { clear(); }

  /// Cheap to call often: at most ten calls a second are drawn. `text` is the program's own, in ASCII.
  void show(std::string_view text);
  /// Call before printing anything else.
  void clear();

 private:
  bool is_enabled_;
  bool is_showing_ = false;
  std::chrono::steady_clock::time_point last_drawn_ = std::chrono::steady_clock::now();
};

}  // namespace taskwheel::cli
