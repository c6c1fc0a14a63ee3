// https://dom.spec.whatwg.org/#interface-event
#pragma once

#include <boost/container/small_vector.hpp>
#include <initializer_list>
#include <string>
#include <vector>

#include "engine/js/conversions.h"

namespace taskwheel::web {

class EventTarget;

/// Events differ only in the read-only fields that they carry, so each kind is a table, not a class.
struct EventInterface : js::Interface {
  struct Field {
    enum class Type : std::uint8_t { Boolean, Integer, Unsigned, Number, String, NullableString, Any, Target, List };

    const char* name;
    Type type;
  };

  /// In the order of the legacy `init…Event` method's parameters, for kinds that have one.
  std::initializer_list<Field> fields;
  const char* legacy_initializer = nullptr;
};

/// The `define` of each EventInterface.
void define_event_kind(js::InterfaceBuilder& builder);

class Event final : public js::Cell {
 public:
  static const EventInterface kInterface;
  enum class Phase : std::uint8_t { None, Capturing, AtTarget, Bubbling };
  enum Flag : std::uint8_t { kBubbles = 1, kCancelable = 2, kComposed = 4 };

  /// A trusted event.
  static js::Ref<Event> create(js::Realm& realm, std::string type, unsigned flags = 0,
                               const EventInterface& interface = kInterface);

  Event(std::string type, unsigned flags, double time_stamp);
  ~Event() override;

  /// One of this kind's fields, or its default. `name` must be static text, here and in `with`.
  js::Value field(const char* name);
  template <typename T>
  Event& with(const char* name, const T& value) {
    return set_field(name, js::to_js(realm(), value));
  }

  /// For the legacy `init…Event` methods. Does nothing, and returns false, during dispatch.
  bool initialize(std::string new_type, bool new_bubbles, bool new_cancelable);
  void stop_propagation() { propagation_stopped = true; }
  void stop_immediate_propagation() { propagation_stopped = immediate_propagation_stopped = true; }
  void prevent_default() { canceled = canceled || (cancelable && !in_passive_listener); }

  void trace(js::Tracer& tracer) const override;

  std::string type;
  double time_stamp;
  js::Ref<EventTarget> target;
  js::Ref<EventTarget> current_target;
  std::vector<js::Ref<EventTarget>> path;  ///< From the target outwards, during dispatch.
  Phase phase = Phase::None;
  bool bubbles;
  bool cancelable;
  bool composed;
  bool is_trusted = true;
  bool is_initialized = true;
  bool is_dispatching = false;
  bool canceled = false;
  bool in_passive_listener = false;
  bool propagation_stopped = false;
  bool immediate_propagation_stopped = false;

 private:
  Event& set_field(const char* name, js::Value value);

  boost::container::small_vector<std::pair<const char*, js::Value>, 2> fields_;
};

extern const EventInterface kCustomEvent;
extern const EventInterface kErrorEvent;
extern const EventInterface kProgressEvent;
extern const EventInterface kPromiseRejectionEvent;

}  // namespace taskwheel::web
