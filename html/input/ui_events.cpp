#include "html/input/ui_events.h"

#include "engine/io/ascii.h"
#include "engine/js/bindings.h"
#include "engine/web/dom_exception.h"

namespace taskwheel::html {
namespace {

using web::define_event_kind;
using web::Event;
using web::EventInterface;
using enum EventInterface::Field::Type;

bool modifier_state(Event& event, const std::string& key) {
  const char* field = key == "Control" ? "ctrlKey"
                      : key == "Shift" ? "shiftKey"
                      : key == "Alt"   ? "altKey"
                      : key == "Meta"  ? "metaKey"
                                       : nullptr;
  return field && js::to_boolean(event.field(field));
}

js::Value aliased_field(Event& event, js::Datum field) { return event.field(field.text); }

void define_modified_event(js::InterfaceBuilder& event) {
  define_event_kind(event);
  event.method<&modifier_state>("getModifierState");
}

void define_mouse_event(js::InterfaceBuilder& event) {
  define_modified_event(event);
  event.readonly<&aliased_field>("x", "clientX").readonly<&aliased_field>("y", "clientY");
}

/// Its parameters are not in the order of the fields.
void initialize_keyboard_event(Event& event, const std::string& type, js::Arguments rest) {
  if (!event.initialize(type, js::to_boolean(rest[0]), js::to_boolean(rest[1]))) return;
  js::Realm& realm = event.realm();
  event.with("view", rest[2].is_object() ? rest[2] : nullptr).with("location", js::to_uint32(realm, rest[4]));
  event.with("key", rest[3].is_undefined() ? "" : js::to_string(realm, rest[3]));
  std::size_t index = 5;
  for (const char* modifier : {"ctrlKey", "altKey", "shiftKey", "metaKey"})
    event.with(modifier, js::to_boolean(rest[index++]));
}

void define_keyboard_event(js::InterfaceBuilder& event) {
  define_modified_event(event);
  event.method<&initialize_keyboard_event>("initKeyboardEvent");
  event.constants(
      {"DOM_KEY_LOCATION_STANDARD", "DOM_KEY_LOCATION_LEFT", "DOM_KEY_LOCATION_RIGHT", "DOM_KEY_LOCATION_NUMPAD"});
}

const EventInterface kUiEvent{
    {"UIEvent", &Event::kInterface, &define_event_kind}, {{"view", Target}, {"detail", Integer}}, "initUIEvent"};
const EventInterface kCompositionEvent{{"CompositionEvent", &kUiEvent, &define_event_kind}, {{"data", String}}};

const js::Interface* const kWindowEvents[] = {&kCompositionEvent, &kFocusEvent,  &kHashChangeEvent,     &kInputEvent,
                                              &kKeyboardEvent,    &kMouseEvent,  &kPageTransitionEvent, &kPointerEvent,
                                              &kPopStateEvent,    &kSubmitEvent, &kToggleEvent,         &kUiEvent,
                                              &kWheelEvent};

}  // namespace

// clang-format off
const EventInterface kFocusEvent{{"FocusEvent", &kUiEvent, &define_event_kind}, {{"relatedTarget", Target}}};

const EventInterface kInputEvent{{"InputEvent", &kUiEvent, &define_event_kind},
    {{"data", NullableString}, {"isComposing", Boolean}, {"inputType", String}}};

const EventInterface kKeyboardEvent{{"KeyboardEvent", &kUiEvent, &define_keyboard_event},
    {{"key", String}, {"code", String}, {"location", Unsigned}, {"ctrlKey", Boolean}, {"altKey", Boolean},
     {"shiftKey", Boolean}, {"metaKey", Boolean}, {"repeat", Boolean}, {"isComposing", Boolean},
     {"charCode", Unsigned}, {"keyCode", Unsigned}, {"which", Unsigned}}};

const EventInterface kMouseEvent{{"MouseEvent", &kUiEvent, &define_mouse_event},
    {{"screenX", Integer}, {"screenY", Integer}, {"clientX", Integer}, {"clientY", Integer}, {"ctrlKey", Boolean},
     {"altKey", Boolean}, {"shiftKey", Boolean}, {"metaKey", Boolean}, {"button", Integer}, {"relatedTarget", Target},
     {"buttons", Unsigned}, {"which", Unsigned}, {"pageX", Integer}, {"pageY", Integer}, {"offsetX", Integer},
     {"offsetY", Integer}, {"movementX", Integer}, {"movementY", Integer}},
    "initMouseEvent"};

const EventInterface kPointerEvent{{"PointerEvent", &kMouseEvent, &define_event_kind},
    {{"pointerId", Integer}, {"pointerType", String}, {"isPrimary", Boolean}, {"pressure", Number}}};

const EventInterface kWheelEvent{{"WheelEvent", &kMouseEvent, &define_event_kind},
    {{"deltaX", Number}, {"deltaY", Number}, {"deltaZ", Number}, {"deltaMode", Unsigned}}};

const EventInterface kHashChangeEvent{{"HashChangeEvent", &Event::kInterface, &define_event_kind},
    {{"oldURL", String}, {"newURL", String}}};

const EventInterface kPageTransitionEvent{{"PageTransitionEvent", &Event::kInterface, &define_event_kind},
    {{"persisted", Boolean}}};

const EventInterface kPopStateEvent{{"PopStateEvent", &Event::kInterface, &define_event_kind}, {{"state", Any}}};

const EventInterface kSubmitEvent{{"SubmitEvent", &Event::kInterface, &define_event_kind}, {{"submitter", Target}}};

const EventInterface kToggleEvent{{"ToggleEvent", &Event::kInterface, &define_event_kind},
    {{"oldState", String}, {"newState", String}}};
// clang-format on

js::Ref<Event> create_ui_event(js::Realm& realm, std::string type, const EventInterface& interface, unsigned flags) {
  js::Ref<Event> event = Event::create(realm, std::move(type), flags, interface);
  event->with("view", realm.global());
  return event;
}

js::Ref<Event> create_legacy_event(js::Realm& realm, const std::string& name) {
  std::string wanted = ascii::lower(name);
  if (ascii::is_one_of(wanted, {"htmlevents", "svgevents"})) wanted = "event";
  if (ascii::is_one_of(wanted, {"events", "mouseevents", "uievents"})) wanted.pop_back();
  for (const EventInterface* interface : {&Event::kInterface, &web::kCustomEvent, &kCompositionEvent, &kFocusEvent,
                                          &kHashChangeEvent, &kKeyboardEvent, &kMouseEvent, &kUiEvent}) {
    if (!ascii::equals_ignoring_case(interface->name, wanted)) continue;
    js::Ref<Event> event = Event::create(realm, "", 0, *interface);
    event->is_trusted = event->is_initialized = false;
    return event;
  }
  web::throw_dom_exception(realm, "NotSupportedError", "'" + name + "' is not a kind of event that createEvent makes.");
}

void expose_ui_events(js::Realm& realm) {
  for (const js::Interface* interface : kWindowEvents) realm.expose(*interface);
}

}  // namespace taskwheel::html
