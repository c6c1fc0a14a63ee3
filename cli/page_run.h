#pragma once

#include "cli/commands.h"
#include "cli/step_runner.h"
#include "engine/io/site.h"
#include "html/page.h"

namespace taskwheel::cli {

/// The user's file as a page, with its console on the terminal and its steps lined up: what every command
/// starts from. Throws std::runtime_error for input that it cannot use.
class PageRun {
 public:
  /// `options` must outlive this.
  explicit PageRun(const Options& options);

  html::Page& page() { return page_; }

  /// Runs the loop to its end, then writes the picture and the markup if they were asked for.
  ExitStatus finish();

 private:
  /// The site, and the page that shows the user's file on it.
  struct Input {
    explicit Input(const Options& options);

    io::Site site;
    io::Url url;
    std::string markup;
  };

  html::Page::Options page_options();
  void report_uncaught(const web::UncaughtError& error);

  const Options& options_;
  Input input_;
  bool had_uncaught_error_ = false;
  html::Page page_;
  StepRunner steps_;
};

}  // namespace taskwheel::cli
