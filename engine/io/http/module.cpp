#include "engine/io/http/module.h"

#include <array>
#include <boost/asio/connect.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/ssl.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/write.hpp>
#include <memory>

#include "engine/io/http/response_parser.h"

namespace taskwheel::io {
namespace {

namespace asio = boost::asio;
using boost::system::error_code;
using tcp = asio::ip::tcp;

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

std::string serialize(const Request& request) {
  const Url& url = request.url;
  std::string text = request.method + ' ' + url.path + (url.query ? '?' + *url.query : "") + " HTTP/1.1\r\n";
  for (const auto& [name, value] : request.headers.entries())
    text.append(name).append(": ").append(value).append("\r\n");
  text += "\r\n";
  if (request.body) text += *request.body;
  return text;
}

/// One request and its response. It reads while it sends, since a server may refuse an upload before its end.
class Exchange : public std::enable_shared_from_this<Exchange> {
 public:
  Exchange(asio::io_context& io, const Request& request, HttpModule::Done done)
      : resolver_(io),
        timer_(io),
        socket_(io),
        done_(std::move(done)),
        request_(serialize(request)),
        parser_(request.method == "HEAD") {}

  void start(const Request& request) {
    const Url& url = request.url;
    host_ = url.host.value_or("");
    if (host_.starts_with('[')) host_ = host_.substr(1, host_.size() - 2);
    is_secure_ = url.scheme == "https";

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
    socket_.close(ignored);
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
    const long verdict = tls_ ? SSL_get_verify_result(tls_->native_handle()) : X509_V_OK;
    finish({.error = verdict == X509_V_OK
                         ? problem + ": " + error.message()
                         : std::string("the certificate is not trusted: ") + X509_verify_cert_error_string(verdict)});
    return false;
  }

  void connect(const tcp::resolver::results_type& addresses) {
    asio::async_connect(socket_, addresses,
                        then(is_secure_ ? &Exchange::shake_hands : &Exchange::send, "cannot connect"));
  }

  void shake_hands() {
    auto& tls = tls_.emplace(socket_, tls_context());
    SSL* session = tls.native_handle();
    // The certificate must be for this address or this name.
    if (X509_VERIFY_PARAM_set1_ip_asc(SSL_get0_param(session), host_.c_str()) != 1 &&
        (SSL_set1_host(session, host_.c_str()) != 1 || SSL_set_tlsext_host_name(session, host_.c_str()) != 1)) {
      return finish({.error = "the host's name cannot be checked against a certificate"});
    }
    tls.async_handshake(asio::ssl::stream_base::client, then(&Exchange::send, "the TLS handshake failed"));
  }

  /// Calls `use` with the connection, which may have TLS on it.
  void with_stream(const auto& use) {
    if (tls_) {
      use(*tls_);
    } else {
      use(socket_);
    }
  }

  void send() {
    with_stream([this](auto& stream) {
      asio::async_write(stream, asio::buffer(request_), [self = shared_from_this()](error_code error, std::size_t) {
        self->send_result_ = error;
        self->finish_if_answered();
      });
    });
    receive();
  }

  void receive() {
    with_stream([this](auto& stream) {
      stream.async_read_some(asio::buffer(buffer_), [self = shared_from_this()](error_code error, std::size_t size) {
        self->did_receive(error, size);
      });
    });
  }

  void did_receive(error_code error, std::size_t size) {
    parser_.feed({buffer_.data(), size});
    // Many servers close without TLS's own farewell. The parser still notices a body that was cut short.
    if (error == asio::error::eof || error == asio::ssl::error::stream_truncated) parser_.close(is_secure_);
    if (parser_.is_done()) return finish_if_answered();
    if (may_go_on(error, "cannot read the response")) receive();
  }

  void finish_if_answered() {
    if (!parser_.is_done()) return;
    HttpModule::Reply& reply = parser_.reply();
    // A refusal stands at once. Any other answer holds only if the server then takes the whole request.
    const bool has_failed = reply.status >= 400 || !reply.error.empty();
    if (has_failed || (send_result_ && may_go_on(*send_result_, "cannot send the request"))) finish(std::move(reply));
  }

  void finish(HttpModule::Reply reply) {
    const HttpModule::Done done = std::move(done_);
    cancel();
    if (done) done(std::move(reply));
  }

  tcp::resolver resolver_;
  asio::steady_timer timer_;
  tcp::socket socket_;
  std::optional<asio::ssl::stream<tcp::socket&>> tls_;
  HttpModule::Done done_;
  std::string host_;
  bool is_secure_ = false;
  std::string request_;
  std::optional<error_code> send_result_;  ///< Nothing while the request is still being sent.
  std::array<char, 65536> buffer_;
  ResponseParser parser_;
};

HttpModule::Cancel start_exchange(asio::io_context& io, const Request& request, HttpModule::Done done) {
  const auto exchange = std::make_shared<Exchange>(io, request, std::move(done));
  exchange->start(request);
  return [weak = std::weak_ptr(exchange)] {
    if (const auto pending = weak.lock()) pending->cancel();
  };
}

}  // namespace

const HttpModule taskwheel_http_module{&start_exchange};

}  // namespace taskwheel::io
