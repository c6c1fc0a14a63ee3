#include "engine/web/performance.h"

#include <algorithm>

#include "engine/js/lazy.h"
#include "engine/loop/event_loop.h"
#include "engine/web/dom_exception.h"
#include "engine/web/event_target.h"
#include "engine/web/structured_clone.h"
#include "engine/web/web_idl.h"

namespace taskwheel::web {
namespace {

double current_high_resolution_time(js::Realm& realm) {
  return to_timestamp(realm.loop().clock().read() - realm.loop().time_origin());
}

js::Value attributes_to_json(const js::Cell& cell, std::initializer_list<const char*> names) {
  js::Value json = js::make_object(cell.realm());
  for (const char* name : names)
    js::define_property(cell.realm(), json, name, js::get(cell.realm(), cell.value(), name));
  return json;
}

double require_timestamp(js::Realm& realm, double time) {
  if (!(time >= 0)) js::throw_call_error(realm, "a time cannot be negative");
  return time;
}

struct PerformanceEntry final : js::Cell {
  static const js::Interface kInterface;
  static const js::Interface kMark;
  static const js::Interface kMeasure;

  static js::Ref<PerformanceEntry> create(js::Realm& realm, const js::Interface& kind, std::string name, double start,
                                          const js::Dictionary& options) {
    auto entry = realm.make_as<PerformanceEntry>(kind);
    entry->name = std::move(name);
    entry->start_time = start;
    if (const auto detail = options.find<js::Value>("detail"))
      entry->detail = structured_serialize(realm, *detail).deserialize(realm).value;
    return entry;
  }

  static js::Ref<PerformanceEntry> construct_mark(js::Realm& realm, std::string name, const js::Dictionary& options) {
    const auto start = options.find<double>("startTime");
    return create(realm, kMark, std::move(name),
                  start ? require_timestamp(realm, *start) : current_high_resolution_time(realm), options);
  }

  [[nodiscard]] std::string_view type() const { return implements(kMark) ? "mark" : "measure"; }
  [[nodiscard]] js::Value to_json() const {
    return attributes_to_json(*this, {"name", "entryType", "startTime", "duration"});
  }
  void trace(js::Tracer& tracer) const override { tracer(detail); }

  std::string name;
  double start_time = 0;
  double duration = 0;
  js::Value detail = nullptr;
};

void define_performance_entry(js::InterfaceBuilder& entry) {
  entry.readonly<&PerformanceEntry::name>("name")
      .readonly<&PerformanceEntry::type>("entryType")
      .readonly<&PerformanceEntry::start_time>("startTime")
      .readonly<&PerformanceEntry::duration>("duration")
      .method<&PerformanceEntry::to_json>("toJSON");
}

void define_performance_mark(js::InterfaceBuilder& mark) {
  mark.constructor<&PerformanceEntry::construct_mark>().readonly<&PerformanceEntry::detail>("detail");
}

void define_performance_measure(js::InterfaceBuilder& measure) {
  measure.readonly<&PerformanceEntry::detail>("detail");
}

const js::Interface PerformanceEntry::kInterface{"PerformanceEntry", nullptr, &define_performance_entry};
const js::Interface PerformanceEntry::kMark{"PerformanceMark", &kInterface, &define_performance_mark};
const js::Interface PerformanceEntry::kMeasure{"PerformanceMeasure", &kInterface, &define_performance_measure};

class Performance final : public EventTarget {
 public:
  static const js::Interface kInterface;

  void trace(js::Tracer& tracer) const override {
    EventTarget::trace(tracer);
    tracer(entries_);
  }

 private:
  using Entries = std::vector<js::Ref<PerformanceEntry>>;
  using Filter = std::optional<std::string>;

  static void define(js::InterfaceBuilder& performance) {
    performance.method<&Performance::now>("now")
        .readonly<&Performance::time_origin>("timeOrigin")
        .method<&Performance::to_json>("toJSON")
        .method<&Performance::mark>("mark")
        .method<&Performance::measure>("measure")
        .method<&Performance::clear>("clearMarks", 0, "mark")
        .method<&Performance::clear>("clearMeasures", 0, "measure")
        .method<&Performance::all_entries>("getEntries")
        .method<&Performance::entries_of_type>("getEntriesByType")
        .method<&Performance::find_entries>("getEntriesByName", 1);
  }

