// https://nodejs.org/api/process.html
#pragma once

#include "engine/js/value.h"

namespace taskwheel::node {

/// The script's `process`, made on first use.
const js::Value& process_object(js::Realm& realm);

/// Lets `process` have listeners, by giving it the prototype of an EventEmitter.
void make_process_an_emitter(js::Realm& realm, const js::Value& prototype);

}  // namespace taskwheel::node
