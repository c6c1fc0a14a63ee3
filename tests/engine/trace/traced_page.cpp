#include "tests/engine/trace/traced_page.h"

#include <algorithm>

#include "engine/io/ascii.h"
#include "engine/trace/recorder.h"
#include "html/page.h"

namespace taskwheel::testing {

TracedPage::TracedPage(const std::string& script, const std::string& markup) {
  const io::Site site(TASKWHEEL_SOURCE_DIR "/tests/engine/trace");
  trace::Recorder recorder([this](const trace::Event& event) {
    events.push_back(event);
    history.apply(event);
  });
  html::Page page(
      {.environment = {
           site, [&](web::LogLevel, std::string_view text) { recorder.log(trace::Level::Log, text); },
           [&](const web::UncaughtError& error) { recorder.log(trace::Level::Error, error.details.message); }},
       .url = io::Url::parse("http://localhost/page.html").value_or(io::Url()),
       .observer = &recorder});
  recorder.attach(page.realm());
  page.load(markup + "<script>var log = console.log; " + script + "</script>", [] {});
  page.loop().run();
}

std::string TracedPage::told(std::initializer_list<trace::Event::Type> types) const {
  std::vector<std::string> sentences;
  for (const trace::Event& event : events) {
    if (std::ranges::count(types, event.type) > 0 && (event.work->number != 0 || event.work->is_wait()))
      sentences.push_back(wording.describe(event));
  }
  return ascii::join(sentences, " | ");
}

std::string TracedPage::reasons(trace::Reason::Kind kind) const {
  std::vector<std::string> sentences;
  for (const trace::Event& event : events) {
    for (const trace::Reason& reason : event.reasons) {
      if (reason.kind == kind && (event.type != trace::Event::Type::Started || event.work->number != 0))
        sentences.push_back(wording.describe(reason));
    }
  }
  return ascii::join(sentences, " | ");
}

const trace::Event& TracedPage::logged(std::string_view text) const {
  return events.at(std::ranges::find(events, text, &trace::Event::text) - events.begin());
}

trace::Queues TracedPage::queues_after(const trace::Event& event) const {
  trace::Queues queues;
  for (const trace::Event& each : std::span(events.data(), &event + 1)) queues.apply(each);
  return queues;
}

}  // namespace taskwheel::testing
