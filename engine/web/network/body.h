// https://fetch.spec.whatwg.org/#body-mixin
#pragma once

#include "engine/web/abort_signal.h"
#include "engine/web/network/headers.h"

namespace taskwheel::web {

/// What can be sent: text, bytes, a Blob, FormData or URLSearchParams.
/// https://fetch.spec.whatwg.org/#concept-bodyinit-extract
struct ExtractedBody {
  static ExtractedBody from_js(js::Realm& realm, const js::Value& value);

  std::string bytes;
  std::string type;  ///< Empty if the body implies none.
};

/// What a Request and a Response share.
/// Deviation: the bytes are there in full from the start, and there is no stream to read them from.
class Body : public js::Cell {
 public:
  static const js::Interface kInterface;

  /// Adds `headers`, `bodyUsed` and the reading methods.
  static void define_members(js::InterfaceBuilder& body);

  /// Takes the bytes, and the type unless the headers give one.
  void set_body(ExtractedBody body);
  /// Throws if the bytes have been read already.
  void require_unused() const;
  /// The bytes, which from now on count as used.
  std::optional<std::string> take_bytes();

  void trace(js::Tracer& tracer) const override { tracer(headers, reading_signal); }

  js::Ref<Headers> headers;
  std::optional<std::string> bytes;
  bool is_used = false;
  js::Ref<AbortSignal> reading_signal;  ///< For a fetched response, what makes reading it fail.
};

}  // namespace taskwheel::web
