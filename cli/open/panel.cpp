#include "cli/open/panel.h"

#include <algorithm>

#include "cli/explain/view.h"
#include "cli/open/markup.h"

namespace taskwheel::cli {
namespace {

namespace words = trace::messages;
using Activity = Sight::Activity;
using loop::TaskSource;

constexpr std::string_view kPanelSheet =
#include "panel.css.inc"
    ;

// These agree with panel.css.
constexpr int kTitleHeight = 24;
constexpr int kLineHeight = 17;
constexpr int kInset = 8;
constexpr int kTallCard = 36;
constexpr int kShortCard = 20;
constexpr int kCardGap = 4;

constexpr int kLaneNameWidth = 122;
constexpr std::size_t kMostCardsInLane = 3;
constexpr std::size_t kLongestSourceLine = 240;

struct Card {
  const char* colour;
  std::string label;
  std::string detail;
  std::string code;
};

struct CardLane {
  std::string name;
  const char* colour;
  std::vector<Card> cards;
  std::size_t size;
};

/// The event that a script would get.
std::string name_of_input(const render::WindowEvent& event) {
  using enum render::WindowEvent::Type;
  switch (event.type) {
    case MouseMove: return "mousemove";
    case MouseDown: return "mousedown";
    case MouseUp: return "mouseup";
    case MouseLeave: return "mouseleave";
    case Wheel: return "wheel";
    case KeyDown: return "keydown " + event.text;
    case KeyUp: return "keyup " + event.text;
    case Text: return "input " + event.text;
    case Resize:
    case Close: break;
  }
  return "resize";
}

std::vector<std::string_view> lines_of(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    if (line.ends_with('\r')) line.remove_suffix(1);
    lines.push_back(line);
  }
  return lines;
}

std::string narrate(const trace::Event& event, const trace::Wording& wording) {
  if (event.type != trace::Event::Type::Entered || !event.work) return wording.describe(event);
  const trace::Callback& callback = *event.callback;
  // A listener's name says enough, and is long.
  const std::string what =
      callback.role == trace::Callback::Role::Listener
          ? wording.name(callback)
          : wording.say(words::kLabelAndKind, wording.name(callback), wording.place(callback.frame));
  return wording.say(words::kWorkRuns, wording.label(*event.work), what);
}

class PanelBuilder {
 public:
  PanelBuilder(const Sight& sight, const FloorPlan& plan, const trace::Wording& wording, PanelState& state)
      : sight_(sight),
        plan_(plan),
        wording_(wording),
        state_(state),
        markup_(plan.window, kPanelSheet, wording.language() == trace::Language::Chinese ? "zh" : "") {}

  html::Snapshot build(bool is_replay) && {
    add_blank_page();
    add_buttons();
    add_status(is_replay);
    add_phases();
    add_source();
    add_stack();
    add_waiting();
    add_queues();
    add_console();
    add_history();
    return std::move(markup_).take();
  }

 private:
  /// What is below a pane's title.
  struct Pane {
    [[nodiscard]] int lines() const { return std::max(size.height / kLineHeight, 1); }

    Markup::Id id;
    html::Size size;
  };

  Pane add_pane(const html::Rect& rect, const std::string& classes, const trace::Message& title,
                const std::string& aside = {}) {
    const Markup::Id pane = markup_.place(Markup::kRoot, "pane " + classes, rect);
    const Markup::Id heading = markup_.block(pane, "title");
    markup_.span(heading, "", wording_.say(title));
    markup_.span(heading, "aside", aside);
    const html::Size size{rect.width - 2 * kInset, rect.height - kTitleHeight - kCardGap};
    return {markup_.place(pane, "body", {kInset, kTitleHeight, size.width, size.height}), size};
  }

  /// The page's first picture covers this.
  void add_blank_page() {
    markup_.block(markup_.place(Markup::kRoot, "blank-page", plan_.page), "hint", wording_.say(words::kNotPainted));
  }

