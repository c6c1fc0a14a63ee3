#include "cli/explain/timeline_view.h"

#include <algorithm>
#include <bit>

#include "cli/explain/outline.h"
#include "cli/terminal.h"
#include "engine/js/builtins/unicode.h"
#include "engine/js/text.h"

namespace taskwheel::cli {
namespace {

constexpr std::size_t kWidestTimeline = 100;
constexpr std::size_t kNarrowestText = 20;
constexpr std::string_view kDim = "2";

/// How a row is drawn. Only the terminal's own colours are used, so that they suit its background.
struct Look {
  std::string_view colour;
  std::string_view mark;  ///< Before the text.
};

Look look_of(Row::Style style) {
  using enum Row::Style;
  switch (style) {
    case Task: return {"1;33", ""};
    case Frame: return {"1;32", ""};
    case Microtask: return {"1;35", ""};
    case Tick: return {"1;31", ""};
    case Callback: return {"34", ""};
    case Action: return {kDim, ""};
    case Reason: return {"36", "↳ "};
    case Log: return {"1", "> "};
    case Warning: return {"33", "! "};
    case Error: return {"31", "! "};
    case Phase: return {"1;34", "── "};
    case Paint: return {"32", ""};
    case Fold: break;
  }
  return {"36", "... "};
}

/// Breaks at spaces where it can, and between any two wide characters.
std::vector<std::string_view> wrap(std::string_view text, std::size_t width) {
  std::vector<std::string_view> lines;
  std::size_t start = 0, used = 0, last_break = 0;
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t length = std::max(1, std::countl_one(static_cast<unsigned char>(text[at])));
    const std::size_t columns = js::display_width(text.substr(at, length));
    if (text[at] == '\n') {
      lines.push_back(text.substr(start, at - start));
      start = last_break = ++at;
      used = 0;
    } else if (used + columns > width) {
      const std::size_t end = last_break > start && text[at] != ' ' && columns < 2 ? last_break : at;
      lines.push_back(text.substr(start, end - start - (end < at && text[end - 1] == ' ' ? 1 : 0)));
      start = last_break = at = end + (text[end] == ' ' ? 1 : 0);
      used = 0;
    } else {
      used += columns;
      at += length;
      if (text[at - 1] == ' ' || columns > 1) last_break = at;
    }
  }
  lines.push_back(text.substr(start));
  return lines;
}

std::string printable(std::string_view text) {
  std::string safe;
  for (const char c : escape_controls(js::to_well_formed(text))) c == '\t' ? safe += "    " : safe += c;
  return safe;
}

class TimelineView final : public TraceView {
 public:
  TimelineView(const Subject& subject, bool shows_all)
      : wording_(subject.wording),
        outline_(subject, shows_all),
        gutter_(js::display_width(wording_.duration(std::chrono::seconds(10)))) {
    print_styled_output(paint("1", printable(subject.title())));
  }

  void take(const trace::Event& event) override {
    outline_.take(event);
    print_settled();
  }

  void finish(const Ending& ending) override {
    outline_.finish();
    print_settled();
    std::string text = ending.describe(wording_);
    if (has_folded_) text += '\n' + wording_.say(trace::messages::kHowToUnfold);
    print_styled_output("");
    for (const std::string_view line : wrap(text, width_)) print_styled_output(paint(kDim, line));
  }

 private:
  [[nodiscard]] std::string paint(std::string_view colour, std::string_view text) const {
    return has_colour_ && !text.empty() ? fmt::format("\x1b[{}m{}\x1b[m", colour, text) : std::string(text);
  }

  void print_settled() {
    for (const Row& row : outline_.take_settled()) {
      std::string text = std::exchange(is_after_phase_, row.style == Row::Style::Phase) ? "" : "\n";
      shown_time_.reset();
      draw(text, row, "", 0);
      text.pop_back();
      print_styled_output(text);
    }
  }

  /// The time, if it has moved enough to matter.
  std::string gutter_for(const Row& row) {
    const bool has_moved = !shown_time_ || row.time - *shown_time_ >= std::chrono::milliseconds(1);
    if (!has_moved || row.style == Row::Style::Fold || row.style == Row::Style::Phase)
      return std::string(gutter_ + 2, ' ');
    shown_time_ = row.time;
    const std::string time = wording_.duration(row.time);
    gutter_ = std::max(gutter_, js::display_width(time));
    return std::string(gutter_ - js::display_width(time), ' ') + time + "  ";
  }

  void draw(std::string& out, const Row& row, const std::string& rails, std::size_t depth) {
    const auto [colour, mark] = look_of(row.style);
    has_folded_ = has_folded_ || row.style == Row::Style::Fold;
    const std::string place = printable(row.place);
    const std::size_t place_width = js::display_width(place);
    const std::size_t mark_width = js::display_width(mark);
    std::string gutter = gutter_for(row);
    const std::size_t taken =
        js::display_width(gutter) + 2 * depth + mark_width + (place.empty() ? 0 : place_width + 2);
    const std::size_t room = std::max(width_ - std::min(width_, taken), kNarrowestText);

    const std::string text = printable(row.text);
    const std::string whole = row.detail.empty() ? text : text + " · " + printable(row.detail);
    for (const std::string_view line : wrap(whole, room)) {
      const std::size_t start = line.data() - whole.data();
      const std::size_t split = std::min(line.size(), text.size() - std::min(text.size(), start));
      out += paint(kDim, gutter) + rails;
      out +=
          paint(colour, (start == 0 ? std::string(mark) : std::string(mark_width, ' ')).append(line.substr(0, split)));
      out += paint(kDim, line.substr(split));
      if (start == 0 && !place.empty())
        out += std::string(room - js::display_width(line) + 2, ' ') + paint(kDim, place);
      out += '\n';
      gutter.assign(gutter_ + 2, ' ');
    }
    for (const Row& child : row.children) draw(out, child, rails + paint(colour, "│") + ' ', depth + 1);
  }

  const trace::Wording& wording_;
  Outline outline_;
  std::size_t gutter_;
  std::size_t width_ = std::clamp(output_columns().value_or(kWidestTimeline), kNarrowestText, kWidestTimeline);
  bool has_colour_ = output_takes_colour();
  std::optional<loop::Time> shown_time_;
  bool is_after_phase_ = false;
  bool has_folded_ = false;
};

}  // namespace

std::unique_ptr<TraceView> make_timeline_view(const Subject& subject, bool shows_all) {
  return std::make_unique<TimelineView>(subject, shows_all);
}

}  // namespace taskwheel::cli
