#pragma once

#include <deque>
#include <functional>
#include <span>

#include "cli/steps.h"
#include "html/dom/element.h"
#include "html/page.h"

namespace taskwheel::cli {

/// Plays steps on a page as a person would: each part of each step is an input task of its own, a moment
/// after the one before, and a step waits until the page has been painted. A step that cannot be carried
/// out throws std::runtime_error out of the loop.
class StepRunner {
 public:
  /// Carries out a screenshot step. Only steps that have one need it.
  using TakeScreenshot = std::function<void(const std::string& path)>;

  StepRunner(html::Page& page, std::span<const Step> steps, TakeScreenshot take_screenshot = nullptr)
      : page_(page), steps_(steps), unfinished_(steps), take_screenshot_(std::move(take_screenshot)) {}

  /// Takes why a step could not be carried out, or nothing after the last step.
  using OnEnd = std::function<void(std::optional<std::string> problem)>;

  void start() { queue_next({}); }
  /// For steps that a script asks for, and so hears the end of. A `target` takes the place of their selectors.
  void start(js::Ref<html::Element> target, OnEnd on_end);
  /// The steps that have not begun.
  [[nodiscard]] std::span<const Step> waiting_steps() const { return steps_; }
  /// The same, after the step or the waits that are under way.
  [[nodiscard]] std::span<const Step> unfinished_steps() const { return unfinished_; }

 private:
  void queue_next(loop::Duration pause);
  void take_turn();
  void begin(const Step& step);
  void begin_click(const Step& step);
  void begin_typing(std::string_view text);
  void add_keystroke(const std::vector<html::Key>& chord);
  js::Ref<html::Element> find_target(const Step& step);

  html::Page& page_;
  std::span<const Step> steps_;
  std::span<const Step> unfinished_;
  TakeScreenshot take_screenshot_;
  std::deque<std::function<void()>> actions_;  ///< What is left of the current step.
  js::Ref<html::Element> target_;
  OnEnd on_end_;
};

}  // namespace taskwheel::cli