  void add_buttons() {
    for (std::size_t i = 0; i < kControls.size(); ++i) {
      const Control& control = kControls[i];
      const bool pauses = i == 0 && sight_.pace != Pace::Pause && !sight_.has_ended();
      const bool is_on = i > 0 && control.pace == sight_.pace && !sight_.has_ended();
      std::string classes = i == 0 ? "button first" : is_on ? "button on" : "button";
      if (state_.hovered == &control) classes += " hovered";
      const Markup::Id button = markup_.place(Markup::kRoot, std::move(classes), plan_.buttons[i]);
      markup_.block(button, "label", wording_.say(pauses ? words::kPause : control.label));
      markup_.block(button, "key", control.key);
    }
  }

  [[nodiscard]] std::pair<const char*, trace::Message> badge() const {
    if (sight_.activity == Activity::Finished) return {"badge ended", words::kIsFinished};
    if (sight_.activity == Activity::Stopped) return {"badge stopped", words::kIsStopped};
    if (sight_.is_paused) return {"badge paused", words::kIsPaused};
    if (sight_.pace == Pace::Run) return {"badge running", words::kIsRunning};
    return {"badge paused", sight_.pace == Pace::Slow ? words::kSlowMotion : words::kIsStepping};
  }

  void add_status(bool is_replay) {
    const Markup::Id pane = markup_.place(Markup::kRoot, "pane status", plan_.status);
    const Markup::Id top = markup_.block(pane, "state");
    markup_.span(top, badge().first, wording_.say(badge().second));
    // An idle window draws nothing, so it shows no clock that would have to tick.
    if (sight_.is_paused || sight_.activity != Activity::Idle)
      markup_.span(top, "aside", wording_.say(words::kPageTime, wording_.duration(sight_.time)));
    if (is_replay) markup_.span(top, "aside", wording_.say(words::kReplayTakesNoInput));
    markup_.block(pane, "headline", headline_of(sight_, wording_));
    markup_.block(pane, "note", note());
  }

  [[nodiscard]] std::string note() const {
    if (sight_.has_ended()) return wording_.say(words::kHowToRestart);
    if (sight_.activity == Activity::InLongScript) return wording_.say(words::kNothingElseRuns);
    if (sight_.activity == Activity::Working)
      return sight_.event->reasons.empty() ? "" : wording_.say(words::kBecause, reasons_of(*sight_.event));
    return is_empty(plan_.page) ? "" : wording_.say(sight_.is_paused ? words::kTryInput : words::kTryPausing);
  }

  [[nodiscard]] std::string reasons_of(const trace::Event& event) const {
    std::string text;
    for (const trace::Reason& reason : event.reasons)
      text += (text.empty() ? "" : wording_.say(words::kListSeparator)) + wording_.describe(reason);
    return text;
  }

  void add_phases() {
    if (is_empty(plan_.phases)) return;
    constexpr int kCount = static_cast<int>(loop::Phase::Close) + 1;
    const Markup::Id pane = markup_.place(Markup::kRoot, "pane", plan_.phases);
    markup_.block(markup_.place(pane, "", {0, 4, kLaneNameWidth, kTitleHeight}), "title", wording_.say(words::kPhases));
    const int width = (plan_.phases.width - kLaneNameWidth - kInset) / kCount;
    for (int i = 0; i < kCount; ++i) {
      const auto phase = static_cast<loop::Phase>(i);
      const html::Rect rect{kLaneNameWidth + kInset + i * width, 6, width - kCardGap, 22};
      const bool is_current = sight_.phase == phase && !sight_.has_ended();
      markup_.block(markup_.place(pane, is_current ? "phase on" : "phase", rect), "", wording_.name(phase));
    }
  }

