#include "cli/open/floor_plan.h"

namespace taskwheel::cli {
namespace {

constexpr int kSideWidth = 560;
constexpr int kFooterHeight = 160;
constexpr html::Size kSmallestPage{320, 360};
constexpr int kGap = 8;

// Each cuts a part, and a gap, off what is `left`.

html::Rect cut_top(html::Rect& left, int height) {
  const html::Rect part{left.x, left.y, left.width, std::min(height, left.height)};
  left = html::rect_between(left.x, bottom_of(part) + kGap, right_of(left), bottom_of(left));
  return part;
}

html::Rect cut_left(html::Rect& left, int width) {
  const html::Rect part{left.x, left.y, std::min(width, left.width), left.height};
  left = html::rect_between(right_of(part) + kGap, left.y, right_of(left), bottom_of(left));
  return part;
}

}  // namespace

html::Size FloorPlan::window_around(html::Size viewport) {
  return {viewport.width + kSideWidth, viewport.height + kFooterHeight};
}

FloorPlan::FloorPlan(html::Size size, bool has_page, bool wants_inspector) : window(size) {
  const html::Size smallest = window_around(kSmallestPage);
  if (has_page && (!wants_inspector || size.width < smallest.width || size.height < smallest.height)) {
    page = {0, 0, size.width, size.height};
    return;
  }
  const html::Size main{std::max(size.width - kSideWidth, 0), std::max(size.height - kFooterHeight, 0)};
  html::Rect side = html::rect_between(main.width + kGap, kGap, size.width - kGap, size.height - kGap);
  history = html::rect_between(kGap, main.height + kGap, main.width, size.height - kGap);

  html::Rect toolbar = cut_top(side, 42);
  for (std::size_t i = 0; i < buttons.size(); ++i) buttons[i] = cut_left(toolbar, kControls[i].width);
  status = cut_top(side, 88);
  if (has_page) {
    page = {0, 0, main.width, main.height};
    source = cut_top(side, side.height * 33 / 100);
    console = cut_left(history, history.width * 42 / 100);
  } else {
    console = html::rect_between(kGap, kGap, main.width, main.height);
    source = cut_left(console, console.width * 62 / 100);
    phases = cut_top(side, 34);
  }
  waiting = cut_top(side, side.height * 38 / 100);
  stack = cut_left(waiting, waiting.width * 42 / 100);
  queues = side;
}

}  // namespace taskwheel::cli
