#include "cli/explain/json_view.h"

#include <boost/json.hpp>

#include "cli/explain/json_names.h"
#include "cli/terminal.h"
#include "engine/js/text.h"

namespace taskwheel::cli {
namespace {

namespace json = boost::json;

/// Rises when a reader of the old format would be misled. New fields and new names leave it alone.
constexpr int kFormatVersion = 1;
constexpr std::size_t kBytesPerWrite = 1 << 16;

class JsonView final : public TraceView {
 public:
  explicit JsonView(const Subject& subject) : subject_(subject) {
    text_ = json::serialize(json::object{{"format", "taskwheel-trace"},
                                         {"version", kFormatVersion},
                                         {"host", name_of(subject.options.host)},
                                         {"file", path_of(subject.program.url.href())}});
    text_.replace(text_.size() - 1, 1, ",\"events\":[");
  }

  void take(const trace::Event& event) override {
    if (!std::exchange(is_first_, false)) text_ += ',';
    if (text_.size() < kBytesPerWrite) {
      text_ += '\n';
    } else {
      print_output(std::exchange(text_, {}));
    }
    text_ += json::serialize(to_json(event));
  }

  void finish(const Ending& ending) override {
    print_output(
        fmt::format("{}\n],\"idle\":{},\"status\":{}}}", text_, ending.is_idle(), static_cast<int>(ending.status)));
  }

 private:
  [[nodiscard]] std::string path_of(std::string_view url) const {
    return js::to_well_formed(subject_.program.site.with_paths(url));
  }

  [[nodiscard]] json::object to_json(const trace::Frame& frame) const {
    json::object object{{"function", frame.function}};
    if (!frame.script) return object;
    object["file"] = frame.is_dynamic ? "eval" : path_of(frame.script->start.url);
    object["line"] = frame.line;
    object["column"] = frame.column;
    return object;
  }

  static json::object name_work(const trace::Work& work) {
    json::object object{{"type", work.is_task()   ? "task"
                                 : work.is_wait() ? "wait"
                                                  : "microtask"},
                        {"id", work.id},
                        {"kind", json_name(work)}};
    if (work.number != 0) object["number"] = work.number;
    return object;
  }

  [[nodiscard]] json::object describe_work(const trace::Work& work) const {
    json::object object = name_work(work);
    if (work.cause != 0) object["cause"] = work.cause;
    if (!work.api.empty()) object["api"] = work.api;
    if (!work.subject.empty()) object["url"] = work.subject;
    if (work.origin) object["origin"] = to_json(*work.origin);
    if (work.callback) object["callback"] = to_json(*work.callback);
    if (work.wait) object["wait"] = work.wait->id;
    if (work.deadline) object["deadline_us"] = work.deadline->count();
    return object;
  }

  [[nodiscard]] json::object to_json(const trace::Callback& callback) const {
    json::object object{{"role", json_name(callback.role)}, {"at", to_json(callback.frame)}};
    if (callback.role == trace::Callback::Role::Listener) {
      object["event"] = callback.event_type;
      object["target"] = callback.event_target;
    }
    if (callback.wait) object["wait"] = callback.wait->id;
    return object;
  }

  [[nodiscard]] json::object to_json(const trace::Reason& reason) const {
    json::object object{{"kind", json_name(reason.kind)}, {"text", subject_.wording.describe(reason)}};
    if (reason.duration.count() != 0) object["duration_us"] = reason.duration.count();
    if (reason.count != 0) object["count"] = reason.count;
    if (reason.other) object["other"] = reason.other->id;
    return object;
  }

  [[nodiscard]] json::object to_json(const trace::Event& event) const {
    using enum trace::Event::Type;
    json::object object{{"type", json_name(event.type)}, {"time_us", event.time.count()}};
    if (event.type == Logged) {
      object["level"] = json_name(event.level);
      object["text"] = event.text;
    }
    if (event.type == PhaseEntered) object["phase"] = subject_.wording.name(event.phase);
    const bool introduces = event.type == Waiting || event.type == Queued || event.type == Started;
    if (event.work) object["work"] = introduces ? describe_work(*event.work) : name_work(*event.work);
    if (event.type == Started) object["waited_us"] = (event.time - event.work->ready()).count();
    if (event.type == Entered) object["callback"] = to_json(*event.callback);
    if (event.place) object["at"] = to_json(*event.place);
    add_list(object, "stack", event.stack);
    add_list(object, "reasons", event.reasons);
    return object;
  }

  template <typename Item>
  void add_list(json::object& object, const char* key, const std::vector<Item>& items) const {
    if (items.empty()) return;
    json::array& list = object[key].emplace_array();
    for (const Item& item : items) list.push_back(to_json(item));
  }

  const Subject& subject_;
  std::string text_;  ///< Not yet printed.
  bool is_first_ = true;
};

}  // namespace

std::unique_ptr<TraceView> make_json_view(const Subject& subject) { return std::make_unique<JsonView>(subject); }

}  // namespace taskwheel::cli