  static auto matcher(const Filter& name, const Filter& type) {
    return [name, type](const js::Ref<PerformanceEntry>& entry) {
      return (!name || entry->name == *name) && (!type || entry->type() == *type);
    };
  }

  [[nodiscard]] double now() const { return current_high_resolution_time(realm()); }
  [[nodiscard]] double time_origin() const {
    return loop::to_milliseconds(realm().loop().clock().origin() + realm().loop().time_origin());
  }
  [[nodiscard]] js::Value to_json() const { return attributes_to_json(*this, {"timeOrigin"}); }

  js::Ref<PerformanceEntry> mark(std::string name, const js::Dictionary& options) {
    return entries_.emplace_back(PerformanceEntry::construct_mark(realm(), std::move(name), options));
  }

  // https://w3c.github.io/user-timing/#dom-performance-measure
  js::Ref<PerformanceEntry> measure(std::string name, const std::optional<js::Value>& start_or_options,
                                    const Filter& end_mark) {
    const js::Value second = start_or_options.value_or(js::Value());
    const auto options = js::Dictionary::from_js(realm(), second.is_object() ? second : js::Value());
    const auto duration = to_timestamp(options.get<js::Value>("duration"));
    auto end = to_timestamp(options.get<js::Value>("end"));
    auto start = to_timestamp(options.get<js::Value>("start"));
    if (((start || end || duration) && end_mark) || (duration && start.has_value() == end.has_value()))
      js::throw_call_error(realm(), "the start, end and duration that are given do not fit together");

    if (!second.is_object() && !second.is_nullish()) start = time_of_mark(js::to_string(realm(), second));
    if (end_mark) end = time_of_mark(*end_mark);
    const double to = end ? *end : start && duration ? *start + *duration : now();
    const double from = start ? *start : duration ? to - *duration : 0;
    const auto entry = PerformanceEntry::create(realm(), PerformanceEntry::kMeasure, std::move(name), from, options);
    entry->duration = to - from;
    return entries_.emplace_back(entry);
  }

  [[nodiscard]] std::optional<double> to_timestamp(const js::Value& mark) const {
    if (mark.is_undefined()) return std::nullopt;
    return mark.is_number() ? require_timestamp(realm(), mark.as_number()) : time_of_mark(js::to_string(realm(), mark));
  }

  [[nodiscard]] double time_of_mark(const std::string& name) const {
    const auto latest = std::find_if(entries_.rbegin(), entries_.rend(), matcher(name, "mark"));
    if (latest == entries_.rend())
      throw_dom_exception(realm(), "SyntaxError", "The mark '" + name + "' does not exist.");
    return (*latest)->start_time;
  }

  void clear(js::Datum type, const Filter& name) { std::erase_if(entries_, matcher(name, type.text)); }

  [[nodiscard]] Entries find_entries(const Filter& name, const Filter& type) const {
    Entries found;
    std::ranges::copy_if(entries_, std::back_inserter(found), matcher(name, type));
    std::stable_sort(found.begin(), found.end(),
                     [](const auto& a, const auto& b) { return a->start_time < b->start_time; });
    return found;
  }
  [[nodiscard]] Entries all_entries() const { return find_entries({}, {}); }
  [[nodiscard]] Entries entries_of_type(const std::string& type) const { return find_entries({}, type); }

  Entries entries_;
};

const js::Interface Performance::kInterface{"Performance", &EventTarget::kInterface, &Performance::define};

}  // namespace

void define_performance(js::ObjectBuilder& global) {
  js::define_lazy_property(global.realm(), global.object(), "performance",
                           [](js::Realm& realm) { return realm.make<Performance>().value(); });
  expose_all(global.realm(), {&Performance::kInterface, &PerformanceEntry::kInterface, &PerformanceEntry::kMark,
                              &PerformanceEntry::kMeasure});
}

}  // namespace taskwheel::web
