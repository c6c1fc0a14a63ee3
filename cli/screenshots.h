#pragma once

#include <string>
#include <vector>

#include "cli/output_guard.h"
#include "html/page.h"

namespace taskwheel::cli {

/// The pictures that one run takes. One that would replace a file is held back until the run is over, since only then
/// is it known that the page does not load that file.
class Screenshots {
 public:
  /// Someone who watches the run gets each picture at once.
  Screenshots(const OutputGuard& guard, bool is_watched) : guard_(guard), is_watched_(is_watched) {}

  // Both throw std::runtime_error for a file that cannot or must not be written.
  void take(html::Page& page, const std::string& path);
  void write_held();

 private:
  struct Held {
    std::string path;
    std::string png;
  };

  const OutputGuard& guard_;
  bool is_watched_;
  std::vector<Held> held_;
};

}  // namespace taskwheel::cli