  void add_source() {
    const auto& place = sight_.place;
    const Pane pane = add_pane(plan_.source, "source", words::kSourceTitle,
                               !place              ? ""
                               : place->is_dynamic ? "eval"
                                                   : trace::file_name_of(place->script->start.url));
    if (!place) return;
    const std::vector lines = lines_of(place->script->text);
    const int count = static_cast<int>(lines.size());
    const int first_number = std::max(place->script->start.line, 1);
    const int current = place->line - first_number;
    const auto within_reach = [&](int top) { return std::clamp(top, 0, std::max(count - pane.lines(), 0)); };
    const int usual_top = within_reach(current - pane.lines() / 2);
    const int top = within_reach(usual_top + state_.source_scroll);
    state_.source_scroll = top - usual_top;

    const bool is_there = sight_.activity == Activity::Stopped || (sight_.activity < Activity::Idle && sight_.running);
    for (int i = top; i < std::min(count, top + pane.lines()); ++i) {
      std::string_view text = lines[i];
      // As in minified code.
      if (i == current && text.size() > kLongestSourceLine)
        text.remove_prefix(std::min<std::size_t>(std::max(place->column - 1, 0), text.size()));
      const Markup::Id line = markup_.block(pane.id, i == current && is_there ? "line current" : "line");
      markup_.span(line, "number", fmt::format("{:>4}  ", i + first_number));
      markup_.span(line, "", text.substr(0, kLongestSourceLine));
    }
  }

  void add_card(Markup::Id parent, const Card& card, const html::Rect& rect) {
    const Markup::Id id = markup_.place(parent, std::string("card ") + card.colour, rect);
    const Markup::Id first = markup_.block(id, "");
    markup_.span(first, "label", card.label);
    markup_.span(first, "aside", card.detail);
    if (rect.height >= kTallCard) markup_.block(id, "code", card.code);
  }

  /// `size` counts those that are not among `cards` too.
  void add_column(const Pane& pane, const std::vector<Card>& cards, std::size_t size, int height) {
    const auto room = static_cast<std::size_t>(std::max((pane.size.height + 2) / (height + 2), 1));
    const std::size_t shown = std::min(cards.size(), size > room ? room - 1 : room);
    html::Rect slot{0, 0, pane.size.width, kShortCard};
    for (std::size_t i = 0; i < shown; ++i) {
      slot.height = cards[i].code.empty() ? kShortCard : height;
      add_card(pane.id, cards[i], slot);
      slot.y += slot.height + 2;
    }
    if (shown < size)
      markup_.block(markup_.place(pane.id, "", slot), "hint", wording_.count(words::kMore, size - shown));
  }

  void add_stack() {
    const trace::WorkPtr work = sight_.has_ended() ? nullptr : sight_.running;
    const Pane pane = add_pane(plan_.stack, "", words::kStackTitle, work ? wording_.label(*work) : "");
    std::vector<Card> cards;
    for (const trace::Frame& frame : sight_.stack)
      cards.push_back({"call", wording_.name(frame), frame.script ? wording_.place(frame) : ""});
    if (cards.empty()) markup_.block(pane.id, "hint", wording_.say(words::kEmpty));
    add_column(pane, cards, cards.size(), kShortCard);
  }

  [[nodiscard]] Card card_of(const trace::Work& work) const {
    const auto& place = work.callback ? work.callback : work.origin;
    return {colour_of(work), work.number == 0 ? wording_.kind(work) : wording_.label(work),
            place && (work.number != 0 || work.is_wait()) ? wording_.place(*place) : "",
            work.callback          ? trace::excerpt_of(work)
            : work.subject.empty() ? (work.number == 0 ? "" : wording_.kind(work))
                                   : work.subject};
  }

  void add_waiting() {
    const Pane pane = add_pane(plan_.waiting, "", words::kWaitingTitle);
    std::vector<Card> cards;
    for (const trace::WorkPtr& work : sight_.delayed.front) {
      Card& card = cards.emplace_back(card_of(*work));
      card.detail = due_time_of(*work) + (work->number == 0 ? "" : " · " + wording_.origin(*work));
    }
    for (const trace::WorkPtr& work : sight_.waits.front) cards.push_back(card_of(*work));
    const std::size_t size = sight_.delayed.size + sight_.waits.size;
    add_column(pane, cards, size,
               static_cast<int>(size) * (kTallCard + 2) <= pane.size.height ? kTallCard : kShortCard);
  }

