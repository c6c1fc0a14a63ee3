// https://dom.spec.whatwg.org/#interface-eventtarget
#pragma once

#include <memory>
#include <span>

#include "engine/js/language/script.h"
#include "engine/web/event.h"

namespace taskwheel::js {
class ObjectBuilder;
}

namespace taskwheel::web {

class AbortSignal;
class ListenerList;
struct Listener;

class EventTarget : public js::Cell {
 public:
  static const js::Interface kInterface;

  EventTarget();
  ~EventTarget() override;

  void add_event_listener(std::string type, const js::Value& callback, const std::optional<js::Value>& options);
  void remove_event_listener(const std::string& type, const js::Value& callback,
                             const std::optional<js::Value>& options);
  void remove_all_event_listeners();
  [[nodiscard]] bool has_listener(std::string_view type) const;

  /// Returns false if the event was canceled. `shown_target` replaces this as the event's target.
  /// https://dom.spec.whatwg.org/#concept-event-dispatch
  bool dispatch(Event& event, EventTarget* shown_target = nullptr);
  /// Dispatches a new trusted Event.
  bool fire(std::string type, unsigned flags = 0);

  /// The `on…` property for `type`.
  /// https://html.spec.whatwg.org/multipage/webappapis.html#event-handler-attributes
  js::Value event_handler(std::string_view type);
  void set_event_handler(std::string_view type, const js::Value& handler);
  /// From a content attribute: compiled on first use.
  void set_uncompiled_event_handler(std::string_view type, js::Source body);
  /// Whose handler this target's `on…` property really is.
  virtual EventTarget* event_handler_target(std::string_view /*type*/) { return this; }

  void trace(js::Tracer& tracer) const override;

 protected:
  /// The next stop on an event's way outwards.
  virtual EventTarget* parent_for(const Event& /*event*/) { return nullptr; }
  /// Whether this is a window, a document, or a document's root element or body.
  [[nodiscard]] virtual bool spans_page() const { return false; }
  /// The objects whose properties a handler attribute sees as variables, innermost last.
  virtual std::vector<js::Value> event_handler_scopes() { return {}; }

  /// What a click does unless it is canceled. Asked only about events whose type is "click".
  [[nodiscard]] virtual bool has_activation_behavior(const Event& /*event*/) const { return false; }
  virtual void legacy_pre_activation_behavior() {}
  virtual void legacy_canceled_activation_behavior() {}
  virtual void activation_behavior(Event& /*event*/) {}

 private:
  ListenerList& listeners();
  [[nodiscard]] bool default_passive_value(std::string_view type) const;
  Listener* find_handler(std::string_view type);
  Listener& activate_handler(std::string_view type);
  void invoke_listeners(Event& event, bool capture);
  void process_event_handler(Event& event, const js::Value& handler);

  std::unique_ptr<ListenerList> listeners_;  ///< Null until the first.
};

/// https://xhr.spec.whatwg.org/#concept-event-fire-progress
void fire_progress_event(EventTarget& target, const char* type, std::size_t loaded, std::size_t total);

/// Adds an `on…` property for each of `names`, which include the "on".
void define_event_handlers(js::ObjectBuilder& builder, std::span<const char* const> names);
inline void define_event_handlers(js::ObjectBuilder& builder, std::initializer_list<const char*> names) {
  define_event_handlers(builder, std::span(names.begin(), names.size()));
}

}  // namespace taskwheel::web
