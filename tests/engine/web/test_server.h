#pragma once

#include <memory>
#include <string>
#include <thread>

struct ssl_ctx_st;

namespace taskwheel::testing {

/// An HTTP server on loopback. `/echo` answers with the request's own text, `/STATUS?LOCATION` redirects,
/// `/loop` redirects to itself, `/chunks` answers in chunks, `/cut` ends too soon, `/wide` has a huge header, and
/// `/hang` never answers. `/raw?TEXT` answers with the percent-decoded text, without waiting for the body of a POST.
class TestServer {
 public:
  /// The certificates name only `localhost`.
  enum class Security { None, Trusted, Untrusted };

  explicit TestServer(Security security = Security::None);
  ~TestServer();

  std::string port;

 private:
  void serve(int socket) const;

  std::shared_ptr<ssl_ctx_st> tls_;
  int listener_;
  std::thread thread_;
};

}  // namespace taskwheel::testing
