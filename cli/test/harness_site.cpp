#include "cli/test/harness_site.h"

#include <fmt/core.h>

#include "cli/test/lines.h"
#include "engine/io/ascii.h"

namespace taskwheel::cli::testing {
namespace {

constexpr const char* kOwnHarness =
#include "testharness.js.inc"
    ;
constexpr const char* kReportScript =
#include "report.js.inc"
    ;
constexpr const char* kOwnTestDriver =
#include "testdriver.js.inc"
    ;

/// web-platform-tests leave testharnessreport.js and testdriver-vendor.js to whoever runs them.
io::Response with_harness(const io::Url& url, io::Response on_disk) {
  const auto script = [](std::string text) { return io::Response::success("text/javascript", std::move(text)); };
  const std::string name = url.path.substr(url.path.rfind('/') + 1);
  const bool is_absent = on_disk.status == 404;
  if (name == "testharness.js" && (is_absent || on_disk.ok()))
    return script((is_absent ? kOwnHarness : on_disk.text()) + "\n;" + kReportScript);
  if (name == "testharnessreport.js") return script("");
  if (name == "testdriver-vendor.js" || (name == "testdriver.js" && is_absent)) return script(kOwnTestDriver);
  return on_disk;
}

std::string escape_markup(std::string_view text) {
  std::string escaped;
  for (const char c : text) escaped += c == '&' ? "&amp;" : c == '<' ? "&lt;" : c == '"' ? "&quot;" : std::string(1, c);
  return escaped;
}

// https://web-platform-tests.org/writing-tests/testharness.html#tests-for-other-or-multiple-globals-any-js
std::string page_for_script(const Program& program) {
  const auto script_tag = [](std::string_view url) {
    return fmt::format("<script src=\"{}\"></script>", escape_markup(url));
  };
  std::string markup =
      "<!doctype html><meta charset=utf-8><script>self.GLOBAL = {isWindow: () => true, isWorker: () => false, "
      "isShadowRealm: () => false}</script>" +
      script_tag("/resources/testharness.js");
  std::string includes;
  for (const std::string& line : split_lines(program.site.respond_to({program.url}).text())) {
    if (!line.starts_with("//")) break;
    const std::string_view comment = ascii::trim(line, "/ \t");
    if (!comment.starts_with("META:")) continue;
    const std::string_view setting = ascii::trim(comment.substr(std::size("META")));
    const std::string_view value = setting.substr(setting.find('=') + 1);
    if (setting.starts_with("script=")) includes += script_tag(value);
    if (setting.starts_with("title=")) markup += fmt::format("<title>{}</title>", escape_markup(value));
  }
  return markup + "<div id=log></div>" + includes + script_tag(program.url.path);
}

}  // namespace

void provide_harness(Program& program) {
  program.site.set_filter(&with_harness);
  program.may_be_module = false;
  if (program.kind != Program::Kind::Page) program.markup = page_for_script(program);
}

}  // namespace taskwheel::cli::testing