  [[nodiscard]] std::string due_time_of(const trace::Work& work) const {
    const loop::Time deadline = work.deadline.value_or(sight_.time);
    if (deadline <= sight_.time) return wording_.say(words::kIsDue);
    return sight_.is_paused ? wording_.say(words::kDueIn, wording_.duration(deadline - sight_.time))
                            : wording_.say(words::kDueAt, wording_.duration(deadline));
  }

  [[nodiscard]] CardLane lane_of(const Sight::Lane& lane, std::string name, const char* colour) const {
    CardLane cards{std::move(name), colour, {}, lane.size};
    for (const trace::WorkPtr& work : lane.front) {
      const auto input = std::ranges::find(sight_.input, work->id, &InputQueue::Entry::task);
      cards.cards.push_back(input == sight_.input.end() ? card_of(*work) : Card{colour, name_of_input(input->event)});
    }
    return cards;
  }

  [[nodiscard]] std::vector<CardLane> lanes() const {
    const bool is_node = is_empty(plan_.page);
    // These are always shown, so that one can see that there are several queues.
    const std::array usual = is_node
                                 ? std::array{TaskSource::Timer, TaskSource::Networking, TaskSource::Immediate}
                                 : std::array{TaskSource::UserInteraction, TaskSource::Timer, TaskSource::Rendering};
    std::vector<CardLane> all;
    const auto add_tasks = [&](TaskSource source) {
      all.push_back(lane_of(sight_.tasks[static_cast<std::size_t>(source)],
                            wording_.say(words::kTasksOf, wording_.name(source)),
                            source == TaskSource::Rendering ? "frame" : "task"));
      if (source != TaskSource::UserInteraction) return;
      for (const InputQueue::Entry& input : sight_.input) {
        if (input.task != 0) continue;
        all.back().cards.push_back({"task", name_of_input(input.event)});
        ++all.back().size;
      }
    };
    if (is_node) all.push_back(lane_of(sight_.ticks, wording_.say(words::kNextTick), "tick"));
    all.push_back(lane_of(sight_.microtasks, wording_.say(words::kMicrotasksTitle), "microtask"));
    for (const TaskSource source : usual) add_tasks(source);
    for (std::size_t i = 0; i < loop::kTaskSourceCount; ++i) {
      const auto source = static_cast<TaskSource>(i);
      if (sight_.tasks[i].size > 0 && std::ranges::count(usual, source) == 0) add_tasks(source);
    }
    return all;
  }

  void add_queues() {
    const Pane pane = add_pane(plan_.queues, "", words::kQueuesTitle, wording_.say(words::kFrontIsLeft));
    const std::vector all = lanes();
    const int pitch = std::min(pane.size.height / static_cast<int>(all.size()), kTallCard + 3 * kCardGap);
    for (std::size_t i = 0; i < all.size(); ++i) {
      const html::Rect rect{0, static_cast<int>(i) * pitch, pane.size.width, pitch - kCardGap};
      add_lane(markup_.place(pane.id, "lane", rect), all[i], size_of(rect));
    }
  }

