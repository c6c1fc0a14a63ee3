#include "engine/web/network/request.h"

#include <algorithm>

#include "engine/io/ascii.h"
#include "engine/web/global_scope.h"

namespace taskwheel::web {
namespace {

struct RequestOption {
  const char* name;
  std::string_view words;  ///< The default first.
};

// Only `redirect` has an effect, since there is no cache, no cookie jar and no CORS.
constexpr RequestOption kRequestOptions[] = {
    {"cache", "default no-store reload no-cache force-cache only-if-cached"},
    {"credentials", "same-origin omit include"},
    {"mode", "cors same-origin no-cors"},
    {"redirect", "follow error manual"},
};

}  // namespace

const js::Interface Request::kInterface{"Request", &Body::kInterface, &Request::define};

void Request::define(js::InterfaceBuilder& request) {
  request.constructor<&construct>()
      .readonly<&Request::method_>("method")
      .readonly<&Request::url>("url")
      .readonly<&Request::keepalive_>("keepalive")
      .readonly<&Request::signal_>("signal")
      .method<&Request::clone>("clone");
  for (const RequestOption& option : kRequestOptions) request.readonly<&Request::option>(option.name, option.name);
  define_members(request);
}

// https://fetch.spec.whatwg.org/#dom-request
js::Ref<Request> Request::construct(js::Realm& realm, const js::Value& input, const js::Dictionary& init) {
  auto request = realm.make<Request>();
  auto* original = js::as<Request>(input);
  if (original) {
    request->url_ = original->url_;
    request->method_ = original->method_;
    request->options_ = original->options_;
    request->keepalive_ = original->keepalive_;
  } else {
    const std::string text = UsvString::from_js(realm, input);
    const auto url = GlobalScope::of(realm).parse_url(text);
    if (!url) js::throw_call_error(realm, "'" + text + "' is not a valid URL");
    if (!url->username.empty() || !url->password.empty()) js::throw_call_error(realm, "the URL includes credentials");
    request->url_ = *url;
  }

  auto body = init.get<js::Nullable<ExtractedBody>>("body");
  static_assert(std::size(kRequestOptions) == kOptionCount);
  for (std::size_t index = 0; index < kOptionCount; ++index) {
    const auto& [name, words] = kRequestOptions[index];
    if (const auto word = init.find<js::Value>(name))
      request->options_[index] = to_enumeration(realm, *word, name, ascii::split(words));
  }
  request->keepalive_ = init.get<bool>("keepalive", request->keepalive_);
  if (const auto method = init.find<std::string>("method")) {
    const auto normalized = io::normalize_method(*method);
    if (!normalized) js::throw_call_error(realm, "'" + *method + "' is not a method that a page may use");
    request->method_ = *normalized;
  }

  request->signal_ = realm.make<AbortSignal>();
  if (auto* followed = init.get<AbortSignal*>("signal", original ? original->signal_.get() : nullptr))
    request->signal_->follow({followed});

  const auto headers = init.find<js::Value>("headers");
  request->headers = original && !headers ? original->headers->clone() : realm.make<Headers>(Headers::Guard::Request);
  if (headers) request->headers->fill(*headers);

  if ((body || (original && original->bytes)) && ascii::is_one_of(request->method_, {"GET", "HEAD"}))
    js::throw_call_error(realm, "a GET or HEAD request cannot have a body");
  if (body) {
    request->set_body(std::move(*body));
  } else if (original) {
    request->bytes = original->take_bytes();
  }
  return request;
}

io::Request Request::take_request() {
  return {.url = url_,
          .method = method_,
          .headers = headers->list(),
          .body = take_bytes(),
          .redirect = static_cast<io::Request::Redirect>(options_.back())};
}

std::string_view Request::option(js::Datum name) const {
  const auto* option = std::ranges::find(kRequestOptions, name.text, &RequestOption::name);
  return ascii::split(option->words)[options_[option - kRequestOptions]];
}

js::Ref<Request> Request::clone() {
  require_unused();
  auto copy = construct(realm(), value(), js::Dictionary::from_js(realm(), {}));
  bytes = copy->bytes;
  is_used = false;
  return copy;
}

void Request::trace(js::Tracer& tracer) const {
  Body::trace(tracer);
  tracer(signal_);
}

}  // namespace taskwheel::web
