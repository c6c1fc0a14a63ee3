#include "engine/web/network/xml_http_request.h"

#include "engine/io/ascii.h"
#include "engine/io/encoding.h"
#include "engine/js/bindings.h"
#include "engine/js/errors.h"
#include "engine/js/text.h"
#include "engine/loop/event_loop.h"
#include "engine/web/dom_exception.h"
#include "engine/web/fetching.h"
#include "engine/web/files/blob.h"
#include "engine/web/global_scope.h"
#include "engine/web/network/body.h"
#include "engine/web/timers.h"

namespace taskwheel::web {
namespace {

class XmlHttpRequest final : public EventTarget {
 public:
  static const js::Interface& kInterface;
  enum class State : std::uint8_t { Unsent, Opened, HeadersReceived, Loading, Done };

  static void define(js::InterfaceBuilder& request);

  void trace(js::Tracer& tracer) const override {
    EventTarget::trace(tracer);
    tracer(upload_, response_object_);
  }

 private:
  static js::Ref<XmlHttpRequest> construct(js::Realm& realm) {
    return realm.make<XmlHttpRequest>(realm.make_as<EventTarget>(kXmlHttpRequestUpload));
  }

  void open(const std::string& method, const std::string& url, js::Arguments rest) {
    const auto parsed = GlobalScope::of(realm()).parse_url(url);
    if (!parsed) throw_dom_exception(realm(), "SyntaxError", "'" + url + "' is not a valid URL.");
    const auto normalized = io::normalize_method(method);
    if (!normalized) throw_dom_exception(realm(), "SyntaxError", "'" + method + "' is not a valid HTTP method.");
    terminate();
    request_ = {.url = *parsed, .method = *normalized};
    is_synchronous_ = rest.size() > 0 && !js::to_boolean(rest[0]);
    forget_response();
    if (state_ != State::Opened) change_state(State::Opened);
  }

  void set_request_header(const ByteString& name, const ByteString& value) {
    require_opened();
    const std::string_view trimmed = io::normalize_header_value(value);
    if (!io::is_valid_header(name, trimmed))
      throw_dom_exception(realm(), "SyntaxError", "'" + name + "' is not a valid header.");
    if (!io::is_forbidden_request_header(name)) request_.headers.append(name, std::string(trimmed));
  }

  void send(js::Nullable<ExtractedBody> body) {
    require_opened();
    if (body && request_.method != "GET" && request_.method != "HEAD") {
      request_.body = std::move(body->bytes);
      if (!body->type.empty() && !request_.headers.get("content-type"))
        request_.headers.append("content-type", body->type);
    }
    if (timeout_ > 0) request_.timeout = std::chrono::milliseconds(timeout_);
    is_sent_ = true;
    if (is_synchronous_) return send_synchronously();

    if (!fire_and_continue(*this, "loadstart", 0)) return;
    if (request_.body && !fire_and_continue(*upload_, "loadstart", 0)) return;
    fetch_ = fetch(realm(), request_,
                   [self = js::Ref(*this)](io::Response response) { self->process_response(std::move(response)); });
    if (timeout_ == 0) return;
    timer_ = run_steps_after_timeout(realm(), std::chrono::milliseconds(timeout_),
                                     [self = js::Ref(*this)] { self->fail("timeout"); });
  }

  void send_synchronously() {
    response_ = fetch_synchronously(realm(), request_);
    if (response_.status != 0) return finish();
    state_ = State::Done;
    terminate();
    throw_dom_exception(realm(), "NetworkError", "Failed to load '" + response_.url + "'.");
  }

  void abort() {
    if (is_sent_) fail("abort");
    if (state_ != State::Done) return;
    state_ = State::Unsent;
    forget_response();
  }

