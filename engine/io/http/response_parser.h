// Reads an HTTP/1.1 response as a browser does. Servers send much that the RFC forbids and browsers accept, so where
// the two differ this follows Chromium. docs/network.md lists the rules.
// https://www.rfc-editor.org/rfc/rfc9112
#pragma once

#include <cstdint>

#include "engine/io/http/module.h"

namespace taskwheel::io {

class ResponseParser {
 public:
  explicit ResponseParser(bool is_for_head_request) : is_for_head_request_(is_for_head_request) {}

  /// Takes the next bytes from the connection.
  void feed(std::string_view bytes);
  /// Says that the server has closed the connection, after which the parser is done. Over TLS, that cannot end
  /// the head, since someone on the way could have cut off the headers that matter.
  void close(bool is_secure);

  [[nodiscard]] bool is_done() const { return state_ == State::Done; }
  /// Once the parser is done, this is the response, or says what was wrong with it.
  HttpModule::Reply& reply() { return reply_; }

 private:
  enum class State : std::uint8_t {
    StatusLine,
    Headers,
    SizedBody,
    BodyUntilClose,
    ChunkSize,
    ChunkData,
    ChunkEnd,
    Trailers,
    Done
  };

  void take_body(std::string_view& bytes);
  void take_line(std::string_view& bytes);
  void end_line();
  void read_status_line(std::string_view line);
  void read_header(std::string_view line);
  void end_head();
  void read_chunk_size(std::string_view line);
  void fail(const std::string& problem);

  bool is_for_head_request_;
  State state_ = State::StatusLine;
  HttpModule::Reply reply_;
  std::string line_;
  std::size_t text_size_ = 0;    ///< The size so far of the head, of the trailers, or of the lines between two chunks.
  std::uint64_t remaining_ = 0;  ///< The bytes that are still to come of the body or the chunk.
  bool may_have_chunks_ = false;
  bool may_continue_header_ = false;
};

}  // namespace taskwheel::io
