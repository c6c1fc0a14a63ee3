#include "cli/explain/storyboard.h"

#include <algorithm>
#include <boost/json.hpp>
#include <map>

#include "cli/explain/listings.h"
#include "engine/io/ascii.h"
#include "engine/io/encoding.h"
#include "engine/trace/history.h"
#include "engine/trace/places.h"
#include "engine/trace/queues.h"

namespace taskwheel::cli {
namespace {

namespace json = boost::json;
namespace messages = trace::messages;

constexpr std::pair<const char*, trace::Message> kStepperWords[] = {
    {"source", messages::kSourceTitle},
    {"stack", messages::kStackTitle},
    {"console", messages::kConsoleTitle},
    {"page", messages::kPageTitle},
    {"queues", messages::kQueuesTitle},
    {"waiting", messages::kWaitingTitle},
    {"empty", messages::kEmpty},
    {"more", messages::kMore},
    {"causes", messages::kCausesTitle},
    {"clickLine", messages::kClickLine},
    {"close", messages::kClose},
    {"back", messages::kBack},
    {"forward", messages::kForward},
    {"play", messages::kPlay},
    {"pause", messages::kPause},
    {"speed", messages::kSpeed},
    {"theme", messages::kTheme},
    {"step", messages::kStepOf},
    {"keys", messages::kKeys},
    {"notPainted", messages::kNotPainted},
    {"noPicture", messages::kNoPicture},
    {"loop", messages::kEventLoop},
};

/// The rows of cards, from top to bottom. Each task source has a number between the microtasks' and the timers'.
enum Lane : int {
  kTickLane,
  kMicrotaskLane,
  kFirstTaskLane,
  kClockLane = kFirstTaskLane + loop::kTaskSourceCount,
  kPromiseLane,
  kHostLane
};

int lane_of(const trace::Work& work) {
  if (work.is(js::WaitKind::PromiseReaction) || work.is(js::WaitKind::Await)) return kPromiseLane;
  if (work.is_wait()) return kHostLane;
  if (!work.queued) return kClockLane;
  if (const auto* source = std::get_if<loop::TaskSource>(&work.kind)) return kFirstTaskLane + static_cast<int>(*source);
  return work.is(loop::MicrotaskKind::NextTick) ? kTickLane : kMicrotaskLane;
}

/// A card has little room, and these beginnings say nothing.
std::string without_empty_head(std::string code) {
  for (const std::string_view head :
       {"() => {", "() => ", "()=>{", "()=>", "function () {", "function() {", "function(){"}) {
    if (!code.starts_with(head)) continue;
    if (head.ends_with('{') && code.ends_with('}')) code.pop_back();
    const std::string_view body = ascii::trim(std::string_view(code).substr(head.size()));
    return body.empty() ? "() => {}" : std::string(body);
  }
  return code;
}

/// Whether the card comes and goes between two steps.
bool is_never_seen(const json::value& card) {
  const json::value* until = card.as_object().if_contains("until");
  return until && *until == card.at("from");
}

/// Equal values are stored once, and referred to by their index.
class InternedValues {
 public:
  std::size_t add(json::value value) {
    const auto [entry, is_new] = indices_.try_emplace(json::serialize(value), values.size());
    if (is_new) values.push_back(std::move(value));
    return entry->second;
  }

  json::array values;

 private:
  std::unordered_map<std::string, std::size_t> indices_;
};

class Storyboard {
 public:
  Storyboard(const Subject& subject, std::span<const trace::Event> events, std::span<const Camera::Patch> patches)
      : subject_(subject), wording_(subject.wording), patches_(patches), listings_(subject) {
    // The host's own task is shown from the moment it is queued, if it will run a script.
    for (const trace::Event& event : events) history_.apply(event);
    add_step({}, wording_.say(messages::kNothingHasRun), "idle");
    for (const trace::Event& event : events) take(with_final_number(event));
  }