  void process_response(io::Response response) {
    if (response.status == 0) return fail(response.timed_out && timeout_ > 0 ? "timeout" : "error");
    if (request_.body) {
      const std::size_t size = std::exchange(request_.body, {})->size();
      for (const char* type : {"progress", "load", "loadend"}) {
        if (!fire_and_continue(*upload_, type, size)) return;
      }
    }
    response_ = std::move(response);
    if (!change_state(State::HeadersReceived)) return;
    next_step_ =
        realm().loop().queue_task(loop::TaskSource::Networking, [self = js::Ref(*this)] { self->process_body(); });
  }

  void process_body() {
    if (!response_.body.empty() &&
        !(change_state(State::Loading) && fire_and_continue(*this, "progress", response_.body.size())))
      return;
    finish();
  }

  // https://xhr.spec.whatwg.org/#handle-response-end-of-body
  void finish() {
    const std::size_t size = response_.body.size();
    terminate();
    change_state(State::Done);
    for (const char* type : {"load", "loadend"}) fire_progress(*this, type, size);
  }

  // https://xhr.spec.whatwg.org/#request-error-steps
  void fail(const char* type) {
    const bool was_uploading = request_.body.has_value();
    terminate();
    forget_response();
    change_state(State::Done);
    const auto tell = [type](EventTarget& target) {
      for (const char* each : {type, "loadend"}) fire_progress(target, each, 0);
    };
    if (was_uploading) tell(*upload_);
    tell(*this);
  }

  void terminate() {
    ++generation_;
    is_sent_ = false;
    fetch_.abort();
    realm().loop().cancel(next_step_);
    realm().loop().cancel(timer_);
  }

  // A listener may abort or reopen the request, after which these two return false.
  bool change_state(State state) {
    const int generation = generation_;
    state_ = state;
    fire("readystatechange");
    return generation == generation_;
  }
  bool fire_and_continue(EventTarget& target, const char* type, std::size_t size) {
    const int generation = generation_;
    fire_progress(target, type, size);
    return generation == generation_;
  }

  static void fire_progress(EventTarget& target, const char* type, std::size_t size) {
    fire_progress_event(target, type, size, size);
  }

  void forget_response() {
    response_ = {};
    response_object_ = {};
  }

  void require_opened() const {
    if (state_ != State::Opened || is_sent_)
      throw_dom_exception(realm(), "InvalidStateError", "The object's state must be OPENED.");
  }

  void require_no_body_yet() const {
    if (state_ >= State::Loading)
      throw_dom_exception(realm(), "InvalidStateError", "The response is already loading or done.");
  }

  void set_response_type(const std::string& type) {
    require_no_body_yet();
    if (ascii::is_one_of(type, {"", "arraybuffer", "blob", "json", "text"})) response_type_ = type;
    if (type == "document")
      GlobalScope::of(realm()).warn("XMLHttpRequest: the responseType 'document' is not supported");
  }

  void override_mime_type(std::string type) {
    require_no_body_yet();
    mime_type_override_ = std::move(type);
  }

  [[nodiscard]] bool wants_text() const { return response_type_.empty() || response_type_ == "text"; }

  [[nodiscard]] std::string response_text() const {
    if (!wants_text())
      throw_dom_exception(realm(), "InvalidStateError", "responseText needs a responseType of '' or 'text'.");
    if (state_ < State::Loading) return {};
    const std::string charset = io::charset_of(mime_type_override_);
    return charset.empty() ? response_.text() : io::decode(response_.body, charset);
  }

  js::Value response() {
    if (wants_text()) return js::make_string(realm(), response_text());
    if (state_ != State::Done || response_.status == 0) return nullptr;
    if (response_object_.is_undefined()) response_object_ = make_response_object();
    return response_object_;
  }

  js::Value make_response_object() {
    if (response_type_ == "arraybuffer") return bytes_to_array_buffer(realm(), response_.body);
    if (response_type_ == "blob") {
      const std::string type = mime_type_override_.empty() ? response_.headers.get("content-type").value_or("text/xml")
                                                           : mime_type_override_;
      return realm().make<Blob>(response_.body, io::normalize_mime_type(type)).value();
    }
    const js::Completion parsed =
        js::attempt(realm(), [&] { return js::parse_json(realm(), io::decode_utf8(response_.body)); });
    return parsed.threw ? nullptr : parsed.value;
  }

