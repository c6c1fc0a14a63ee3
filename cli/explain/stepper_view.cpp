#include "cli/explain/stepper_view.h"

#include <algorithm>

#include "cli/explain/storyboard.h"
#include "cli/terminal.h"
#include "engine/io/output_file.h"

namespace taskwheel::cli {
namespace {

constexpr std::string_view kStepperMarkup =
#include "stepper.html.inc"
    ;
constexpr std::string_view kStepperStyle =
#include "stepper.css.inc"
    ;
constexpr std::string_view kStepperScript =
#include "stepper.js.inc"
    ;

/// Counts each event, each four frames and each 200 bytes of logged text as one. It keeps the page quick to open.
constexpr std::size_t kMostEventsInStepper = 30'000;

/// Inside a script element, no `<` is safe.
std::string escape_for_script(std::string_view json) {
  std::string safe;
  safe.reserve(json.size());
  for (const char c : json) c == '<' ? safe += "\\u003c" : safe += c;
  return safe;
}

class StepperView final : public TraceView {
 public:
  StepperView(const Subject& subject, Camera& camera, std::string path)
      : subject_(subject), camera_(camera), path_(std::move(path)) {}

  void take(const trace::Event& event) override {
    if (weight_ >= kMostEventsInStepper) {
      is_cut_ = true;
      return left_out_.add(event);
    }
    weight_ += 1 + event.stack.size() / 4 + event.text.size() / 200;
    events_.push_back(event);
  }

  void finish(const Ending& ending) override {
    const trace::Wording& wording = subject_.wording;
    const auto paints = std::ranges::count(events_, trace::Event::Type::Painted, &trace::Event::type);
    const std::string rest = left_out_.describe(wording);
    const std::string notice = is_cut_ && !rest.empty() ? wording.say(trace::messages::kStepperIsCut,
                                                                      wording.duration(events_.back().time), rest)
                                                        : "";
    const std::string data = write_storyboard(subject_, events_, camera_.develop(paints), ending, notice);

    std::string page(kStepperMarkup);
    // The user's text goes in last, so that nothing in it can pass for a slot.
    for (const auto& [slot, text] : {std::pair<std::string_view, std::string>("/* style */", kStepperStyle),
                                     {"/* script */", std::string(kStepperScript)},
                                     {"\"run\": null", "\"run\": " + escape_for_script(data)}}) {
      page.replace(page.find(slot), slot.size(), text);
    }
    io::write_file(path_, page);
    if (!notice.empty()) print_diagnostic(notice);
  }

 private:
  const Subject& subject_;
  Camera& camera_;
  std::string path_;
  std::vector<trace::Event> events_;
  std::size_t weight_ = 0;
  bool is_cut_ = false;
  Tally left_out_;
};

}  // namespace

std::unique_ptr<TraceView> make_stepper_view(const Subject& subject, Camera& camera, std::string path) {
  return std::make_unique<StepperView>(subject, camera, std::move(path));
}

}  // namespace taskwheel::cli
