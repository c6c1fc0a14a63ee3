#include "engine/web/network/response.h"

#include "engine/io/http/syntax.h"
#include "engine/js/errors.h"
#include "engine/js/text.h"
#include "engine/web/fetching.h"
#include "engine/web/global_scope.h"

namespace taskwheel::web {
namespace {

class Response final : public Body {
 public:
  static constexpr const js::Interface& kInterface = kResponse;

  static void define(js::InterfaceBuilder& response) {
    response.constructor<&construct>(0)
        .readonly<&Response::type_>("type")
        .readonly<&Response::url_>("url")
        .readonly<&Response::redirected_>("redirected")
        .readonly<&Response::status_>("status")
        .readonly<&Response::ok>("ok")
        .readonly<&Response::status_text_>("statusText")
        .method<&Response::clone>("clone");
    define_members(response);
    response.statics().function<&error>("error").function<&redirect>("redirect").function<&json>("json");
  }

  static js::Ref<Response> from_fetch(io::Response fetched, const io::Request& request, AbortSignal& signal) {
    js::Realm& realm = signal.realm();
    if (request.redirect == io::Request::Redirect::Manual && fetched.is_redirect())
      return make_bodiless(realm, "opaqueredirect", {.url = fetched.url});
    const bool is_own = !request.url.host || request.url.origin() == io::Site::kOrigin;
    auto response = make_bodiless(realm, is_own ? "basic" : "cors", fetched);
    if (request.method != "HEAD" && !io::is_null_body_status(fetched.status)) response->bytes = std::move(fetched.body);
    response->reading_signal = signal;
    return response;
  }

 private:
  static js::Ref<Response> make_bodiless(js::Realm& realm, std::string_view type, const io::Response& head) {
    auto response = realm.make<Response>();
    response->type_ = type;
    response->url_ = head.url;
    response->redirected_ = head.redirected;
    response->status_ = head.status;
    response->status_text_ = js::from_latin1(head.status_text);
    response->headers = realm.make<Headers>(Headers::Guard::Immutable, head.headers);
    return response;
  }

  // https://fetch.spec.whatwg.org/#initialize-a-response
  static js::Ref<Response> construct(js::Realm& realm, js::Nullable<ExtractedBody> body, const js::Dictionary& init) {
    auto response = realm.make<Response>();
    response->headers = realm.make<Headers>(Headers::Guard::Response);
    if (const auto headers = init.find<js::Value>("headers")) response->headers->fill(*headers);
    response->status_ = init.get<std::uint16_t>("status", 200);
    if (response->status_ < 200 || response->status_ > 599)
      js::throw_error(realm, js::ErrorType::RangeError, "The status must be from 200 to 599");
    const auto status_text = init.get<ByteString>("statusText");
    if (!io::is_valid_header("status", status_text)) js::throw_call_error(realm, "the status text has a line break");
    response->status_text_ = js::from_latin1(status_text);
    if (body && io::is_null_body_status(response->status_))
      js::throw_call_error(realm, "a response with this status cannot have a body");
    if (body) response->set_body(std::move(*body));
    return response;
  }

  static js::Ref<Response> error(js::Realm& realm) { return make_bodiless(realm, "error", {}); }

  static js::Ref<Response> redirect(js::Realm& realm, const UsvString& location, std::optional<std::uint16_t> status) {
    const auto url = GlobalScope::of(realm).parse_url(location);
    if (!url) js::throw_call_error(realm, "'" + location + "' is not a valid URL");
    io::Response head{.status = status.value_or(302)};
    head.headers.append("location", url->href());
    if (!head.is_redirect()) js::throw_error(realm, js::ErrorType::RangeError, "The status is not that of a redirect");
    return make_bodiless(realm, "default", head);
  }

  static js::Ref<Response> json(js::Realm& realm, const js::Value& data, const js::Dictionary& init) {
    const js::Value text = js::invoke(realm, js::get(realm, realm.global(), "JSON"), "stringify", {data});
    if (text.is_undefined()) js::throw_call_error(realm, js::describe(realm, data) + " has no JSON form");
    return construct(realm, {ExtractedBody{js::to_string(realm, text), "application/json"}}, init);
  }

  [[nodiscard]] bool ok() const { return io::Response{.status = status_}.ok(); }

  js::Ref<Response> clone() {
    require_unused();
    auto copy = make_bodiless(realm(), type_, {.status = status_, .url = url_, .redirected = redirected_});
    copy->status_text_ = status_text_;
    copy->headers = headers->clone();
    copy->bytes = bytes;
    copy->reading_signal = reading_signal;
    return copy;
  }

  std::string_view type_ = "default";
  std::string url_;
  bool redirected_ = false;
  int status_ = 0;
  std::string status_text_;
};

// https://fetch.spec.whatwg.org/#dom-global-fetch
js::Ref<js::Promise> fetch_from_script(js::Realm& realm, const js::Value& input, const js::Dictionary& init) {
  const auto request_object = Request::construct(realm, input, init);
  const js::Ref signal(request_object->signal());
  signal->throw_if_aborted();
  auto promise = realm.make<js::Promise>();
  const auto controller = std::make_shared<FetchController>();
  const std::uint64_t algorithm = signal->add_algorithm([controller, promise, signal] {
    controller->abort();
    promise->reject(signal->reason());
  });
  const auto request = std::make_shared<io::Request>(request_object->take_request());
  *controller = fetch(realm, *request, [promise, signal, algorithm, request](io::Response response) {
    signal->remove_algorithm(algorithm);
    settle_with(*promise, [&] {
      if (response.status == 0) js::throw_type_error(promise->realm(), "Failed to fetch");
      return Response::from_fetch(std::move(response), *request, *signal).value();
    });
  });
  return promise;
}

}  // namespace

const js::Interface kResponse{"Response", &Body::kInterface, &Response::define};

void define_fetch(js::ObjectBuilder& global) { define_promise_function<&fetch_from_script>(global, "fetch"); }

}  // namespace taskwheel::web
