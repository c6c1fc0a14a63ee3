#include "cli/step_runner.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "engine/js/errors.h"
#include "engine/js/text.h"
#include "html/dom/document.h"
#include "html/input/keyboard.h"
#include "html/input/mouse.h"
#include "html/parser/serializer.h"
#include "html/rendering/frames.h"
#include "html/rendering/view.h"
#include "html/selectors/selector.h"
#include "html/window/window.h"

namespace taskwheel::cli {
namespace {

/// Long enough for the tasks that an event queued to run before the next event.
constexpr std::chrono::milliseconds kMoment{1};

struct StepFailure : std::runtime_error {
  using runtime_error::runtime_error;
};

[[noreturn]] void fail_step(const Step& step, std::string_view problem) {
  throw StepFailure(fmt::format("{}: '{}' {}", step.origin, step.argument, problem));
}

}  // namespace

void StepRunner::start(js::Ref<html::Element> target, OnEnd on_end) {
  target_ = std::move(target);
  on_end_ = std::move(on_end);
  start();
}

void StepRunner::queue_next(loop::Duration pause) {
  if (actions_.empty()) unfinished_ = steps_;
  for (; actions_.empty() && !steps_.empty() && steps_.front().verb == Step::Verb::Wait; steps_ = steps_.subspan(1)) {
    pause += *parse_milliseconds(steps_.front().argument);
  }
  if (actions_.empty() && steps_.empty() && pause == loop::Duration::zero()) {
    unfinished_ = {};
    if (on_end_) on_end_(std::nullopt);
    return;
  }

  loop::Time start = page_.loop().clock().now() + pause;
  if (const auto frame = page_.realm().state<html::Frames>().next_frame(); frame && actions_.empty())
    start = std::max(start, *frame);
  page_.loop().queue_task_at(loop::TaskSource::UserInteraction, start + kMoment, [this] { take_turn(); });
}

void StepRunner::take_turn() try {
  if (!actions_.empty()) {
    actions_.front()();
    actions_.pop_front();
  } else if (!steps_.empty()) {
    unfinished_ = std::exchange(steps_, steps_.subspan(1));
    begin(unfinished_.front());
  }
  queue_next({});
} catch (const StepFailure& failure) {
  if (!on_end_) throw;
  on_end_(failure.what());
}

void StepRunner::begin(const Step& step) {
  js::Realm& realm = page_.realm();
  switch (step.verb) {
    case Step::Verb::Click: return begin_click(step);
    case Step::Verb::Type: return begin_typing(step.argument);
    case Step::Verb::Press: return add_keystroke(parse_chord(step.argument));
    case Step::Verb::Load:
      if (step.argument.empty()) {
        html::Window::of(realm).dispatch(*web::Event::create(realm, "load"), &page_.document());
      } else {
        find_target(step)->fire("load");
      }
      return;
    case Step::Verb::Eval:
      realm.run_script([&] { js::evaluate_script(realm, {step.argument, {"eval step", 1, 1}}); });
      return;
    case Step::Verb::Screenshot: return take_screenshot_(step.argument);
    case Step::Verb::Wait: return;  // Taken by queue_next.
  }
}

void StepRunner::begin_click(const Step& step) {
  const js::Ref target = find_target(step);
  auto& view = page_.realm().state<html::View>();
  view.reveal(*target);
  const std::vector<html::Rect> rects = view.client_rects(*target);
  const auto visible = std::find_if(rects.begin(), rects.end(),
                                    [](const html::Rect& rect) { return rect.width > 0 && rect.height > 0; });
  if (visible == rects.end())
    fail_step(step, rects.empty() ? "is hidden, so it cannot be clicked" : "has no size, so it cannot be clicked");

  const html::Point point = html::centre_of(*visible);
  const html::Element* hit = view.element_at(point);
  if (!hit) fail_step(step, "is outside the viewport, so it cannot be clicked");
  if (!target->contains(hit)) {
    html::Window::of(page_.realm())
        .warn(fmt::format("{}: '{}' is covered or takes no pointer events; the click goes to {}", step.origin,
                          step.argument, html::serialize_start_tag(*hit)));
  }
  auto& mouse = page_.realm().state<html::Mouse>();
  mouse.move_to(point);
  actions_ = {[&mouse] { mouse.press(); }, [&mouse] { mouse.release(); }};
}

void StepRunner::begin_typing(std::string_view text) {
  const std::string clean = js::to_well_formed(text);
  for (std::size_t at = 0; at < clean.size();) {
    const std::string character = clean.substr(at, std::max(1, std::countl_one(static_cast<unsigned char>(clean[at]))));
    at += character.size();
    if (const auto key = html::Key::named(character)) {
      add_keystroke({*key});
    } else {
      actions_.emplace_back([this, character] { page_.realm().state<html::Keyboard>().insert_text(character); });
    }
  }
}

void StepRunner::add_keystroke(const std::vector<html::Key>& chord) {
  auto& keyboard = page_.realm().state<html::Keyboard>();
  for (const html::Key& key : chord) actions_.emplace_back([&keyboard, key] { keyboard.press(key); });
  for (auto key = chord.rbegin(); key != chord.rend(); ++key)
    actions_.emplace_back([&keyboard, key = *key] { keyboard.release(key); });
}

js::Ref<html::Element> StepRunner::find_target(const Step& step) {
  if (target_ && !target_->is_connected()) fail_step(step, "is not in the document");
  if (target_) return target_;
  js::Ref<html::Element> target;
  if (js::attempt(page_.realm(), [&] { target = html::query_selector(page_.document(), step.argument); }).threw)
    fail_step(step, "is not a valid selector");
  if (!target) fail_step(step, "matches no element");
  return target;
}

}  // namespace taskwheel::cli