  json::object finish(const Ending& ending, const std::string& notice) {
    if (notice.empty()) {
      cause_.clear();
      queues_ = {};
      add_step({.time = ending.time}, ending.describe(wording_), "idle");
    }
    json::object words;
    for (const auto& [key, message] : kStepperWords) words[key] = wording_.say(message, "{0}", "{1}");
    json::array phases;
    if (subject_.options.host != Host::Browser) {
      for (int phase = 0; phase <= static_cast<int>(loop::Phase::Close); ++phase)
        phases.emplace_back(wording_.name(static_cast<loop::Phase>(phase)));
      lanes_.try_emplace(kTickLane);
    }
    lanes_.try_emplace(kMicrotaskLane);
    json::array lanes;
    for (auto& [lane, cards] : lanes_) {
      cards.erase(std::remove_if(cards.begin(), cards.end(), &is_never_seen), cards.end());
      if (!cards.empty() || lane <= kMicrotaskLane) lanes.push_back(describe_lane(lane, std::move(cards)));
    }
    return {{"language", wording_.language() == trace::Language::Chinese ? "zh-CN" : "en"},
            {"title", subject_.title()},
            {"notice", notice},
            {"words", std::move(words)},
            {"phases", std::move(phases)},
            {"scripts", std::move(listings_.listings)},
            {"frames", std::move(frames_.values)},
            {"lanes", std::move(lanes)},
            {"steps", std::move(steps_)},
            {"lines", std::move(lines_)},
            {"pictures", std::move(pictures_)}};
  }

 private:
  /// Work that has not started, and the steps that led to it.
  struct Pending {
    std::optional<std::pair<int, std::size_t>> card;  ///< Its lane and index.
    std::optional<std::size_t> cause;
    std::optional<std::size_t> also;  ///< A reaction's `then` or `await`; an animation frame callback's frame.
  };
  using Key = std::pair<bool, loop::WorkId>;

  static Key key_of(const trace::Work& work) { return {work.is_wait(), work.id}; }

  [[nodiscard]] trace::Event with_final_number(trace::Event event) const {
    if (!event.work || event.work->is_wait() || event.work->number != 0) return event;
    trace::Work work = *event.work;
    work.number = history_.find(work.id)->work->number;
    event.work = std::make_shared<trace::Work>(std::move(work));
    return event;
  }

  [[nodiscard]] const trace::Callback* first_callback(const trace::Work& work) const {
    return work.is_wait() ? nullptr : history_.find(work.id)->first_callback.get();
  }

  [[nodiscard]] std::string heading(const trace::Work& work) const {
    return wording_.say(messages::kLabelAndKind, wording_.label(work), subject_.kind(work, first_callback(work)));
  }

  void take(const trace::Event& event) {
    using enum trace::Event::Type;
    const bool is_hidden = event.work && !event.work->is_wait() && event.work->number == 0;
    if (event.work && event.work->is(loop::TaskSource::ProcessEvent)) phase_entry_.reset();
    if (event.type == PhaseEntered) {
      phase_entry_ = event;
    } else if (!is_hidden && phase_entry_) {
      add_step(*phase_entry_, wording_.describe(*phase_entry_), "idle");
      phase_entry_.reset();
    }
    queues_.apply(event);
    if (is_hidden && event.work->wait) take_card(*event.work->wait);
    if (is_hidden) return;
    switch (event.type) {
      case Waiting:
      case Queued: return add_work(event);
      case Cancelled:
        take_card(*event.work);
        if (is_users_doing(event)) add_step(event, wording_.describe(event), colour_of(*event.work));
        return;
      case Started: return start(event);
      case Finished: return cause_.pop_back();
      case Entered: return enter(event);
      case Left: return leave(event);
      case Logged: return add_line(event);
      case PhaseEntered: return;
      case Painted: return add_picture(event);
    }
  }

