#include "engine/web/event.h"

#include "engine/js/bindings.h"
#include "engine/loop/event_loop.h"
#include "engine/web/event_target.h"
#include "engine/web/performance.h"
#include "engine/web/web_idl.h"

namespace taskwheel::web {
namespace {

using Field = EventInterface::Field;

const EventInterface* parent_of(const EventInterface& interface) {
  return static_cast<const EventInterface*>(interface.parent);
}

/// Visits the fields of a kind of event, inherited ones first.
void for_each_field(const EventInterface& interface, FunctionRef<void(const Field&)> visit) {
  if (interface.parent) for_each_field(*parent_of(interface), visit);
  for (const Field& field : interface.fields) visit(field);
}

/// Undefined gives the field's default.
js::Value convert_field(js::Realm& realm, Field::Type type, const js::Value& value) {
  switch (type) {
    case Field::Type::Boolean: return js::to_boolean(value);
    case Field::Type::Integer: return js::to_int32(realm, value);
    case Field::Type::Unsigned: return js::to_uint32(realm, value);
    case Field::Type::Number: return value.is_undefined() ? 0 : js::to_number(realm, value);
    case Field::Type::String:
      return value.is_undefined() ? js::make_string(realm, "") : js::to_string_value(realm, value);
    case Field::Type::NullableString: return value.is_nullish() ? nullptr : js::to_string_value(realm, value);
    case Field::Type::Target: return js::to_js(realm, js::from_js<EventTarget*>(realm, value));
    case Field::Type::List:
      return make_frozen_array(
          realm, value.is_undefined() ? std::vector<js::Value>() : js::from_js<std::vector<js::Value>>(realm, value));
    case Field::Type::Any: break;
  }
  return value.is_undefined() ? nullptr : value;
}

js::Value get_field(Event& event, js::Datum name) { return event.field(name.text); }

js::Ref<Event> construct_event(const js::Call& call, std::string type, const js::Dictionary& init) {
  const auto& interface = static_cast<const EventInterface&>(call.constructed_interface());
  auto event = Event::create(call.realm(), std::move(type), 0, interface);
  event->is_trusted = false;
  event->bubbles = init.get<bool>("bubbles");
  event->cancelable = init.get<bool>("cancelable");
  event->composed = init.get<bool>("composed");
  for_each_field(interface, [&](const Field& field) {
    if (const auto value = init.find<js::Value>(field.name))
      event->with(field.name, convert_field(call.realm(), field.type, *value));
  });
  return event;
}

void initialize_event(Event& event, std::string type, std::optional<bool> bubbles, std::optional<bool> cancelable,
                      js::Datum interface_name, js::Arguments values) {
  if (!event.initialize(std::move(type), bubbles.value_or(false), cancelable.value_or(false))) return;
  const auto* interface = &static_cast<const EventInterface&>(event.interface());
  while (interface && interface->name != interface_name.text) interface = parent_of(*interface);
  if (!interface) return;
  std::size_t index = 0;
  for_each_field(*interface, [&](const Field& field) {
    event.with(field.name, convert_field(event.realm(), field.type, values[index++]));
  });
}

/// A look at the clock like any other, so that a busy-wait on the stamps of new events ends.
double read_time_stamp(const Event& event) {
  event.realm().loop().clock().read();
  return event.time_stamp;
}

/// `isTrusted` is each event's own property, so that no prototype can forge it.
struct IsTrustedGetter {
  explicit IsTrustedGetter(js::Realm& realm)
      : key(js::make_string(realm, "isTrusted")),
        function(js::make_function(realm, "get isTrusted", &js::detail::MethodBinding<&Event::is_trusted>::steps)) {}

