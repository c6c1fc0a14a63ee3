// What ResizeObserver and IntersectionObserver share.
#pragma once

#include <algorithm>
#include <map>

#include "engine/js/realm.h"
#include "html/dom/element.h"
#include "html/rendering/frames.h"

namespace taskwheel::html {

/// `Observation` has a `target`. An observer is active, and kept alive, while it has any.
template <typename Observer, typename Observation>
class LayoutObserver : public js::Cell {
 public:
  /// Oldest first.
  static std::vector<js::Ref<Observer>> active_observers(js::Realm& realm) {
    std::vector<js::Ref<Observer>> observers;
    for (const auto& entry : realm.state<Registry>().active) observers.push_back(entry.second);
    return observers;
  }

  void unobserve(const Element& target) {
    std::erase_if(observations_, [&](const Observation& each) { return each.target == &target; });
    if (observations_.empty()) disconnect();
  }

  void disconnect() {
    observations_.clear();
    if (realm().template state<Registry>().active.erase(serial_) > 0)
      realm().template state<Frames>().remove_observer();
  }

  void trace(js::Tracer& tracer) const override {
    tracer(callback_);
    for (const Observation& each : observations_) tracer(each.target);
  }

 protected:
  LayoutObserver(js::Realm& realm, js::Callback callback)
      : callback_(std::move(callback)), serial_(++realm.state<Registry>().made) {}

  Observation* find(const Element& target) {
    const auto found =
        std::ranges::find_if(observations_, [&](const Observation& each) { return each.target == &target; });
    return found == observations_.end() ? nullptr : &*found;
  }

  void add(Observation observation) {
    observations_.push_back(std::move(observation));
    auto& frames = realm().template state<Frames>();
    if (realm().template state<Registry>().active.emplace(serial_, static_cast<Observer*>(this)).second)
      frames.add_observer();
    frames.did_change_appearance();
  }

  void invoke_callback(const std::vector<js::Value>& entries) {
    if (entries.empty()) return;
    realm().run_script([&] { js::call(realm(), callback_, value(), {js::make_array(realm(), entries), value()}); });
  }

  std::vector<Observation> observations_;

 private:
  struct Registry {
    std::map<std::uint64_t, js::Ref<Observer>> active;
    std::uint64_t made = 0;
  };

  js::Value callback_;
  std::uint64_t serial_;
};

// For bindings, which check `this` against the class that declares a member.
template <typename Observer>
void unobserve_target(Observer& observer, const Element& target) {
  observer.unobserve(target);
}
template <typename Observer>
void disconnect_observer(Observer& observer) {
  observer.disconnect();
}

}  // namespace taskwheel::html
