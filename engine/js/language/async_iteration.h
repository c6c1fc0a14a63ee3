// %AsyncIteratorPrototype%, and the wrapper that lets `for await` use a synchronous iterator.
#pragma once

#include "engine/js/iteration.h"

namespace taskwheel::js {

extern const Interface kAsyncIteratorInterface;

inline constexpr std::string_view kMissingThrowMethod = "The iterator does not provide a 'throw' method";

/// https://tc39.es/ecma262/#sec-createasyncfromsynciterator
IteratorRecord create_async_from_sync_iterator(Realm& realm, IteratorRecord sync_record);

}  // namespace taskwheel::js
