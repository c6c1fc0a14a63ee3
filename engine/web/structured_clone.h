// https://html.spec.whatwg.org/multipage/structured-data.html#structured-cloning
#pragma once

#include "engine/js/builtins/structured_clone.h"
#include "engine/js/conversions.h"

namespace taskwheel::web {

/// Throws a DataCloneError for what cannot be cloned or transferred.
js::SerializedValue structured_serialize(js::Realm& realm, const js::Value& value, js::Arguments transfer = {});

js::Value structured_clone(js::Realm& realm, const js::Value& value, const js::Dictionary& options);

}  // namespace taskwheel::web
