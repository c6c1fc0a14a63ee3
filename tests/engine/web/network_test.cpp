#include <doctest/doctest.h>

#include "tests/engine/web/test_global.h"
#include "tests/engine/web/test_server.h"

namespace taskwheel::testing {
namespace {

/// Runs `script` with the server allowed, its address in `base`, and every "PORT" in the result for its port.
std::string run_against(const TestServer& server, const std::string& scheme_and_host, const std::string& script) {
  TestGlobal global;
  for (const std::string host : {"localhost:", "127.0.0.1:"}) global.site.allow_host(host + server.port);
  std::string output = global.run("const base = '" + scheme_and_host + ':' + server.port + "';" + script);
  for (std::size_t at = 0; (at = output.find(server.port)) != std::string::npos;)
    output.replace(at, server.port.size(), "PORT");
  return output;
}

std::string run_with_server(const std::string& script) { return run_against(TestServer(), "http://127.0.0.1", script); }

bool mentions(const std::string& output, const char* text) { return output.find(text) != std::string::npos; }

}  // namespace

TEST_CASE("a host is reached only if it was allowed, on the port that was given") {
  const TestServer server;
  const std::string script = "log((await fetch('http://127.0.0.1:" + server.port + "/echo')).status)";
  TestGlobal global;
  CHECK(mentions(global.run(script), "only with --allow-net 127.0.0.1:"));
  global.site.allow_host("127.0.0.1:1");
  CHECK(global.run(script).ends_with("Uncaught TypeError: Failed to fetch"));
  global.site.allow_host("127.0.0.1");
  CHECK(global.run(script) == "200");
  for (const char* bad : {"", "http://localhost", "localhost/path", "*", "user@localhost"})
    CHECK_THROWS(global.site.allow_host(bad));
}

TEST_CASE("a request carries its method, body and permitted headers") {
  CHECK(run_with_server(R"(
    const response = await fetch(base + '/echo', {method: 'put', body: 'é', headers: {'X-Own': ' 1 ', Cookie: 'c'}});
    const text = await response.text();
    log(text.split('\r')[0], /x-own: 1\r/.test(text), /cookie/.test(text), text.slice(-1));
    log(response.type, response.headers.get('x-two'), response.headers.get('set-cookie'));
    log(await (await fetch(base + '/chunks')).text()))") == "PUT /echo HTTP/1.1 true false é | cors 1, 2 null | abc");
  CHECK(run_with_server(R"(
    const request = new XMLHttpRequest();
    request.open('POST', base + '/echo', false);
    request.send(new URLSearchParams({a: 'b c'}));
    log(/x-www-form-urlencoded/.test(request.responseText), request.responseText.slice(-5)))") == "true a=b+c");
}

TEST_CASE("redirects follow the status and the request's mode") {
  CHECK(run_with_server(R"(
    for (const status of [302, 307]) {
      const response = await fetch(`${base}/${status}?/echo`, {method: 'POST', body: 'x'});
      log(response.redirected, response.url, (await response.text()).split(' ')[0]);
    }
    log((await fetch(base + '/302?/echo', {redirect: 'manual'})).type))") ==
        "true http://127.0.0.1:PORT/echo GET | true http://127.0.0.1:PORT/echo POST | opaqueredirect");
  CHECK(mentions(run_with_server("await fetch(base + '/302?/echo', {redirect: 'error'})"), "the request forbids"));
  CHECK(mentions(run_with_server("await fetch(base + '/loop')"), "too many times"));
  CHECK(mentions(run_with_server("await fetch(base + '/302?data:,x')"), "not an HTTP URL"));
}

TEST_CASE("a redirect cannot lead to a host that was not allowed") {
  const TestServer other;
  CHECK(
      mentions(run_with_server("await fetch(base + '/302?http://127.0.0.1:" + other.port + "/echo')"), "--allow-net"));
}

TEST_CASE("HTTPS checks who signed the certificate, and for which name") {
  const std::string script = "log((await (await fetch(base + '/echo')).text()).split('\\r')[0])";
  const TestServer trusted(TestServer::Security::Trusted);
  CHECK(run_against(trusted, "https://localhost", script) == "GET /echo HTTP/1.1");
  CHECK(mentions(run_against(trusted, "https://127.0.0.1", script), "not trusted: IP address mismatch"));
  CHECK(mentions(run_against(TestServer(TestServer::Security::Untrusted), "https://localhost", script),
                 "not trusted: self-signed"));
}

TEST_CASE("the virtual clock does not jump past a request in flight") {
  CHECK(run_with_server("setTimeout(log, 60000, 'timer'); await fetch(base + '/echo'); log('response')") ==
        "response | timer");
}

TEST_CASE("a page can give up on a server, and is told of one that stops short") {
  CHECK(run_with_server("await fetch(base + '/hang', {signal: AbortSignal.timeout(5)})")
            .starts_with("Uncaught TimeoutError"));
  CHECK(run_with_server(R"(
    const request = new XMLHttpRequest();
    request.open('GET', base + '/hang');
    request.timeout = 20;
    request.ontimeout = ({type}) => log(type);
    request.send())")
            .ends_with("timeout"));
  CHECK(mentions(run_with_server("await fetch(base + '/cut')"), "cannot read the response"));
  CHECK(mentions(run_with_server("await fetch(base + '/wide')"), "larger than 256 KiB"));
}

TEST_CASE("an allowed host is compared in the form that URLs give it") {
  io::Site site;
  for (const char* host : {"Bücher.example", "127.1:80", "[0:0::1]"}) site.allow_host(host);
  for (const char* url : {"http://xn--bcher-kva.example/", "http://127.0.0.1/", "https://[::1]:8/"})
    CHECK(site.is_allowed_remote(io::Url::parse(url).value_or(io::Url())));
  CHECK(!site.is_allowed_remote(io::Url::parse("https://127.0.0.1/").value_or(io::Url())));
}

TEST_CASE("a response that comes during an upload arrives if it is a refusal") {
  const auto upload = [](const std::string& status) {
    return "const response = await fetch(base + '/raw?' + escape('HTTP/1.1 " + status +
           "\\r\\nContent-Length: 2\\r\\n\\r\\nno'), {method: 'POST', body: new Uint8Array(3e7)});"
           "log(response.status, await response.text())";
  };
  CHECK(run_with_server(upload("413")) == "413 no");
  CHECK(run_against(TestServer(TestServer::Security::Trusted), "https://localhost", upload("413")) == "413 no");
  CHECK(mentions(run_with_server(upload("200")), "cannot send the request"));
}

TEST_CASE("a large upload goes through TLS whole, or is refused, in a synchronous request too") {
  CHECK(run_against(TestServer(TestServer::Security::Trusted), "https://localhost", R"(
    for (const path of ['/echo', '/raw?HTTP/1.1%20413%0AContent-Length:0%0A%0A']) {
      const request = new XMLHttpRequest();
      request.open('POST', base + path, false);
      request.send('~'.repeat(8e6));
      log(request.status, request.responseText.length - request.responseText.indexOf('~') === 8e6);
    })") == "200 true | 413 false");
}

TEST_CASE("pages see odd status lines and repeated headers as in Chromium") {
  CHECK(run_with_server(R"(
    const raw = (head, body = '') => `${base}/raw?${escape(`HTTP/1.1 ${head}\r\n\r\n${body}`)}`;
    log(JSON.stringify((await fetch(raw('404'))).statusText));
    log((await fetch(raw('302\r\nLocation:'))).status);
    log((await fetch(raw('302\r\nLocation: /echo?\xE9\r\nLocation: /echo?\xE9'))).url);
    const request = new XMLHttpRequest();
    request.open('GET', raw('200 \xE9' + '\r\nContent-Type: text/plain;charset=gbk'.repeat(2), '\xD6\xD0'), false);
    request.send();
    log(request.statusText, request.responseText);
    const form = await fetch(raw('200' + '\r\nContent-Type: application/x-www-form-urlencoded'.repeat(2), 'a=1'));
    log((await form.formData()).get('a')))") == R"("" | 302 | http://127.0.0.1:PORT/echo?%E9 | é 中 | 1)");
}

}  // namespace taskwheel::testing
