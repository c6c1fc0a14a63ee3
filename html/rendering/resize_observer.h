// https://drafts.csswg.org/resize-observer-1/
#pragma once

namespace taskwheel::js {
class Realm;
}

namespace taskwheel::html {

void expose_resize_observer(js::Realm& realm);

/// The loop of the rendering steps. Returns false if it had to leave observations for the next frame.
bool deliver_resize_observations(js::Realm& realm);

}  // namespace taskwheel::html
