#include "tests/engine/web/test_server.h"

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <openssl/pem.h>
#include <openssl/ssl.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdlib>
#include <stdexcept>

#include "engine/io/url.h"

namespace taskwheel::testing {
namespace {

std::shared_ptr<SSL_CTX> make_self_signed_context(const std::string& organisation) {
  const std::shared_ptr<EVP_PKEY> key(EVP_EC_gen("P-256"), &EVP_PKEY_free);
  const std::shared_ptr<X509> certificate(X509_new(), &X509_free);
  X509_NAME* name = X509_get_subject_name(certificate.get());
  for (const auto& [field, text] : {std::pair("O", organisation.c_str()), {"CN", "localhost"}})
    X509_NAME_add_entry_by_txt(name, field, MBSTRING_ASC, reinterpret_cast<const unsigned char*>(text), -1, -1, 0);
  X509_set_issuer_name(certificate.get(), name);
  X509_gmtime_adj(X509_getm_notBefore(certificate.get()), -3600);
  X509_gmtime_adj(X509_getm_notAfter(certificate.get()), 3600);
  X509_set_pubkey(certificate.get(), key.get());
  X509_sign(certificate.get(), key.get(), EVP_sha256());
  std::shared_ptr<SSL_CTX> context(SSL_CTX_new(TLS_server_method()), &SSL_CTX_free);
  SSL_CTX_use_certificate(context.get(), certificate.get());
  SSL_CTX_use_PrivateKey(context.get(), key.get());
  return context;
}

/// One for the whole process, since the client reads SSL_CERT_FILE once.
std::shared_ptr<SSL_CTX> trusted_context() {
  static const std::unique_ptr<std::FILE, decltype(&std::fclose)> file(std::tmpfile(), &std::fclose);
  static const std::shared_ptr<SSL_CTX> context = [] {
    auto made = make_self_signed_context("trusted");
    PEM_write_X509(file.get(), SSL_CTX_get0_certificate(made.get()));
    std::fflush(file.get());
    setenv("SSL_CERT_FILE", ("/proc/self/fd/" + std::to_string(fileno(file.get()))).c_str(), 1);
    return made;
  }();
  return context;
}

bool is_whole_request(const std::string& text) {
  const std::size_t head = text.find("\r\n\r\n");
  const std::size_t length = text.find("content-length: ");
  return head != std::string::npos &&
         text.size() >= head + 4 + (length < head ? std::stoul(text.substr(text.find(' ', length))) : 0);
}

std::string answer_to(const std::string& request) {
  const std::size_t start = request.find(' ') + 2;
  const std::string path = request.substr(start, request.find(' ', start) - start);
  if (path == "hang") return "";
  if (path.starts_with("echo")) return "HTTP/1.1 200 OK\r\nSet-Cookie: a=b\r\nX-Two: 1\r\nX-Two: 2\r\n\r\n" + request;
  if (path == "cut") return "HTTP/1.1 200 OK\r\nContent-Length: 9\r\n\r\nshort";
  if (path == "wide") return "HTTP/1.1 200 OK\r\nX-Wide: " + std::string(300'000, 'x') + "\r\n\r\n";
  if (path.starts_with("raw?")) return io::percent_decode(path.substr(4));
  if (path == "loop") return "HTTP/1.1 302 Found\r\nLocation: /loop\r\n\r\n";
  if (path == "chunks") {
    return "HTTP/1.1 103 Early Hints\r\n\r\nHTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n"
           "2\r\nab\r\n1\r\nc\r\n0\r\n\r\n";
  }
  return "HTTP/1.1 " + path.substr(0, 3) + " Moved\r\nLocation: " + path.substr(4) + "\r\n\r\n";
}

}  // namespace

TestServer::TestServer(Security security) : listener_(socket(AF_INET, SOCK_STREAM, 0)) {
  std::signal(SIGPIPE, SIG_IGN);
  if (security != Security::None) tls_ = trusted_context();
  if (security == Security::Untrusted) tls_ = make_self_signed_context("stranger");
  sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
  auto* generic = reinterpret_cast<sockaddr*>(&address);
  socklen_t size = sizeof address;
  if (bind(listener_, generic, size) != 0 || listen(listener_, 8) != 0 || getsockname(listener_, generic, &size) != 0)
    throw std::runtime_error("cannot listen on loopback");
  port = std::to_string(ntohs(address.sin_port));
  thread_ = std::thread([this] {
    for (int connection = 0; (connection = accept(listener_, nullptr, nullptr)) >= 0; close(connection))
      serve(connection);
  });
}

TestServer::~TestServer() {
  shutdown(listener_, SHUT_RDWR);
  thread_.join();
  close(listener_);
}

void TestServer::serve(int socket) const {
  // Closing with a request half read throws away whatever has not yet been sent.
  const int is_on = 1;
  setsockopt(socket, IPPROTO_TCP, TCP_NODELAY, &is_on, sizeof is_on);
  BIO* plain = BIO_new_socket(socket, BIO_NOCLOSE);
  const std::shared_ptr<BIO> stream(tls_ ? BIO_push(BIO_new_ssl(tls_.get(), 0), plain) : plain, &BIO_free_all);
  std::array<char, 4096> buffer{};
  std::string request;
  // Reads on after an empty answer, until the client gives up.
  for (int size = 0; (size = BIO_read(stream.get(), buffer.data(), buffer.size())) > 0;) {
    request.append(buffer.data(), size);
    const bool is_ready = is_whole_request(request) || request.starts_with("POST /raw?");
    const std::string answer = is_ready ? answer_to(request) : "";
    if (!answer.empty()) return void(BIO_write(stream.get(), answer.data(), static_cast<int>(answer.size())));
  }
}

}  // namespace taskwheel::testing
