#include "engine/io/http/response_parser.h"

#include <algorithm>
#include <utility>

#include "engine/io/ascii.h"
#include "engine/io/http/syntax.h"
#include "engine/io/number_text.h"

namespace taskwheel::io {
namespace {

constexpr std::size_t kLargestHead = std::size_t{256} * 1024;
constexpr std::size_t kLargestBody = std::size_t{256} * 1024 * 1024;
constexpr std::string_view kBlanks = " \t";

/// The values of every header of this name. If the header `is_list`, each of its items is a value.
std::vector<std::string_view> values_of(const HttpModule::Reply& reply, std::string_view name, bool is_list) {
  std::vector<std::string_view> values;
  for (const auto& [each, value] : reply.headers) {
    if (each != name) continue;
    for (const std::string_view item : is_list ? ascii::split(value, ",") : std::vector<std::string_view>{value})
      values.push_back(ascii::trim(item));
  }
  return values;
}

bool is_compression(std::string_view coding) {
  return ascii::is_one_of(ascii::lower(coding), {"br", "deflate", "gzip", "x-gzip", "zstd"});
}

bool disagree(const std::vector<std::string_view>& values) {
  return std::ranges::adjacent_find(values, std::not_equal_to()) != values.end();
}

}  // namespace

void ResponseParser::feed(std::string_view bytes) {
  while (!bytes.empty() && !is_done()) {
    if (state_ == State::SizedBody || state_ == State::BodyUntilClose || state_ == State::ChunkData) {
      take_body(bytes);
    } else {
      take_line(bytes);
    }
  }
}

void ResponseParser::close(bool is_secure) {
  if (!is_secure && state_ <= State::Headers && !line_.empty()) end_line();
  if (!is_secure && state_ == State::Headers) {
    end_head();
    if (state_ != State::StatusLine) state_ = State::Done;
  }
  if (state_ == State::BodyUntilClose) state_ = State::Done;
  if (!is_done()) fail("the server closed the connection too soon");
}

void ResponseParser::take_body(std::string_view& bytes) {
  const std::string_view part = state_ == State::BodyUntilClose ? bytes : bytes.substr(0, remaining_);
  if (std::max<std::uint64_t>(part.size(), remaining_) > kLargestBody - reply_.body.size())
    return fail("its body is larger than 256 MiB");
  reply_.body += part;
  bytes.remove_prefix(part.size());
  if (state_ == State::BodyUntilClose) return;
  remaining_ -= part.size();
  if (remaining_ == 0) state_ = state_ == State::ChunkData ? State::ChunkEnd : State::Done;
}

void ResponseParser::take_line(std::string_view& bytes) {
  const std::size_t end = bytes.find('\n');
  line_ += bytes.substr(0, end);
  const std::size_t size = end == std::string_view::npos ? bytes.size() : end + 1;
  bytes.remove_prefix(size);
  text_size_ += size;
  if (text_size_ > kLargestHead) return fail("its headers or trailers are larger than 256 KiB");
  if (end != std::string_view::npos) end_line();
}

void ResponseParser::end_line() {
  std::string line = std::exchange(line_, {});
  if (line.ends_with('\r')) line.pop_back();
  switch (state_) {
    case State::StatusLine: return read_status_line(line);
    case State::Headers: return line.empty() ? end_head() : read_header(line);
    case State::ChunkSize: return read_chunk_size(line);
    case State::ChunkEnd:
      if (!line.empty()) return fail("a chunk is longer than it says");
      state_ = State::ChunkSize;
      return;
    default:
      // Pages cannot see trailers, so only their end matters.
      if (line.empty()) state_ = State::Done;
  }
}

void ResponseParser::read_status_line(std::string_view line) {
  if (line.empty()) return;
  const std::string version = ascii::lower(line.substr(0, line.find(' ')));
  line = ascii::trim(line.substr(version.size()), " ");
  const std::string_view digits = line.substr(0, line.find_first_not_of("0123456789"));
  const auto status = parse_exactly<std::uint64_t>(digits);
  if (!version.starts_with("http/") || !status || *status < 100 || *status > 999)
    return fail("it does not start with an HTTP status line");
  reply_ = {.status = static_cast<int>(*status), .reason = std::string(ascii::trim(line.substr(digits.size()), " "))};
  may_have_chunks_ = version != "http/1.0";
  may_continue_header_ = false;
  state_ = State::Headers;
}

void ResponseParser::read_header(std::string_view line) {
  if (line.find('\0') != std::string_view::npos) return fail("a header has a zero byte");
  // A carriage return by itself also ends a header.
  for (const std::string_view field : ascii::split(line, "\r")) {
    if (may_continue_header_ && kBlanks.find(field.front()) != std::string_view::npos) {
      std::string& value = reply_.headers.back().second;
      const std::string_view more = ascii::trim(field, kBlanks);
      value.append(value.empty() || more.empty() ? "" : " ").append(more);
      continue;
    }
    const std::size_t colon = field.find(':');
    std::string_view name = field.substr(0, colon);
    name = name.substr(0, name.find_last_not_of(kBlanks) + 1);
    // A line that is not a header is skipped.
    may_continue_header_ = colon != std::string_view::npos && is_http_token(name);
    if (may_continue_header_)
      reply_.headers.emplace_back(ascii::lower(name), ascii::trim(field.substr(colon + 1), kBlanks));
  }
}

// https://www.rfc-editor.org/rfc/rfc9112#name-message-body-length
void ResponseParser::end_head() {
  const int status = reply_.status;
  text_size_ = 0;
  if (status == 101) return fail("the server switched to another protocol");
  if (status < 200) {
    // The real response follows an interim one.
    state_ = State::StatusLine;
    return;
  }
  const auto is_chunked = [](std::string_view coding) { return ascii::equals_ignoring_case(coding, "chunked"); };
  const bool has_chunks =
      may_have_chunks_ && std::ranges::any_of(values_of(reply_, "transfer-encoding", true), is_chunked);
  const auto lengths = values_of(reply_, "content-length", true);
  const auto locations = values_of(reply_, "location", false);
  if (!has_chunks && disagree(lengths)) return fail("its Content-Length headers disagree");
  if (disagree(locations)) return fail("its Location headers disagree");
  if (disagree(values_of(reply_, "content-disposition", false)))
    return fail("its Content-Disposition headers disagree");

  // No page sees the body of a redirect, so it is not waited for.
  const bool is_redirect = is_redirect_status(status) && !locations.empty() && !locations.front().empty();
  if (is_for_head_request_ || is_null_body_status(status) || is_redirect) {
    state_ = State::Done;
  } else if (std::ranges::any_of(values_of(reply_, "content-encoding", true), is_compression)) {
    fail("it is compressed, which taskwheel does not support and did not ask for");
  } else if (has_chunks) {
    state_ = State::ChunkSize;
  } else if (const auto length = lengths.empty() ? std::nullopt : parse_exactly<std::uint64_t>(lengths.front())) {
    remaining_ = *length;
    state_ = remaining_ > 0 ? State::SizedBody : State::Done;
  } else {
    state_ = State::BodyUntilClose;
  }
}

void ResponseParser::read_chunk_size(std::string_view line) {
  line = line.substr(0, line.find(';'));
  const auto size = parse_exactly<std::uint64_t>(line.substr(0, line.find_last_not_of(' ') + 1), 16);
  if (!size) return fail("the size of a chunk is not a number");
  remaining_ = *size;
  text_size_ = 0;
  state_ = remaining_ > 0 ? State::ChunkData : State::Trailers;
}

void ResponseParser::fail(const std::string& problem) {
  reply_ = {.error = "cannot read the response: " + problem};
  state_ = State::Done;
}

}  // namespace taskwheel::io
