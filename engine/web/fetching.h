// How scripts, style sheets, images and requests get their bytes.
#pragma once

#include <functional>
#include <memory>

#include "engine/io/message.h"
#include "engine/js/value.h"

namespace taskwheel::web {

/// Cancels a fetch. Letting go of it does not.
class FetchController {
 public:
  FetchController() = default;
  explicit FetchController(std::function<void()> abort) : abort_(std::move(abort)) {}

  void abort() {
    if (abort_) std::exchange(abort_, nullptr)();
  }

 private:
  std::function<void()> abort_;
};

/// Gives the response to `process_response` in a networking task. Local files arrive in request order and
/// take no page time. The user is told of each failure.
FetchController fetch(js::Realm& realm, const io::Request& request, std::function<void(io::Response)> process_response);

/// The same, blocking the loop.
io::Response fetch_synchronously(js::Realm& realm, const io::Request& request);

}  // namespace taskwheel::web
