#pragma once

#include <string>

#include "html/page.h"

namespace taskwheel::testing {

/// Thrown if a test page needs layout.
struct NoRenderer : std::exception {};

/// A page without a renderer, whose root holds nothing that it could load.
class TestPage {
 public:
  explicit TestPage(std::string_view markup = "<!doctype html><body>", const loop::Limits& limits = {});

  /// Runs a script and then the loop. Gives what has been logged or left uncaught since the last call, a line for each.
  std::string run(const std::string& script);

 private:
  io::Site site_;
  std::string output_;

 public:
  html::Page page;
};

}  // namespace taskwheel::testing
