// https://html.spec.whatwg.org/multipage/web-messaging.html#crossDocumentMessages
#pragma once

namespace taskwheel::js {
class ObjectBuilder;
}

namespace taskwheel::web {

/// Adds a window's postMessage. With no frames, a window posts only to itself.
void define_window_post_message(js::ObjectBuilder& window);

}  // namespace taskwheel::web
