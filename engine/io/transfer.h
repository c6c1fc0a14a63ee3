#pragma once

#include <functional>

#include "engine/io/http/module.h"
#include "engine/io/site.h"

namespace taskwheel::io {

/// A request to an allowed host, with the redirects that follow it. Destroying it cancels it.
class Transfer {
 public:
  using Done = std::function<void(Response)>;

  /// `done` is called once: from `io`, or at once if the request cannot be sent. `site` must outlive this.
  Transfer(boost::asio::io_context& io, const Site& site, Request request, Done done);
  Transfer(const Transfer&) = delete;
  Transfer& operator=(const Transfer&) = delete;
  ~Transfer();

  /// Blocks until the response is there.
  static Response run(const Site& site, const Request& request);

 private:
  void send();
  void receive(HttpModule::Reply reply);
  void follow_redirect(const Response& response);
  void finish(Response response);

  boost::asio::io_context& io_;
  const Site& site_;
  Request request_;
  Done done_;
  HttpModule::Cancel cancel_;
  int redirect_count_ = 0;
};

}  // namespace taskwheel::io
