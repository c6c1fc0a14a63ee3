#pragma once

#include <set>

#include "cli/explain/folding.h"

namespace taskwheel::cli {

/// Arranges events as the timeline's rows: each task, with its callbacks and the microtasks that follow under it.
class Outline {
 public:
  /// With `shows_all`, nothing is folded and the host's own work has rows too.
  Outline(const Subject& subject, bool shows_all);

  void take(const trace::Event& event);
  void finish();
  std::vector<Row> take_settled() { return open_.front().children.take_settled(); }

 private:
  /// A row that is still getting children.
  struct Open {
    Row row;
    FoldingList children;
    trace::WorkPtr work;  ///< Null for a callback.
    trace::CallbackPtr first_callback;
  };

  void start(const trace::Event& event);
  void enter(const trace::Event& event);
  void open(Row row, trace::WorkPtr work);
  void close();
  void close_turn();
  void give_heading(Open& open) const;
  [[nodiscard]] Row make_row(Row::Style style, const trace::Event& event, std::string text) const;
  void add(Row::Style style, const trace::Event& event, std::string text);
  /// Adds either the general rules, each only once in a run, or the reasons that are particular to this event.
  void add_reasons(const trace::Event& event, bool are_particular);
  Open* innermost_work();

  const Subject& subject_;
  bool shows_all_;
  std::vector<Open> open_;    ///< The whole run first.
  std::optional<Row> phase_;  ///< Held back until the phase has something to show.
  std::set<trace::Reason::Kind> rules_told_;
  int running_ = 0;
};

}  // namespace taskwheel::cli
