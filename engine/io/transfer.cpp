#include "engine/io/transfer.h"

#include <algorithm>
#include <boost/asio/io_context.hpp>

#include "engine/io/ascii.h"
#include "engine/io/shared_module.h"

namespace taskwheel::io {
namespace {

constexpr int kMostRedirects = 20;

const HttpModule& http_module() {
  static const void* const loaded = load_shared_module(TASKWHEEL_HTTP_MODULE, "taskwheel_http_module");
  return *static_cast<const HttpModule*>(loaded);
}

/// Adds the headers that are ours to send.
Request with_network_headers(Request request) {
  HeaderList& headers = request.headers;
  headers.set("host", request.url.host_and_port());
  headers.set("connection", "close");
  headers.set("accept-encoding", "identity");
  if (!headers.get("accept")) headers.append("accept", "*/*");
  if (!headers.get("user-agent")) headers.append("user-agent", kUserAgent);
  if (request.body || ascii::is_one_of(request.method, {"POST", "PUT"}))
    headers.set("content-length", std::to_string(request.body ? request.body->size() : 0));
  return request;
}

/// The header may be there twice. Its bytes need not be UTF-8, and go back to the server as they are.
std::string location_of(const Response& redirect) {
  const auto& headers = redirect.headers.entries();
  return percent_encode(std::ranges::find(headers, "location", &HeaderList::Header::first)->second, "");
}

}  // namespace

Transfer::Transfer(boost::asio::io_context& io, const Site& site, Request request, Done done)
    : io_(io), site_(site), request_(std::move(request)), done_(std::move(done)) {
  send();
}

Transfer::~Transfer() {
  if (cancel_) cancel_();
}

Response Transfer::run(const Site& site, const Request& request) {
  boost::asio::io_context io;
  Response result;
  const Transfer transfer(io, site, request, [&](Response response) { result = std::move(response); });
  io.run();
  return result;
}

// Every hop starts here, and the site decides on each.
void Transfer::send() {
  if (!site_.is_allowed_remote(request_.url)) return finish(site_.respond_to(request_));
  try {
    cancel_ = http_module().exchange(io_, with_network_headers(request_),
                                     [this](HttpModule::Reply reply) { receive(std::move(reply)); });
  } catch (const std::runtime_error& error) {
    finish(Response::network_error(error.what()));
  }
}

void Transfer::receive(HttpModule::Reply reply) {
  Response response{.status = reply.status,
                    .status_text = std::move(reply.reason),
                    .body = std::move(reply.body),
                    .error = std::move(reply.error),
                    .timed_out = reply.timed_out};
  for (auto& [name, value] : reply.headers) {
    if (!is_forbidden_response_header(name)) response.headers.append(name, std::move(value));
  }
  if (response.is_redirect() && request_.redirect != Request::Redirect::Manual) return follow_redirect(response);
  finish(std::move(response));
}

// https://fetch.spec.whatwg.org/#http-redirect-fetch
void Transfer::follow_redirect(const Response& response) {
  if (request_.redirect == Request::Redirect::Error)
    return finish(Response::network_error("it redirects, which the request forbids"));
  const auto location = Url::parse(location_of(response), &request_.url);
  if (!location || !ascii::is_one_of(location->scheme, {"http", "https"}))
    return finish(Response::network_error("it redirects to what is not an HTTP URL"));
  if (++redirect_count_ > kMostRedirects) return finish(Response::network_error("it redirects too many times"));

  if (response.status == 303 ? request_.method != "HEAD" : response.status < 303 && request_.method == "POST") {
    request_.method = "GET";
    request_.body.reset();
    for (const char* name : {"content-encoding", "content-language", "content-location", "content-type"})
      request_.headers.remove(name);
  }
  if (location->origin() != request_.url.origin()) request_.headers.remove("authorization");
  request_.url = *location;
  send();
}

void Transfer::finish(Response response) {
  response.url = request_.url.without_fragment();
  response.redirected = redirect_count_ > 0;
  done_(std::move(response));
}

}  // namespace taskwheel::io
