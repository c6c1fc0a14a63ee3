#include "tests/properties/test_page.h"

#include "engine/js/language/script.h"

namespace taskwheel::testing {

TestPage::TestPage(std::string_view markup, const loop::Limits& limits)
    : site_(TASKWHEEL_SOURCE_DIR "/tests/properties"),
      page({.environment = {
                site_, [this](web::LogLevel, std::string_view line) { output_.append(line) += '\n'; },
                [this](const web::UncaughtError& error) { output_ += "Uncaught " + error.details.message + '\n'; }},
            .url = io::Url::parse("http://localhost/").value_or(io::Url()),
            .create_renderer = [](const auto&...) -> std::unique_ptr<html::Renderer> { throw NoRenderer(); }}) {
  page.loop().meter().set_limits(limits);
  page.load(markup, [] {});
  page.loop().run();
}

std::string TestPage::run(const std::string& script) {
  page.realm().run_script([&] { js::evaluate_script(page.realm(), {script, {"test.js", 1, 1}}); });
  page.loop().run();
  return std::exchange(output_, {});
}

}  // namespace taskwheel::testing
