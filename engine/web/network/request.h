// https://fetch.spec.whatwg.org/#request-class
#pragma once

#include <array>

#include "engine/web/network/body.h"

namespace taskwheel::web {

class Request final : public Body {
 public:
  static const js::Interface kInterface;

  /// `input` is a URL or another request, whose body this one takes.
  static js::Ref<Request> construct(js::Realm& realm, const js::Value& input, const js::Dictionary& init);

  /// Uses up the body.
  io::Request take_request();
  AbortSignal& signal() const { return *signal_; }

  void trace(js::Tracer& tracer) const override;

 private:
  /// The options that are one of a few words, such as `mode`.
  static constexpr std::size_t kOptionCount = 4;

  static void define(js::InterfaceBuilder& request);

  [[nodiscard]] std::string url() const { return url_.href(); }
  [[nodiscard]] std::string_view option(js::Datum name) const;
  js::Ref<Request> clone();

  io::Url url_;
  std::string method_ = "GET";
  std::array<std::size_t, kOptionCount> options_{};
  bool keepalive_ = false;
  js::Ref<AbortSignal> signal_;
};

}  // namespace taskwheel::web
