#include "cli/open/inspector.h"

#include <algorithm>

#include "cli/terminal.h"
#include "engine/js/text.h"
#include "html/rendering/view.h"

namespace taskwheel::cli {
namespace {

using Input = render::WindowEvent::Type;

/// Nobody reads faster, and the page is to have the processor.
constexpr std::chrono::milliseconds kPanelPeriod{80};
constexpr int kRestAfterDrawing = 4;
constexpr int kPixelsInLine = 20;
constexpr std::size_t kLongestTitle = 200;

bool contains(const html::Rect& rect, html::Point point) {
  return !is_empty(intersect(rect, {point.x, point.y, 1, 1}));
}

html::Size first_window_size(const InspectorOptions& options) {
  const bool is_all_page = options.run.host == Host::Browser && !options.shows_inspector;
  return is_all_page ? html::View::kDefaultViewport : FloorPlan::window_around(html::View::kDefaultViewport);
}

std::string fit_for_title(std::string_view text) {
  return escape_controls(js::to_well_formed(text.substr(0, std::min(text.find('\n'), kLongestTitle))));
}

}  // namespace

Inspector::Inspector(const InspectorOptions& options, std::shared_ptr<Program> program)
    : options_(options),
      wording_(options.language, program->source_url),
      wants_inspector_(options.shows_inspector),
      plan_(first_window_size(options), options.run.host == Host::Browser, wants_inspector_),
      window_(render::open_window(options.run.file, plan_.window)),
      renderer_(render::create_renderer([](std::string_view, std::string_view) { return std::nullopt; })),
      page_(options, std::move(program), size_of(plan_.page), [this] { window_->wake(); }) {
  draw_page();
}

ExitStatus Inspector::run() {
  while (!page_.is_over()) {
    refresh();
    const auto event = window_->wait(is_panel_stale() ? std::optional(next_panel_) : std::nullopt);
    if (event && event->type == Input::Close) break;
    if (event) handle(*event);
  }
  return page_.finish();
}

void Inspector::handle(const render::WindowEvent& event) {
  const unsigned button = 1U << (static_cast<unsigned>(event.button) % 32);
  switch (event.type) {
    case Input::Resize: return rearrange(event.size);
    case Input::MouseMove:
    case Input::MouseLeave: return move_pointer(event);
    case Input::MouseDown:
      if (state_.hovered && event.button == 0) press(*state_.hovered);
      if (!is_over_page_) return;
      page_buttons_ |= button;
      break;
    case Input::MouseUp:
      if ((std::exchange(page_buttons_, page_buttons_ & ~button) & button) == 0) return;
      break;
    case Input::Wheel:
      if (!is_over_page_) return scroll_pane(event.delta.y);
      break;
    case Input::KeyDown:
    case Input::KeyUp:
      if (take_key(event)) return;
      break;
    case Input::Text:
    case Input::Close: break;
  }
  page_.post_input(event);
}

bool Inspector::take_key(const render::WindowEvent& event) {
  const auto* control = std::ranges::find(kControls, event.text, &Control::key);
  if (control == kControls.end() && event.text != "F12") return false;
  if (event.type == Input::KeyUp) return true;
  if (control != kControls.end()) {
    press(*control);
  } else {
    wants_inspector_ = !wants_inspector_;
    rearrange(plan_.window);
  }
  return true;
}

void Inspector::move_pointer(const render::WindowEvent& event) {
  pointer_ = event.type == Input::MouseMove ? event.point : html::Point{-1, -1};
  const bool was_over_page = is_over_page_;
  is_over_page_ = event.type == Input::MouseMove && (page_buttons_ != 0 || contains(plan_.page, pointer_));
  if (is_over_page_ || was_over_page) page_.post_input(is_over_page_ ? event : render::WindowEvent{Input::MouseLeave});

  const Control* hovered = nullptr;
  for (std::size_t i = 0; i < kControls.size() && !is_over_page_; ++i) {
    if (contains(plan_.buttons[i], pointer_)) hovered = &kControls[i];
  }
  if (std::exchange(state_.hovered, hovered) != hovered) was_panel_used_ = true;
}

void Inspector::scroll_pane(int pixels) {
  const auto [lines, rest] = std::div(wheel_pixels_ + pixels, kPixelsInLine);
  wheel_pixels_ = rest;
  if (contains(plan_.source, pointer_)) state_.source_scroll += lines;
  if (contains(plan_.console, pointer_)) state_.console_scroll += lines;
  if (contains(plan_.history, pointer_)) state_.history_scroll += lines;
  was_panel_used_ = true;
}

void Inspector::press(const Control& control) {
  const bool has_ended = page_.has_ended();
  if (control.pace) {
    Pace pace = *control.pace;
    if (!has_ended && pace == Pace::Run && page_.pace() != Pace::Pause) pace = Pace::Pause;
    if (!has_ended && pace == Pace::Slow && page_.pace() == Pace::Slow) pace = Pace::Run;
    page_.set_pace(pace);
  }
  if (has_ended || !control.pace) page_.reload();
  state_ = {state_.hovered};
}

void Inspector::rearrange(html::Size window) {
  plan_ = FloorPlan(window, options_.run.host == Host::Browser, wants_inspector_);
  page_.post_input({.type = Input::Resize, .size = size_of(plan_.page)});
  drawn_panel_.reset();
  was_panel_used_ = true;
  next_panel_ = {};
  draw_page();
}

bool Inspector::is_panel_stale() const { return was_panel_used_ || page_.has_changed(); }

void Inspector::refresh() {
  if (auto frame = page_.take_frame()) {
    frame_ = std::move(*frame);
    if (frame_.caret) window_->set_caret(*frame_.caret);
    draw_page();
  }
  if (const RealTime start = std::chrono::steady_clock::now(); is_panel_stale() && start >= next_panel_) {
    refresh_panel();
    const RealTime end = std::chrono::steady_clock::now();
    next_panel_ = std::max(start + kPanelPeriod,
                           end + std::min<RealTime::duration>((end - start) * kRestAfterDrawing, 3 * kPanelPeriod));
  }
  const std::string title = fit_for_title(frame_.title.empty() ? options_.run.file : frame_.title);
  window_->set_title(sight_.is_paused ? wording_.say(trace::messages::kPausedTitle, title,
                                                     fit_for_title(headline_of(sight_, wording_)))
                                      : title);
  window_->set_cursor(is_over_page_ ? frame_.cursor : state_.hovered ? html::Cursor::Pointer : html::Cursor::Default);
  window_->present();
}

void Inspector::refresh_panel() {
  was_panel_used_ = false;
  sight_ = page_.look();
  if (!plan_.has_inspector()) return;
  html::Snapshot panel = describe_panel(sight_, plan_, wording_, options_.is_replay, state_);
  if (panel == drawn_panel_) return;
  drawn_panel_ = panel;
  renderer_->set_document(std::move(panel));
  const html::Picture picture = renderer_->paint({}, {});
  const auto [width, height] = plan_.window;
  if (frame_.picture.pixels.empty()) window_->draw(picture, plan_.page);
  window_->draw(picture, html::rect_between(plan_.page.width, 0, width, height));
  window_->draw(picture, html::rect_between(0, plan_.page.height, plan_.page.width, height));
}

/// After a resize the last picture stays in the corner until the page paints again.
void Inspector::draw_page() { window_->draw(frame_.picture, plan_.page); }

}  // namespace taskwheel::cli
