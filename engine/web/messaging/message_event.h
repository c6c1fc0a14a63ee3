// https://html.spec.whatwg.org/multipage/comms.html#the-messageevent-interface
#pragma once

#include "engine/web/event.h"
#include "engine/web/structured_clone.h"

namespace taskwheel::web {

extern const EventInterface kMessageEvent;

/// A trusted `message` event with a new copy of `message`, and the ports that came with it.
js::Ref<Event> make_message_event(js::Realm& realm, const js::SerializedValue& message);

/// The second argument of a port's postMessage: a list, or options that hold one.
struct TransferList : std::vector<js::Value> {
  static TransferList from_js(js::Realm& realm, const js::Value& value);
};

}  // namespace taskwheel::web
