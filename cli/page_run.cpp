#include "cli/page_run.h"

#include <fmt/core.h>

#include <cstring>
#include <filesystem>

#include "cli/terminal.h"
#include "engine/io/ascii.h"
#include "html/rendering/view.h"
#include "render/render.h"

namespace taskwheel::cli {
namespace {

bool is_standard_input(const Options& options) { return options.file == "-"; }

std::string root_of(const Options& options) {
  std::string folder = options.root.empty() ? std::filesystem::path(options.file).parent_path().native() : options.root;
  // A missing file is the clearer complaint than its missing folder.
  if (options.root.empty() && !folder.empty() && !std::filesystem::is_directory(folder)) io::read_file(options.file);
  return folder.empty() ? "." : folder;
}

loop::Clock make_clock(const Options& options) {
  const auto today = std::chrono::duration_cast<loop::Duration>(std::chrono::system_clock::now().time_since_epoch());
  return loop::Clock(options.clock, options.now.value_or(
                                        options.clock == loop::ClockMode::Real ? today : loop::Clock::kDefaultOrigin));
}

}  // namespace

PageRun::Input::Input(const Options& options) : site(root_of(options)) {
  for (const std::string& host : options.allowed_hosts) site.allow_host(host);
  std::string bytes = io::read_file(is_standard_input(options) ? "/dev/stdin" : options.file);
  const std::string extension =
      is_standard_input(options) ? ".js" : ascii::lower(std::filesystem::path(options.file).extension().native());
  if (!ascii::is_one_of(extension, {".html", ".htm", ".js", ".mjs"})) {
    throw std::runtime_error(
        fmt::format("cannot tell what {} is: its name must end in .html, .htm, .js or .mjs", options.file));
  }
  const auto located = site.url_of(is_standard_input(options) ? root_of(options) + "/stdin" : options.file);
  if (!located) throw std::runtime_error(fmt::format("{} is outside the root {}", options.file, options.root));
  url = *located;

  if (extension.starts_with(".htm")) {
    markup = std::move(bytes);
  } else {
    site.provide(url, "text/javascript", std::move(bytes));
    markup = fmt::format("<!doctype html><body><script{} src=\"{}\"></script>",
                         extension == ".mjs" ? " type=module" : "", url.path);
  }
}

PageRun::PageRun(const Options& options)
    : options_(options), input_(options), page_(page_options()), steps_(page_, options.steps) {
  page_.load(input_.markup, [this] { steps_.start(); });
}

html::Page::Options PageRun::page_options() {
  const auto print = [this](web::LogLevel level, std::string_view message) {
    // A script may run on briefly before it notices that the loop has stopped.
    if (page_.loop().stopped()) return;
    level == web::LogLevel::Log ? print_output(message) : print_diagnostic(message);
    if (output_error() != 0) page_.loop().stop();
  };
  return {.environment = {input_.site, print, [this](const web::UncaughtError& error) { report_uncaught(error); }},
          .url = input_.url,
          .create_renderer = &render::create_renderer,
          .clock = make_clock(options_),
          .seed = options_.seed};
}

void PageRun::report_uncaught(const web::UncaughtError& error) {
  had_uncaught_error_ = true;
  const auto& [message, position, excerpt, frames] = error.details;
  std::string text = position.line == 0 ? ""
                                        : fmt::format("{}:{}:{}: ", input_.site.with_paths(position.url), position.line,
                                                      position.column);
  text += (error.in_promise ? "Uncaught (in promise) " : "Uncaught ") + message;
  for (const std::string& part : {excerpt, input_.site.with_paths(frames)}) {
    if (!part.empty()) text.append("\n").append(ascii::trim(part, "\n"));
  }
  print_diagnostic(text);
}

ExitStatus PageRun::finish() {
  // To the end of that millisecond: reading the clock moves it by microseconds, which must not cost a timer its turn.
  page_.loop().run(options_.until ? std::optional(*options_.until + loop::Duration(999)) : std::nullopt);
  page_.realm().state<html::View>().rethrow_failure();
  if (const Step* skipped = steps_.next_step())
    print_diagnostic(fmt::format("taskwheel: {}: the run ended before this step", skipped->origin));
  if (options_.dump_dom) print_output(page_.serialize());
  if (!options_.screenshot.empty()) render::save_png(page_.paint(), options_.screenshot);
  if (output_error() != 0)
    throw std::runtime_error(fmt::format("cannot write the output: {}", std::strerror(output_error())));
  return had_uncaught_error_ ? ExitStatus::PageFailed : ExitStatus::Fine;
}

}  // namespace taskwheel::cli
