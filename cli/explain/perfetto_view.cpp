#include "cli/explain/perfetto_view.h"

#include <boost/json.hpp>

#include "cli/explain/json_names.h"
#include "cli/terminal.h"
#include "engine/io/output_file.h"

namespace taskwheel::cli {
namespace {

namespace json = boost::json;

/// About the most that a viewer in a browser tab can open.
constexpr std::size_t kLargestTrace = 200'000'000;
constexpr int kLoopTrack = 1;
constexpr int kPhaseTrack = 2;

class PerfettoView final : public TraceView {
 public:
  PerfettoView(const Subject& subject, std::string path) : wording_(subject.wording), path_(std::move(path)) {
    write("M", {{"name", "process_name"}, {"args", {{"name", subject.title()}}}});
    write("M", {{"name", "thread_name"}, {"args", {{"name", wording_.say(trace::messages::kEventLoop)}}}});
    if (subject.options.host != Host::Browser)
      write("M", {{"name", "thread_name"}, {"args", {{"name", wording_.say(trace::messages::kPhases)}}}}, kPhaseTrack);
  }

  void take(const trace::Event& event) override {
    using enum trace::Event::Type;
    if (text_.size() > kLargestTrace) return left_out_.add(event);
    // Virtual time stands still in most tasks, and a viewer can show only slices that have a length.
    stamp_ = std::max(stamp_ + 1, event.time.count());
    switch (event.type) {
      case Waiting:
      case Queued: return add_cause(event);
      case Started: begin(event, wording_.kind(*event.work), json_name(*event.work)); return end_flow(*event.work);
      case Entered:
        begin(event,
              event.callback->role == trace::Callback::Role::Function ? wording_.name(event.callback->frame)
                                                                      : wording_.name(*event.callback),
              "script");
        if (event.callback->wait) end_flow(*event.callback->wait);
        return;
      case Finished:
      case Left: return end();
      case PhaseEntered:
        if (std::exchange(is_in_phase_, true)) write("E", {}, kPhaseTrack);
        return write("B", {{"name", wording_.name(event.phase)}}, kPhaseTrack);
      case Cancelled:
      case Logged:
      case Painted:
        return write("i", {{"name", event.type == Logged ? event.text : wording_.describe(event)},
                           {"cat", json_name(event.type)},
                           {"s", "t"},
                           {"args", arguments_of(event)}});
    }
  }

  void finish(const Ending& /*ending*/) override {
    ++stamp_;
    while (depth_ > 0) end();
    if (is_in_phase_) write("E", {}, kPhaseTrack);
    io::write_file(path_, text_ += "\n]}\n");
    if (const std::string rest = left_out_.describe(wording_); !rest.empty())
      print_diagnostic(wording_.say(trace::messages::kTraceIsCut, path_, rest));
  }

 private:
  static std::string flow_id(const trace::Work& work) {
    return fmt::format("{:#x}", 2 * work.id + (work.is_wait() ? 1 : 0));
  }

  void write(const char* phase, json::object record, int track = kLoopTrack) {
    record["ph"] = phase;
    record["ts"] = stamp_;
    record["pid"] = 1;
    record["tid"] = track;
    text_ += text_.empty() ? "{\"traceEvents\":[\n" : ",\n";
    text_ += json::serialize(record);
  }

  [[nodiscard]] json::object arguments_of(const trace::Event& event) const {
    json::object arguments{{"page_time_us", event.time.count()}};
    if (event.place) arguments["at"] = wording_.place(*event.place);
    if (event.type == trace::Event::Type::Started) {
      arguments["label"] = wording_.label(*event.work);
      arguments["waited_us"] = (event.time - event.work->ready()).count();
      if (event.work->origin) arguments["origin"] = wording_.origin(*event.work);
    }
    for (const trace::Reason& reason : event.reasons) arguments[json_name(reason.kind)] = wording_.describe(reason);
    return arguments;
  }

  void begin(const trace::Event& event, const std::string& name, const char* category) {
    ++depth_;
    write("B", {{"name", name}, {"cat", category}, {"args", arguments_of(event)}});
  }

  void end() {
    --depth_;
    write("E", {});
  }

  /// An arrow starts from a slice, so the call that made the work gets a short one.
  void add_cause(const trace::Event& event) {
    const trace::Work& work = *event.work;
    if (event.type == trace::Event::Type::Queued && (work.deadline || work.position <= last_position_)) return;
    last_position_ = work.position;
    begin(event, wording_.describe(event), "queue");
    if (work.wait) end_flow(*work.wait);
    write("s", {{"name", "cause"}, {"cat", "queue"}, {"id", flow_id(work)}});
    ++stamp_;
    end();
  }

  void end_flow(const trace::Work& work) {
    write("f", {{"name", "cause"}, {"cat", "queue"}, {"id", flow_id(work)}, {"bp", "e"}});
  }

  const trace::Wording& wording_;
  std::string path_;
  std::string text_;
  std::int64_t stamp_ = 0;  ///< In microseconds.
  std::uint64_t last_position_ = 0;
  int depth_ = 0;
  bool is_in_phase_ = false;
  Tally left_out_;
};

}  // namespace

std::unique_ptr<TraceView> make_perfetto_view(const Subject& subject, std::string path) {
  return std::make_unique<PerfettoView>(subject, std::move(path));
}

}  // namespace taskwheel::cli