  js::Value key;
  js::Value function;
};

bool return_value(const Event& event) { return !event.canceled; }
void set_return_value(Event& event, bool value) {
  if (!value) event.prevent_default();
}
void set_cancel_bubble(Event& event, bool value) { event.propagation_stopped |= value; }

void define_event(js::InterfaceBuilder& event) {
  define_event_kind(event);
  event.constants({"NONE", "CAPTURING_PHASE", "AT_TARGET", "BUBBLING_PHASE"})
      .readonly<&Event::type>("type")
      .readonly<&Event::target>("target")
      .readonly<&Event::target>("srcElement")
      .readonly<&Event::current_target>("currentTarget")
      .readonly<&Event::phase>("eventPhase")
      .readonly<&Event::bubbles>("bubbles")
      .readonly<&Event::cancelable>("cancelable")
      .readonly<&Event::composed>("composed")
      .readonly<&Event::canceled>("defaultPrevented")
      .readonly<&read_time_stamp>("timeStamp")
      .attribute<&return_value, &set_return_value>("returnValue")
      .attribute<&Event::propagation_stopped, &set_cancel_bubble>("cancelBubble")
      .method<&Event::path>("composedPath")
      .method<&Event::stop_propagation>("stopPropagation")
      .method<&Event::stop_immediate_propagation>("stopImmediatePropagation")
      .method<&Event::prevent_default>("preventDefault");
}

using enum Field::Type;

}  // namespace

void define_event_kind(js::InterfaceBuilder& builder) {
  const auto& interface = static_cast<const EventInterface&>(builder.interface());
  builder.constructor<&construct_event>();
  for (const Field& field : interface.fields) builder.readonly<&get_field>(field.name, field.name);
  if (interface.legacy_initializer) builder.method<&initialize_event>(interface.legacy_initializer, 1, interface.name);
}

const EventInterface Event::kInterface{{"Event", nullptr, &define_event}, {}, "initEvent"};

const EventInterface kCustomEvent{
    {"CustomEvent", &Event::kInterface, &define_event_kind}, {{"detail", Any}}, "initCustomEvent"};

const EventInterface kErrorEvent{
    {"ErrorEvent", &Event::kInterface, &define_event_kind},
    {{"message", String}, {"filename", String}, {"lineno", Unsigned}, {"colno", Unsigned}, {"error", Any}}};

const EventInterface kProgressEvent{{"ProgressEvent", &Event::kInterface, &define_event_kind},
                                    {{"lengthComputable", Boolean}, {"loaded", Number}, {"total", Number}}};

const EventInterface kPromiseRejectionEvent{{"PromiseRejectionEvent", &Event::kInterface, &define_event_kind},
                                            {{"promise", Any}, {"reason", Any}}};

js::Ref<Event> Event::create(js::Realm& realm, std::string type, unsigned flags, const EventInterface& interface) {
  const loop::Duration time_stamp = realm.loop().clock().now() - realm.loop().time_origin();
  auto event = realm.make_as<Event>(interface, std::move(type), flags, to_timestamp(time_stamp));
  const auto& getter = realm.state<IsTrustedGetter>();
  js::add_getter(realm, event.value(), getter.key, getter.function, js::kEnumerable);
  return event;
}

Event::Event(std::string type, unsigned flags, double time_stamp)
    : type(std::move(type)),
      time_stamp(time_stamp),
      bubbles(flags & kBubbles),
      cancelable(flags & kCancelable),
      composed(flags & kComposed) {}

Event::~Event() = default;

// https://dom.spec.whatwg.org/#concept-event-initialize
bool Event::initialize(std::string new_type, bool new_bubbles, bool new_cancelable) {
  if (is_dispatching) return false;
  type = std::move(new_type);
  bubbles = new_bubbles;
  cancelable = new_cancelable;
  target = nullptr;
  is_initialized = true;
  is_trusted = canceled = propagation_stopped = immediate_propagation_stopped = false;
  return true;
}

js::Value Event::field(const char* name) {
  const std::string_view wanted = name;
  for (const auto& [each, value] : fields_) {
    if (each == wanted) return value;
  }
  js::Value fallback;
  for_each_field(static_cast<const EventInterface&>(interface()), [&](const Field& field) {
    if (field.name == wanted) fallback = convert_field(realm(), field.type, {});
  });
  set_field(name, fallback);
  return fallback;
}

Event& Event::set_field(const char* name, js::Value value) {
  const auto found = std::ranges::find(fields_, std::string_view(name), [](const auto& entry) { return entry.first; });
  (found != fields_.end() ? *found : fields_.emplace_back(name, js::Value())).second = std::move(value);
  return *this;
}

void Event::trace(js::Tracer& tracer) const {
  tracer(target, current_target, path);
  for (const auto& entry : fields_) tracer(entry.second);
}

}  // namespace taskwheel::web
