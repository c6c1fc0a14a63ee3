#include "cli/program.h"

#include <fmt/core.h>

#include <filesystem>

#include "engine/io/ascii.h"

namespace taskwheel::cli {
namespace {

bool is_standard_input(const Options& options) { return options.file == "-"; }

std::string root_of(const Options& options) {
  std::string folder = options.root.empty() ? std::filesystem::path(options.file).parent_path().native() : options.root;
  // A missing file is the clearer complaint than its missing folder.
  if (options.root.empty() && !folder.empty() && !std::filesystem::is_directory(folder)) io::read_file(options.file);
  return folder.empty() ? "." : folder;
}

}  // namespace

Program::Program(const Options& options) : site(root_of(options)) {
  for (const std::string& host : options.allowed_hosts) site.allow_host(host);
  const std::string file = is_standard_input(options) ? "/dev/stdin" : options.file;
  std::string bytes = io::read_file(file);
  const std::string extension =
      is_standard_input(options) ? ".js" : ascii::lower(std::filesystem::path(options.file).extension().native());
  if (ascii::is_one_of(extension, {".ts", ".mts", ".cts", ".tsx", ".jsx"})) {
    throw std::runtime_error(fmt::format("{} is {}, which taskwheel does not run: compile it to JavaScript first", file,
                                         extension == ".jsx" ? "JSX" : "TypeScript"));
  }
  if (!ascii::is_one_of(extension, {".html", ".htm", ".js", ".mjs", ".cjs"})) {
    throw std::runtime_error(
        fmt::format("cannot tell what {} is: its name must end in .html, .htm, .js or .mjs", options.file));
  }
  const std::filesystem::path named =
      std::filesystem::absolute(is_standard_input(options) ? root_of(options) + "/stdin" : options.file);
  const auto located = site.url_of(named);
  if (!located) throw std::runtime_error(fmt::format("{} is outside the root {}", options.file, options.root));
  url = *located;
  source_url = options.host == Host::Browser ? url.href() : site.with_paths(url.href());
  path = std::filesystem::path(site.locate(named.parent_path()).path) / named.filename();

  if (extension.starts_with(".htm")) {
    markup = std::move(bytes);
  } else {
    kind = extension == ".mjs" ? Kind::Module : Kind::Script;
    may_be_module = extension == ".js";
    site.provide(url, "text/javascript", std::move(bytes));
    markup = fmt::format("<!doctype html><body><script{} src=\"{}\"></script>",
                         kind == Kind::Module ? " type=module" : "", url.path);
  }

  on_found(nullptr);
  outputs->note_input(file);
  for (const std::string& input : options.inputs) outputs->note_input(input);
  for (const Step& step : options.steps) {
    if (step.verb == Step::Verb::Screenshot) outputs->claim(step.argument, OutputKind::Picture);
  }
  if (!options.screenshot.empty()) outputs->claim(options.screenshot, OutputKind::Picture);
}

void Program::on_found(std::function<void(const std::string&)> listener) {
  site.on_found([guard = outputs, listener = std::move(listener)](const std::string& found) {
    guard->note_input(found);
    if (listener) listener(found);
  });
}

}  // namespace taskwheel::cli