  [[nodiscard]] std::string all_response_headers() const {
    std::string text;
    for (const auto& [name, value] : response_.headers.sorted_and_combined())
      text.append(name).append(": ").append(value).append("\r\n");
    return js::from_latin1(text);
  }

  [[nodiscard]] std::optional<std::string> response_header(const std::string& name) const {
    const auto value = response_.headers.get(name);
    return value ? std::optional(js::from_latin1(*value)) : std::nullopt;
  }
  [[nodiscard]] int status() const { return response_.status; }
  [[nodiscard]] std::string status_text() const { return js::from_latin1(response_.status_text); }
  [[nodiscard]] const std::string& response_url() const { return response_.url; }

  friend class js::Realm;
  explicit XmlHttpRequest(js::Ref<EventTarget> upload) : upload_(std::move(upload)) {}

  js::Ref<EventTarget> upload_;
  State state_ = State::Unsent;
  io::Request request_;
  io::Response response_;
  js::Value response_object_;
  std::string response_type_;
  std::string mime_type_override_;
  std::uint32_t timeout_ = 0;
  bool with_credentials_ = false;
  bool is_sent_ = false;
  bool is_synchronous_ = false;
  int generation_ = 0;
  FetchController fetch_;
  loop::TaskHandle next_step_;
  loop::TaskHandle timer_;
};

const js::Interface& XmlHttpRequest::kInterface = kXmlHttpRequest;

void XmlHttpRequest::define(js::InterfaceBuilder& request) {
  request.constructor<&construct>()
      .constants({"UNSENT", "OPENED", "HEADERS_RECEIVED", "LOADING", "DONE"})
      .readonly<&XmlHttpRequest::state_>("readyState")
      .method<&XmlHttpRequest::open>("open")
      .method<&XmlHttpRequest::set_request_header>("setRequestHeader")
      .attribute<&XmlHttpRequest::timeout_>("timeout")
      .attribute<&XmlHttpRequest::with_credentials_>("withCredentials")
      .readonly<&XmlHttpRequest::upload_>("upload")
      .method<&XmlHttpRequest::send>("send", 0)
      .method<&XmlHttpRequest::abort>("abort")
      .readonly<&XmlHttpRequest::response_url>("responseURL")
      .readonly<&XmlHttpRequest::status>("status")
      .readonly<&XmlHttpRequest::status_text>("statusText")
      .method<&XmlHttpRequest::response_header>("getResponseHeader")
      .method<&XmlHttpRequest::all_response_headers>("getAllResponseHeaders")
      .method<&XmlHttpRequest::override_mime_type>("overrideMimeType")
      .attribute<&XmlHttpRequest::response_type_, &XmlHttpRequest::set_response_type>("responseType")
      .readonly<&XmlHttpRequest::response>("response")
      .readonly<&XmlHttpRequest::response_text>("responseText");
  define_event_handlers(request, {"onreadystatechange"});
}

void define_progress_handlers(js::InterfaceBuilder& target) {
  define_event_handlers(target,
                        {"onloadstart", "onprogress", "onabort", "onerror", "onload", "ontimeout", "onloadend"});
}

}  // namespace

const js::Interface kXmlHttpRequestEventTarget{"XMLHttpRequestEventTarget", &EventTarget::kInterface,
                                               &define_progress_handlers};
const js::Interface kXmlHttpRequestUpload{"XMLHttpRequestUpload", &kXmlHttpRequestEventTarget};
const js::Interface kXmlHttpRequest{"XMLHttpRequest", &kXmlHttpRequestEventTarget, &XmlHttpRequest::define};

}  // namespace taskwheel::web
