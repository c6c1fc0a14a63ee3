#include "engine/js/wait.h"

#include "engine/js/observer.h"

namespace taskwheel::js {

Wait::Wait(Realm& realm, WaitKind kind, const Value& callback, std::string_view subject) {
  Observer* observer = Observer::of(realm);
  if (observer) id_ = observer->wait_began(kind, callback, subject);
  if (id_ != 0) observer_ = observer;
}

void Wait::end(bool is_fulfilled) { std::exchange(observer_, nullptr)->wait_ended(id_, is_fulfilled); }

}  // namespace taskwheel::js
