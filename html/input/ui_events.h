// The kinds of event that a window adds to those of engine/web.
// https://w3c.github.io/uievents/
#pragma once

#include "engine/web/event.h"

namespace taskwheel::html {

extern const web::EventInterface kFocusEvent;
extern const web::EventInterface kHashChangeEvent;
extern const web::EventInterface kInputEvent;
extern const web::EventInterface kKeyboardEvent;
extern const web::EventInterface kMouseEvent;
extern const web::EventInterface kPageTransitionEvent;
extern const web::EventInterface kPointerEvent;
extern const web::EventInterface kPopStateEvent;
extern const web::EventInterface kSubmitEvent;
extern const web::EventInterface kToggleEvent;
extern const web::EventInterface kWheelEvent;

inline constexpr unsigned kUiEventFlags = web::Event::kBubbles | web::Event::kCancelable | web::Event::kComposed;

/// A trusted event whose view is the window.
js::Ref<web::Event> create_ui_event(js::Realm& realm, std::string type, const web::EventInterface& interface,
                                    unsigned flags = kUiEventFlags);

/// https://dom.spec.whatwg.org/#dom-document-createevent
js::Ref<web::Event> create_legacy_event(js::Realm& realm, const std::string& name);

void expose_ui_events(js::Realm& realm);

}  // namespace taskwheel::html
