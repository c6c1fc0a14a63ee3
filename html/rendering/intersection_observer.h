// https://w3c.github.io/IntersectionObserver/
#pragma once

namespace taskwheel::js {
class Realm;
}

namespace taskwheel::html {

void expose_intersection_observer(js::Realm& realm);

/// Callbacks run later, in a task of their own.
void run_the_update_intersection_observations_steps(js::Realm& realm, double time);

}  // namespace taskwheel::html