  void add_lane(Markup::Id parent, const CardLane& lane, html::Size size) {
    constexpr int kCountWidth = 48;
    const int height = size.height >= kTallCard ? kTallCard : std::min(size.height, kShortCard);
    markup_.block(markup_.place(parent, std::string("name ") + lane.colour,
                                {0, (size.height - kShortCard) / 2, kLaneNameWidth, kShortCard}),
                  "", lane.name);
    // Input has no code to show, so more of it fits.
    const bool is_terse = std::ranges::all_of(lane.cards, [](const Card& card) { return card.code.empty(); });
    const std::size_t shown = std::min(lane.cards.size(), kMostCardsInLane + is_terse);
    const int room = size.width - kLaneNameWidth - (shown < lane.size ? kCountWidth : 0);
    const int pitch = room / static_cast<int>(std::max<std::size_t>(shown, is_terse ? kMostCardsInLane + 1 : 1));
    for (std::size_t i = 0; i < shown; ++i) {
      const int tall = is_terse ? std::min(height, kShortCard) : height;
      add_card(parent, lane.cards[i],
               {kLaneNameWidth + static_cast<int>(i) * pitch, (size.height - tall) / 2, pitch - kCardGap, tall});
    }
    if (shown == lane.size) return;
    const html::Rect rest{size.width - kCountWidth, (size.height - kShortCard) / 2, kCountWidth, kShortCard};
    markup_.block(markup_.place(parent, "", rest), "hint", fmt::format("+{}", lane.size - shown));
  }

  /// Calls `add` for the latest events that may be in view, and shows the last of them.
  void add_log(const Pane& pane, const std::deque<Sight::EventPtr>& events, int& scroll, const auto& add) {
    const int count = static_cast<int>(events.size());
    scroll = std::clamp(scroll, std::min(1 - count, 0), 0);
    const int end = count + scroll;
    for (int i = std::max(end - pane.lines(), 0); i < end; ++i) add(*events[i]);
    markup_.scroll_to_end(pane.id);
  }

  [[nodiscard]] std::string later_lines(int scroll) const {
    return scroll < 0 ? "↓ " + wording_.count(words::kMore, -scroll) : "";
  }

  void add_console() {
    const Pane pane = add_pane(plan_.console, "log", words::kConsoleTitle, later_lines(state_.console_scroll));
    add_log(pane, sight_.console, state_.console_scroll, [&](const trace::Event& event) {
      const char* level = event.level == trace::Level::Log       ? "entry"
                          : event.level == trace::Level::Warning ? "entry warning"
                                                                 : "entry error";
      const Markup::Id entry = markup_.block(pane.id, level);
      if (event.work && event.level == trace::Level::Log)
        markup_.block(entry, std::string("by ") + colour_of(*event.work), wording_.label(*event.work));
      markup_.block(entry, "code", event.text.empty() ? " " : event.text);
    });
  }

  void add_history() {
    const Pane pane = add_pane(plan_.history, "log", words::kHistoryTitle, later_lines(state_.history_scroll));
    add_log(pane, sight_.history, state_.history_scroll, [&](const trace::Event& event) {
      const Markup::Id entry = markup_.block(pane.id, "entry");
      const char* colour = event.work ? colour_of(*event.work) : "frame";
      markup_.span(entry, std::string("name ") + colour, narrate(event, wording_));
      if (!event.reasons.empty()) markup_.span(entry, "why", " — " + reasons_of(event));
    });
  }

  const Sight& sight_;
  const FloorPlan& plan_;
  const trace::Wording& wording_;
  PanelState& state_;
  Markup markup_;
};

}  // namespace

html::Snapshot describe_panel(const Sight& sight, const FloorPlan& plan, const trace::Wording& wording, bool is_replay,
                              PanelState& state) {
  return PanelBuilder(sight, plan, wording, state).build(is_replay);
}

std::string headline_of(const Sight& sight, const trace::Wording& wording) {
  switch (sight.activity) {
    case Activity::Working: return narrate(*sight.event, wording);
    case Activity::InLongScript: return wording.say(words::kHasRunFor, wording.duration(sight.time - sight.task_start));
    case Activity::Idle:
      return wording.say(sight.input.empty() || !sight.is_paused ? words::kLoopIsIdle : words::kInputWaits);
    case Activity::Finished: return wording.say(words::kIdleAt, wording.duration(sight.time));
    case Activity::Stopped: break;
  }
  return wording.say(words::kStoppedAt, wording.duration(sight.time));
}

}  // namespace taskwheel::cli
