#include "engine/web/event_target.h"

#include <algorithm>

#include "engine/js/bindings.h"
#include "engine/js/observer.h"
#include "engine/loop/scoped_value.h"
#include "engine/web/abort_signal.h"
#include "engine/web/dom_exception.h"
#include "engine/web/global_scope.h"
#include "engine/web/listener_list.h"

namespace taskwheel::web {
namespace {

void require_listener(js::Realm& realm, const js::Value& callback) {
  if (!callback.is_object() && !callback.is_nullish())
    js::throw_call_error(realm, "the listener is not a function or an object");
}

bool capture_of(js::Realm& realm, const js::Value& options) {
  return js::to_boolean(options.is_object() ? js::get(realm, options, "capture") : options);
}

js::Ref<EventTarget> construct_event_target(js::Realm& realm) { return realm.make<EventTarget>(); }

bool dispatch_from_script(EventTarget& target, Event& event) {
  if (event.is_dispatching || !event.is_initialized) {
    throw_dom_exception(
        target.realm(), "InvalidStateError",
        event.is_dispatching ? "The event is already being dispatched." : "The event is not initialized.");
  }
  event.is_trusted = false;
  return target.dispatch(event);
}

std::string_view type_of_handler(js::Datum name) { return name.text + std::string_view("on").size(); }

js::Value get_handler_property(EventTarget& owner, js::Datum name) {
  EventTarget* target = owner.event_handler_target(type_of_handler(name));
  return target ? target->event_handler(type_of_handler(name)) : nullptr;
}

void set_handler_property(EventTarget& owner, js::Datum name, const js::Value& handler) {
  if (EventTarget* target = owner.event_handler_target(type_of_handler(name)))
    target->set_event_handler(type_of_handler(name), handler);
}

}  // namespace

const js::Interface EventTarget::kInterface{"EventTarget", nullptr, [](js::InterfaceBuilder& target) {
                                              target.constructor<&construct_event_target>()
                                                  .method<&EventTarget::add_event_listener>("addEventListener")
                                                  .method<&EventTarget::remove_event_listener>("removeEventListener")
                                                  .method<&dispatch_from_script>("dispatchEvent");
                                            }};

void define_event_handlers(js::ObjectBuilder& builder, std::span<const char* const> names) {
  for (const char* name : names) builder.attribute<&get_handler_property, &set_handler_property>(name, name);
}

void fire_progress_event(EventTarget& target, const char* type, std::size_t loaded, std::size_t total) {
  target.dispatch(Event::create(target.realm(), type, 0, kProgressEvent)
                      ->with("loaded", loaded)
                      .with("total", total)
                      .with("lengthComputable", total > 0));
}

EventTarget::EventTarget() = default;
EventTarget::~EventTarget() = default;

void EventTarget::trace(js::Tracer& tracer) const { tracer(listeners_); }

ListenerList& EventTarget::listeners() {
  if (!listeners_) listeners_ = std::make_unique<ListenerList>();
  return *listeners_;
}

// https://dom.spec.whatwg.org/#default-passive-value
bool EventTarget::default_passive_value(std::string_view type) const {
  return (type == "wheel" || type == "mousewheel" || type == "touchstart" || type == "touchmove") && spans_page();
}

void EventTarget::add_event_listener(std::string type, const js::Value& callback,
                                     const std::optional<js::Value>& options) {
  require_listener(realm(), callback);
  Listener listener{.type = std::move(type), .callback = callback, .capture = options && capture_of(realm(), *options)};
  listener.passive = default_passive_value(listener.type);
  if (options && options->is_object()) {
    const auto dictionary = js::Dictionary::from_js(realm(), *options);
    listener.once = dictionary.get<bool>("once");
    listener.passive = dictionary.get<bool>("passive", listener.passive);
    listener.signal = dictionary.get<js::Ref<AbortSignal>>("signal");
  }
  if (callback.is_object() && !listeners().find(listener.type, callback, listener.capture))
    listeners_->append(std::move(listener));
}

void EventTarget::remove_event_listener(const std::string& type, const js::Value& callback,
                                        const std::optional<js::Value>& options) {
  require_listener(realm(), callback);
  const bool capture = options && capture_of(realm(), *options);
  if (Listener* listener = listeners_ ? listeners_->find(type, callback, capture) : nullptr)
    listeners_->remove(*listener);
}

void EventTarget::remove_all_event_listeners() {
  if (listeners_) listeners_->clear();
}

bool EventTarget::has_listener(std::string_view type) const {
  return listeners_ && std::ranges::any_of(*listeners_, [&](const Listener& each) { return each.is_for(type); });
}

bool EventTarget::fire(std::string type, unsigned flags) {
  return dispatch(*Event::create(realm(), std::move(type), flags));
}

bool EventTarget::dispatch(Event& event, EventTarget* shown_target) {
  event.is_dispatching = true;
  event.target = shown_target ? shown_target : this;
  js::Ref<EventTarget> activation_target;
  const bool is_click = event.type == "click";
  event.path.reserve(16);
  for (EventTarget* stop = this; stop; stop = stop->parent_for(event)) {
    event.path.emplace_back(stop);
    if (is_click && !activation_target && (event.bubbles || stop == this) && stop->has_activation_behavior(event))
      activation_target = stop;
  }
  if (activation_target) activation_target->legacy_pre_activation_behavior();

  const auto visit = [&](std::size_t index, bool capture) {
    EventTarget& stop = *event.path[index];
    if (!stop.listeners_ || event.propagation_stopped) return;
    event.phase = index == 0 ? Event::Phase::AtTarget : capture ? Event::Phase::Capturing : Event::Phase::Bubbling;
    event.current_target = &stop;
    stop.invoke_listeners(event, capture);
  };
  for (std::size_t index = event.path.size(); index-- > 0;) visit(index, true);
  for (std::size_t index = 0; index < (event.bubbles ? event.path.size() : 1); ++index) visit(index, false);

  event.phase = Event::Phase::None;
  event.current_target = nullptr;
  event.path.clear();
  event.is_dispatching = event.propagation_stopped = event.immediate_propagation_stopped = false;
  if (activation_target) {
    event.canceled ? activation_target->legacy_canceled_activation_behavior()
                   : activation_target->activation_behavior(event);
  }
  return !event.canceled;
}

// https://dom.spec.whatwg.org/#concept-event-listener-inner-invoke
void EventTarget::invoke_listeners(Event& event, bool capture) {
  // Ids stand in for the standard's copy of the list: those added from here on are skipped.
  const std::uint64_t last_id = listeners_->last_id();
  for (auto next = listeners_->begin(); next != listeners_->end() && next->id <= last_id;) {
    if (next->capture != capture || !next->is_for(event.type)) {
      ++next;
      continue;
    }
    const std::uint64_t id = next->id;
    const bool is_handler = next->is_handler;
    const js::Value callback = next->callback;
    const ScopedValue passive(event.in_passive_listener, next->passive);
    const ScopedValue current(GlobalScope::of(realm()).current_event, &event);
    if (next->once) listeners_->remove(*next);

    realm().run_script([&] {
      if (js::Observer* observer = js::Observer::of(realm())) observer->will_call_listener(event.type, *this);
      if (is_handler) return process_event_handler(event, event_handler(event.type));
      js::is_callable(callback) ? js::call(realm(), callback, value(), {event.value()})
                                : js::invoke(realm(), callback, "handleEvent", {event.value()});
    });
    if (event.immediate_propagation_stopped) return;
    next = listeners_->after(id);
  }
}

// https://html.spec.whatwg.org/multipage/webappapis.html#the-event-handler-processing-algorithm
void EventTarget::process_event_handler(Event& event, const js::Value& handler) {
  if (!js::is_callable(handler)) return;
  // `onerror` on the global object has its own parameters, and cancels by returning true.
  const bool is_special = event.type == "error" && event.implements(kErrorEvent) && value() == realm().global();
  const js::Value result = is_special ? js::call(realm(), handler, value(),
                                                 {event.field("message"), event.field("filename"),
                                                  event.field("lineno"), event.field("colno"), event.field("error")})
                                      : js::call(realm(), handler, value(), {event.value()});
  if (result == js::Value(is_special)) event.prevent_default();
}

Listener* EventTarget::find_handler(std::string_view type) {
  return listeners_ ? listeners_->find_handler(type) : nullptr;
}

Listener& EventTarget::activate_handler(std::string_view type) {
  if (!find_handler(type))
    listeners().append({.type = std::string(type), .passive = default_passive_value(type), .is_handler = true});
  Listener& handler = *find_handler(type);
  handler.callback = nullptr;
  handler.uncompiled.reset();
  return handler;
}

// https://html.spec.whatwg.org/multipage/webappapis.html#getting-the-current-value-of-the-event-handler
js::Value EventTarget::event_handler(std::string_view type) {
  Listener* handler = find_handler(type);
  if (handler && handler->uncompiled) {
    const std::unique_ptr<js::Source> body = std::move(handler->uncompiled);
    const bool is_special = type == "error" && value() == realm().global();
    realm().run_script([&] {
      js::Value compiled = js::compile_function(realm(), "on" + std::string(type),
                                                is_special ? "event, source, lineno, colno, error" : "event",
                                                std::move(*body), event_handler_scopes());
      handler->callback = std::move(compiled);
    });
    handler = find_handler(type);
  }
  return handler ? handler->callback : nullptr;
}

void EventTarget::set_event_handler(std::string_view type, const js::Value& handler) {
  if (handler.is_object()) {
    activate_handler(type).callback = handler;
  } else if (Listener* listener = find_handler(type)) {
    listeners_->remove(*listener);
  }
}

void EventTarget::set_uncompiled_event_handler(std::string_view type, js::Source body) {
  activate_handler(type).uncompiled = std::make_unique<js::Source>(std::move(body));
}

}  // namespace taskwheel::web
