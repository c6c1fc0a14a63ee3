#pragma once

#include "engine/trace/history.h"
#include "engine/trace/queues.h"
#include "engine/trace/wording.h"

namespace taskwheel::testing {

/// Runs a page whose one script starts on its first line, and keeps the events. `log` stands for `console.log`.
struct TracedPage {
  explicit TracedPage(const std::string& script, const std::string& markup = "");

  /// Each event of these types that concerns the user's work, in English, joined by " | ".
  [[nodiscard]] std::string told(std::initializer_list<trace::Event::Type> types) const;
  /// The reasons of this kind, joined the same way.
  [[nodiscard]] std::string reasons(trace::Reason::Kind kind) const;
  /// Throws if nothing logged this text.
  [[nodiscard]] const trace::Event& logged(std::string_view text) const;
  [[nodiscard]] trace::Queues queues_after(const trace::Event& event) const;

  std::vector<trace::Event> events;
  trace::History history;
  trace::Wording wording{trace::Language::English, "http://localhost/page.html"};
};

}  // namespace taskwheel::testing
