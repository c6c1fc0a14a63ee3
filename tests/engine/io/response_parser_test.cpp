// What is accepted and refused here is what Chromium accepts and refuses, unless a test says otherwise.
#include "engine/io/http/response_parser.h"

#include <doctest/doctest.h>

namespace taskwheel::io {
namespace {

std::string read_in_pieces(std::string_view text, std::size_t piece_size, bool is_secure = false) {
  ResponseParser parser(false);
  for (std::size_t at = 0; at < text.size(); at += piece_size) parser.feed(text.substr(at, piece_size));
  parser.close(is_secure);
  const HttpModule::Reply& reply = parser.reply();
  if (!reply.error.empty()) return "fails";
  std::string summary = std::to_string(reply.status) + " '" + reply.reason + "' ";
  for (const auto& [name, value] : reply.headers) summary.append(name).append("=").append(value).append("; ");
  return summary + reply.body;
}

/// Reads a response that the end of the connection follows, both whole and a byte at a time.
std::string read_response(const std::string& text) {
  std::string summary = read_in_pieces(text, text.size());
  CHECK(read_in_pieces(text, 1) == summary);
  return summary;
}

std::string read_with_headers(const std::string& headers) {
  return read_response("HTTP/1.1 200\r\n" + headers + "\r\n\r\nabc");
}

std::string read_chunks(const std::string& chunks) {
  return read_response("HTTP/1.1 200\r\nTransfer-Encoding: chunked\r\n\r\n" + chunks);
}

TEST_CASE("a status line needs no reason, and is given none") {
  CHECK(read_response("HTTP/1.1 404\r\n\r\nab") == "404 '' ab");
  CHECK(read_response("HTTP/1.1 200 \r\n\r\nab") == "200 '' ab");
  CHECK(read_response("\r\nhttp/1.0  999   So  so \n\nab") == "999 'So  so' ab");
  CHECK(read_response("junk junk\r\n\r\nab") == "fails");
  CHECK(read_response("") == "fails");
}

TEST_CASE("interim responses are passed over, and some final ones have no body") {
  CHECK(read_response("HTTP/1.1 100 Go\r\nA: 0\r\n\r\nHTTP/1.1 199\r\n\r\nHTTP/1.1 200\r\n\r\nab") == "200 '' ab");
  CHECK(read_response("HTTP/1.1 100 Go\r\n\r\n") == "fails");
  CHECK(read_response("HTTP/1.1 101\r\n\r\nab") == "fails");
  CHECK(read_response("HTTP/1.1 205\r\nContent-Length: 5\r\n\r\n") == "205 '' content-length=5; ");
  CHECK(read_response("HTTP/1.1 302\r\nLocation: a\r\nContent-Length: 5\r\n\r\n").starts_with("302"));
}

TEST_CASE("headers may be folded, repeated or mixed with lines that are none") {
  CHECK(read_with_headers("A : 1\r\n  2\r\n\t3\r\na:") == "200 '' a=1 2 3; a=; abc");
  CHECK(read_with_headers("no colon\r\n A: 1\r\nB C: 2\r\n: 3\r\nD: 4\rE: 5") == "200 '' d=4; e=5; abc");
  CHECK(read_with_headers("A: " + std::string(200'000, 'x')).ends_with("x; abc"));
  CHECK(read_with_headers(std::string("A: \0", 4)) == "fails");
  for (const std::string name : {"Content-Length", "Location", "Content-Disposition"}) {
    const std::string start = std::string(name).append(": 3\r\n").append(name);
    CHECK(read_with_headers(start + ": 3").ends_with("; abc"));
    CHECK(read_with_headers(start + ": 2") == "fails");
  }
}

TEST_CASE("the end of the connection ends a response that has no usable length") {
  CHECK(read_with_headers("Content-Length: 2, 2").ends_with("; ab"));
  CHECK(read_with_headers("Content-Length: -1").ends_with("; abc"));
  CHECK(read_with_headers("Content-Length: 9") == "fails");
  CHECK(read_response("HTTP/1.0 200\r\nTransfer-Encoding: chunked\r\n\r\nab").ends_with("; ab"));
  CHECK(read_response("HTTP/1.1 200\r\nA: 1") == "200 '' a=1; ");
}

TEST_CASE("chunks are joined, and trailers are dropped") {
  const std::string expected = "200 '' transfer-encoding=chunked; abc";
  CHECK(read_chunks("2;a=b\r\nab\r\n1 \nc\n00\r\nA: 1\r\n\r\nmore") == expected);
  for (const char* bad : {"2\r\nab\r\n", "2\r\nab\r\n0\r\n", "2\r\nabc\r\n0\r\n\r\n", "0x2\r\nab\r\n0\r\n\r\n"})
    CHECK(read_chunks(bad) == "fails");
}

TEST_CASE("responses have limits of our own") {
  CHECK(read_chunks("1\r\na\r\n0\r\nA: " + std::string(100'000, 'x') + "\r\n\r\n").ends_with("chunked; a"));
  CHECK(read_chunks("1\r\na\r\n0\r\nA: " + std::string(300'000, 'x') + "\r\n\r\n") == "fails");
  CHECK(read_in_pieces("HTTP/1.1 200\r\nA: 1", 1, true) == "fails");
  CHECK(read_with_headers("Content-Encoding: gzip") == "fails");

  ResponseParser parser(false);
  parser.feed("HTTP/1.1 200\r\nContent-Length: 268435457\r\n\r\na");
  CHECK(parser.reply().error.ends_with("larger than 256 MiB"));
}

}  // namespace
}  // namespace taskwheel::io