  void add_work(const trace::Event& event) {
    const trace::Work& work = *event.work;
    const bool is_known = pending_.contains(key_of(work));
    Pending pending = take_card(work);
    if (work.wait) pending.also = take_card(*work.wait).cause;
    // What the user will do later is nothing that the page waits for.
    if (!work.queued && work.is(loop::TaskSource::UserInteraction)) return;
    const int lane = lane_of(work);
    pending.card = {lane, lanes_[lane].size()};
    lanes_[lane].push_back(describe_card(work));

    const bool is_hosts =
        !work.is_wait() && (!work.origin || work.is(loop::TaskSource::Rendering) || work.is(loop::TaskSource::Idle));
    const bool has_step = !is_hosts || work.is_microtask() || (work.queued && work.deadline);
    if (!is_known && has_step) pending.cause = steps_.size();
    if (!is_known && !has_step && !work.origin && !cause_.empty() && !work.is(loop::TaskSource::Parsing))
      pending.cause = cause_.back();
    if (has_step) add_step(event, wording_.describe(event), colour_of(work));
    pending_[key_of(work)] = pending;
  }

  /// The work's card leaves its lane at the next step.
  Pending take_card(const trace::Work& work) {
    auto entry = pending_.extract(key_of(work));
    if (!entry) return {};
    if (const auto card = entry.mapped().card) lanes_[card->first][card->second].as_object()["until"] = steps_.size();
    return entry.mapped();
  }

  void start(const trace::Event& event) {
    const trace::Work& work = *event.work;
    const trace::Callback* first = first_callback(work);
    trace::Event shown = event;
    if (!first) shown.place = work.origin;
    if (first && subject_.goes_without_saying(*first)) {
      shown.place = first->frame;
      shown.stack = {first->frame};
    }
    const Pending pending = take_card(work);
    open_step(shown, wording_.say(messages::kStarts, heading(work)), pending);
  }

  void enter(const trace::Event& event) {
    const trace::Callback& callback = *event.callback;
    if (subject_.goes_without_saying(callback) && !cause_.empty()) return cause_.push_back(cause_.back());
    Pending pending = callback.wait ? take_card(*callback.wait) : Pending();
    if (!cause_.empty()) (pending.cause ? pending.also : pending.cause) = cause_.back();
    open_step(event, wording_.describe(event), pending);
    if (callback.is_nested) stacks_below_.emplace_back(event.stack.begin() + 1, event.stack.end());
  }

  void leave(const trace::Event& event) {
    trace::Event shown = event;
    if (event.callback->is_nested) {
      shown.stack = std::move(stacks_below_.back());
      stacks_below_.pop_back();
      shown.place = trace::user_frame(shown.stack);
    }
    // The moment worth seeing is the one at which microtasks get their chance, or do not.
    const bool has_microtasks = !queues_.microtasks().empty() || !queues_.ticks().empty();
    if (has_microtasks && event.work && (event.work->is_task() || event.callback->is_nested))
      add_step(shown, wording_.describe(event), colour_of(*event.work));
    cause_.pop_back();
  }

  void add_line(const trace::Event& event) {
    lines_.push_back(
        json::object{{"step", steps_.size()}, {"text", event.text}, {"isError", event.level != trace::Level::Log}});
    add_step(event, wording_.say(messages::kLogs, ""), "log")["line"] = lines_.size() - 1;
  }

  void add_picture(const trace::Event& event) {
    const std::size_t index = paints_++;
    json::object picture{{"step", steps_.size()}};
    if (index < patches_.size()) {
      const auto& [area, png] = patches_[index];
      if (png.empty()) return;
      picture["x"] = area.x;
      picture["y"] = area.y;
      picture["png"] = io::base64_encode(png);
    }
    if (index <= patches_.size()) pictures_.push_back(std::move(picture));
    add_step(event, wording_.describe(event), "frame");
  }

  /// Adds the step of something that starts, which is the cause of what follows until it ends.
  void open_step(const trace::Event& event, const std::string& text, const Pending& pending) {
    json::object& step = add_step(event, text, event.work ? colour_of(*event.work) : "task");
    step["isStart"] = true;
    step.erase("cause");
    if (pending.cause) step["cause"] = *pending.cause;
    if (pending.also) step["also"] = *pending.also;
    cause_.push_back(steps_.size() - 1);
  }

