#include "engine/io/http/module.h"

#include <boost/asio/connect.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/ssl.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http.hpp>
#include <memory>

namespace taskwheel::io {
namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
using boost::system::error_code;
using tcp = asio::ip::tcp;

/// Beast throws, out of the io_context, for a single field of 64 KiB.
constexpr std::uint32_t kLargestHead = 63U * 1024;
constexpr std::uint64_t kLargestBody = std::uint64_t{256} * 1024 * 1024;

/// Trusts the system's certificates, or those that SSL_CERT_FILE and SSL_CERT_DIR name.
asio::ssl::context& tls_context() {
  static asio::ssl::context context = [] {
    asio::ssl::context made(asio::ssl::context::tls_client);
    made.set_default_verify_paths();
    made.set_verify_mode(asio::ssl::verify_peer);
    SSL_CTX_set_min_proto_version(made.native_handle(), TLS1_2_VERSION);
    return made;
  }();
  return context;
}

/// A socket with or without TLS, as one type, so that Beast is instantiated once.
struct Connection {
  using executor_type = tcp::socket::executor_type;

  executor_type get_executor() { return socket.get_executor(); }
  template <typename Buffers, typename Handler>
  void async_read_some(const Buffers& buffers, Handler handler) {
    // Beast parses from one contiguous buffer.
    const asio::mutable_buffer buffer = *asio::buffer_sequence_begin(buffers);
    tls ? tls->async_read_some(buffer, erase(std::move(handler)))
        : socket.async_read_some(buffer, erase(std::move(handler)));
  }
  template <typename Buffers, typename Handler>
  void async_write_some(const Buffers& buffers, Handler handler) {
    const std::vector<asio::const_buffer> list(asio::buffer_sequence_begin(buffers),
                                               asio::buffer_sequence_end(buffers));
    tls ? tls->async_write_some(list, erase(std::move(handler)))
        : socket.async_write_some(list, erase(std::move(handler)));
  }

  template <typename Handler>
  static std::function<void(error_code, std::size_t)> erase(Handler handler) {
    return [shared = std::make_shared<Handler>(std::move(handler))](error_code error, std::size_t size) {
      // Many servers close without TLS's own farewell. Beast still notices a body that was cut short.
      (*shared)(error == asio::ssl::error::stream_truncated ? asio::error::eof : error, size);
    };
  }

  tcp::socket socket;
  std::optional<asio::ssl::stream<tcp::socket&>> tls;
};

class Exchange : public std::enable_shared_from_this<Exchange> {
 public:
  Exchange(asio::io_context& io, HttpModule::Done done)
      : resolver_(io), timer_(io), connection_{tcp::socket(io)}, done_(std::move(done)) {}

  void start(const Request& request) {
    const Url& url = request.url;
    host_ = url.host.value_or("");
    if (host_.starts_with('[')) host_ = host_.substr(1, host_.size() - 2);
    is_secure_ = url.scheme == "https";
    request_.method_string(request.method);
    request_.target(url.path + (url.query ? '?' + *url.query : ""));
    request_.body() = request.body.value_or("");
    try {
      for (const auto& [name, value] : request.headers.entries()) request_.insert(name, value);
    } catch (const std::length_error& error) {
      asio::post(timer_.get_executor(),
                 [self = shared_from_this()] { self->finish({.error = "a header is too long"}); });
      return;
    }

    timer_.expires_after(request.timeout);
    timer_.async_wait([self = shared_from_this()](error_code error) {
      if (!error) self->finish({.error = "the request timed out", .timed_out = true});
    });
    resolver_.async_resolve(
        host_,
        !url.port.empty() ? url.port
        : is_secure_      ? "443"
                          : "80",
        [self = shared_from_this()](error_code error, const tcp::resolver::results_type& addresses) {
          if (self->may_go_on(error, "cannot find the host")) self->connect(addresses);
        });
  }

  void cancel() {
    done_ = nullptr;
    timer_.cancel();
    resolver_.cancel();
    error_code ignored;
    connection_.socket.close(ignored);
  }

 private:
  /// A completion handler that runs `step`, or fails with `problem`.
  auto then(void (Exchange::*step)(), const char* problem) {
    return [self = shared_from_this(), step, problem](error_code error, const auto&... /*result*/) {
      if (self->may_go_on(error, problem)) (*self.*step)();
    };
  }

  bool may_go_on(error_code error, const std::string& problem) {
    if (!error) return done_ != nullptr;
    const long verdict = connection_.tls ? SSL_get_verify_result(connection_.tls->native_handle()) : X509_V_OK;
    finish({.error = verdict == X509_V_OK
                         ? problem + ": " + error.message()
                         : std::string("the certificate is not trusted: ") + X509_verify_cert_error_string(verdict)});
    return false;
  }

  void connect(const tcp::resolver::results_type& addresses) {
    asio::async_connect(connection_.socket, addresses,
                        then(is_secure_ ? &Exchange::shake_hands : &Exchange::send, "cannot connect"));
  }

  void shake_hands() {
    auto& tls = connection_.tls.emplace(connection_.socket, tls_context());
    SSL* session = tls.native_handle();
    // The certificate must be for this address or this name.
    if (X509_VERIFY_PARAM_set1_ip_asc(SSL_get0_param(session), host_.c_str()) != 1 &&
        (SSL_set1_host(session, host_.c_str()) != 1 || SSL_set_tlsext_host_name(session, host_.c_str()) != 1)) {
      return finish({.error = "the host's name cannot be checked against a certificate"});
    }
    tls.async_handshake(asio::ssl::stream_base::client, then(&Exchange::send, "the TLS handshake failed"));
  }

  void send() { http::async_write(connection_, request_, then(&Exchange::receive, "cannot send the request")); }

  void receive() {
    auto& parser = parser_.emplace();
    parser.header_limit(kLargestHead);
    parser.body_limit(kLargestBody);
    parser.skip(request_.method() == http::verb::head);
    http::async_read(connection_, buffer_, parser, then(&Exchange::did_receive, "cannot read the response"));
  }

  void did_receive() {
    auto response = parser_->release();  // NOLINT(bugprone-unchecked-optional-access): `receive` made it.
    if (http::to_status_class(response.result_int()) == http::status_class::informational) return receive();
    HttpModule::Reply reply{.status = static_cast<int>(response.result_int()),
                            .reason = response.reason(),
                            .body = std::move(response.body())};
    for (const auto& field : response) reply.headers.emplace_back(field.name_string(), field.value());
    finish(std::move(reply));
  }

  void finish(HttpModule::Reply reply) {
    const HttpModule::Done done = std::move(done_);
    cancel();
    if (done) done(std::move(reply));
  }

  tcp::resolver resolver_;
  asio::steady_timer timer_;
  Connection connection_;
  HttpModule::Done done_;
  std::string host_;
  bool is_secure_ = false;
  http::request<http::string_body> request_;
  boost::beast::flat_buffer buffer_;
  std::optional<http::response_parser<http::string_body>> parser_;
};

HttpModule::Cancel start_exchange(asio::io_context& io, const Request& request, HttpModule::Done done) {
  const auto exchange = std::make_shared<Exchange>(io, std::move(done));
  exchange->start(request);
  return [weak = std::weak_ptr(exchange)] {
    if (const auto pending = weak.lock()) pending->cancel();
  };
}

}  // namespace

const HttpModule taskwheel_http_module{&start_exchange};

}  // namespace taskwheel::io
