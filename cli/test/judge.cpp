#include "cli/test/judge.h"

#include <fmt/core.h>

#include "cli/test/harness.h"
#include "cli/test/recording.h"
#include "engine/io/ascii.h"
#include "engine/io/encoding.h"
#include "engine/io/site.h"

namespace taskwheel::cli::testing {
namespace {

/// Reads `// host: node`, or the same in another kind of comment, from the first line after any `#!`.
std::optional<Host> declared_host(const std::string& path) {
  const std::string source = io::decode(io::read_file(path));
  std::string_view rest = source;
  if (rest.starts_with("#!")) rest.remove_prefix(std::min(rest.find_first_of("\r\n"), rest.size()));
  rest = ascii::trim(rest);
  const std::string line = ascii::lower(rest.substr(0, rest.find_first_of("\r\n")));
  if (!line.starts_with("//") && !line.starts_with("/*") && !line.starts_with("<!--")) return std::nullopt;

  const std::string_view comment = ascii::trim(line, "/*<!-> \t");
  const std::size_t sign = comment.find_first_of(":=");
  if (sign == std::string_view::npos || ascii::trim(comment.substr(0, sign)) != "host") return std::nullopt;
  const std::string_view value = ascii::trim(comment.substr(sign + 1));
  const std::string_view name = value.substr(0, value.find_first_of(" \t*-,;."));
  if (const auto host = parse_host(name)) return host;
  throw std::runtime_error(fmt::format("{}: the host '{}' is not 'browser', 'node' or 'node10'", path, value));
}

}  // namespace

Verdict judge(const Case& test_case, Options options, const Deadline& deadline, bool update, RunHooks hooks) try {
  using Kind = Case::Kind;
  if (test_case.kind == Kind::Orphan) return Verdict::failure("no .html, .htm, .js, .mjs or .cjs file has this name");
  const bool has_harness = test_case.kind == Kind::HarnessPage || test_case.kind == Kind::HarnessScript;

  options.file = test_case.path;
  const std::optional<Host> host = declared_host(options.file);
  if (has_harness && host.value_or(Host::Browser) != Host::Browser)
    return Verdict::failure("testharness.js runs only under the browser host");
  if (const std::string errors = test_case.sibling(".errors"); has_harness && std::filesystem::exists(errors))
    return Verdict::failure(errors + " is for a recorded case; use setup({allow_uncaught_exception: true})");
  // A folder may mix pages with Node's scripts.
  options.host = host.value_or(has_harness || test_case.is_page() ? Host::Browser : options.host);
  if (const std::string steps = test_case.sibling(".steps"); std::filesystem::exists(steps)) {
    options.steps = parse_steps(io::read_file(steps), steps);
    options.inputs.push_back(steps);
  }

  return has_harness ? judge_subtests(options, deadline, std::move(hooks))
                     : judge_output(test_case, options, deadline, update, std::move(hooks));
} catch (const std::runtime_error& error) {
  return Verdict::failure(error.what());
}

}  // namespace taskwheel::cli::testing
