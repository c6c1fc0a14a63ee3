// The one symbol that the HTTP module exports. The module holds the protocol and OpenSSL.
#pragma once

#include <functional>

#include "engine/io/message.h"

namespace boost::asio {
class io_context;
}

namespace taskwheel::io {

struct HttpModule {
  /// What came back, or in `error` why nothing did.
  struct Reply {
    int status = 0;
    std::string reason;
    std::vector<HeaderList::Header> headers;
    std::string body;
    std::string error;
    bool timed_out = false;
  };
  using Done = std::function<void(Reply)>;
  using Cancel = std::function<void()>;

  /// Sends one request on a new connection. `done` is called once from `io`, unless the exchange is canceled first.
  Cancel (*exchange)(boost::asio::io_context& io, const Request& request, Done done);
};

extern "C" [[gnu::visibility("default")]] const HttpModule taskwheel_http_module;

}  // namespace taskwheel::io