  json::object& add_step(const trace::Event& event, const std::string& text, const char* colour) {
    json::object step{{"time", wording_.duration(event.time)}, {"text", text}, {"colour", colour}};
    if (!cause_.empty()) step["cause"] = cause_.back();
    if (event.place) step["at"] = add_frame(*event.place);
    if (const auto phase = queues_.phase()) step["phase"] = static_cast<int>(*phase);
    json::array reasons;
    for (const trace::Reason& reason : event.reasons) reasons.emplace_back(wording_.describe(reason));
    if (!reasons.empty()) step["reasons"] = std::move(reasons);
    json::array stack;
    for (const trace::Frame& frame : event.stack) stack.emplace_back(add_frame(frame));
    for (auto work = queues_.running().rbegin(); work != queues_.running().rend(); ++work) {
      if ((*work)->number != 0)
        stack.emplace_back(frames_.add(json::object{{"name", heading(**work)}, {"colour", colour_of(**work)}}));
    }
    step["stack"] = std::move(stack);
    return steps_.emplace_back(std::move(step)).as_object();
  }

  std::size_t add_frame(const trace::Frame& frame) {
    json::object object{{"name", wording_.name(frame)}};
    if (frame.script) {
      object["script"] = listings_.index_of(frame);
      object["line"] = frame.line;
      object["place"] = wording_.place(frame);
    }
    return frames_.add(std::move(object));
  }

  json::object describe_card(const trace::Work& work) {
    json::object card{{"from", steps_.size()}, {"colour", colour_of(work)}, {"label", wording_.label(work)}};
    const trace::Callback* first = first_callback(work);
    std::string code = without_empty_head(trace::excerpt_of(work));
    if (code.empty()) code = wording_.provenance(work);
    if (code.empty() && first && first->role == trace::Callback::Role::Listener) code = first->event_type;
    card["code"] = code.empty() ? subject_.kind(work, first) : code;
    if (work.callback) card["at"] = add_frame(*work.callback);
    if (work.deadline && !work.queued) {
      card["note"] = wording_.say(messages::kDueAt, wording_.duration(*work.deadline));
      card["rank"] = work.deadline->count();
    } else {
      card["rank"] = work.position;
      if (work.callback) card["note"] = wording_.place(*work.callback);
    }
    return card;
  }

  [[nodiscard]] json::object describe_lane(int lane, json::array cards) const {
    const auto make = [&](const std::string& title, const char* colour) {
      return json::object{
          {"title", title}, {"colour", colour}, {"isWaiting", lane >= kClockLane}, {"cards", std::move(cards)}};
    };
    switch (lane) {
      case kTickLane: return make(wording_.say(messages::kNextTick), "tick");
      case kMicrotaskLane: return make(wording_.say(messages::kMicrotasksTitle), "microtask");
      case kClockLane: return make(wording_.say(messages::kForTheClock), "idle");
      case kPromiseLane: return make(wording_.say(messages::kForAPromise), "idle");
      case kHostLane: return make(wording_.say(messages::kForTheHost), "idle");
      default: break;
    }
    const auto source = static_cast<loop::TaskSource>(lane - kFirstTaskLane);
    return make(wording_.say(messages::kTasksOf, wording_.name(source)),
                source == loop::TaskSource::Rendering ? "frame" : "task");
  }

  const Subject& subject_;
  const trace::Wording& wording_;
  std::span<const Camera::Patch> patches_;
  trace::History history_;
  trace::Queues queues_;
  std::map<Key, Pending> pending_;
  std::vector<std::size_t> cause_;  ///< The step at which each running work and callback began, outermost first.
  std::vector<std::vector<trace::Frame>> stacks_below_;
  std::optional<trace::Event> phase_entry_;  ///< Held back until the phase has something to show.
  std::size_t paints_ = 0;
  Listings listings_;
  InternedValues frames_;
  std::map<int, json::array> lanes_;
  json::array steps_;
  json::array lines_;
  json::array pictures_;
};

}  // namespace

std::string write_storyboard(const Subject& subject, std::span<const trace::Event> events,
                             std::span<const Camera::Patch> patches, const Ending& ending, const std::string& notice) {
  return json::serialize(Storyboard(subject, events, patches).finish(ending, notice));
}

}  // namespace taskwheel::cli
