// Which `on…` properties elements, documents and windows have.
// https://html.spec.whatwg.org/multipage/webappapis.html#event-handlers-on-elements,-document-objects,-and-window-objects
#pragma once

#include <string_view>

namespace taskwheel::js {
class ObjectBuilder;
}

namespace taskwheel::html {

void define_global_event_handlers(js::ObjectBuilder& builder);
void define_window_event_handlers(js::ObjectBuilder& builder);

bool is_global_event_type(std::string_view type);
/// Whether a body's handler for `type` is really its window's.
bool is_forwarded_to_window(std::string_view type);

}  // namespace taskwheel::html
