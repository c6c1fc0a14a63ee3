#include "engine/web/network/body.h"

#include "engine/io/encoding.h"
#include "engine/js/errors.h"
#include "engine/js/promise.h"
#include "engine/loop/event_loop.h"
#include "engine/web/files/blob.h"
#include "engine/web/network/form_data.h"
#include "engine/web/network/url_interface.h"

namespace taskwheel::web {
namespace {

using BodyPackager = js::Value (*)(js::Realm&, std::string_view bytes, const std::string& type);

template <js::Value (*Convert)(js::Realm&, std::string_view)>
js::Value package_bytes(js::Realm& realm, std::string_view bytes, const std::string& /*type*/) {
  return Convert(realm, bytes);
}

js::Value package_json(js::Realm& realm, std::string_view bytes, const std::string& /*type*/) {
  return js::parse_json(realm, io::decode_utf8(bytes));
}

js::Value package_blob(js::Realm& realm, std::string_view bytes, const std::string& type) {
  return realm.make<Blob>(std::string(bytes), io::normalize_mime_type(type)).value();
}

js::Value package_form_data(js::Realm& realm, std::string_view bytes, const std::string& type) {
  const auto data = realm.make<FormData>();
  const auto boundary = io::header_parameter(type, "boundary");
  if (io::mime_essence(type) == "application/x-www-form-urlencoded") {
    data->append_urlencoded(bytes);
  } else if (io::mime_essence(type) != "multipart/form-data" || !boundary ||
             !data->append_multipart(bytes, *boundary)) {
    js::throw_type_error(realm, "The body, of type '" + type + "', is not valid form data");
  }
  return data.value();
}

// https://fetch.spec.whatwg.org/#concept-body-consume-body
template <BodyPackager Package>
js::Ref<js::Promise> consume_body(Body& body) {
  js::Realm& realm = body.realm();
  std::string bytes = body.take_bytes().value_or("");
  if (body.reading_signal) body.reading_signal->throw_if_aborted();
  auto promise = realm.make<js::Promise>();
  realm.loop().queue_task(loop::TaskSource::Networking, [promise, self = js::Ref(body), bytes = std::move(bytes)] {
    settle_with(*promise, [&] {
      if (self->reading_signal) self->reading_signal->throw_if_aborted();
      return Package(self->realm(), bytes, self->headers->list().get("content-type").value_or(""));
    });
  });
  return promise;
}

}  // namespace

ExtractedBody ExtractedBody::from_js(js::Realm& realm, const js::Value& value) {
  if (const auto* blob = js::as<Blob>(value)) return {blob->bytes(), blob->type()};
  if (BufferSource::matches(value)) return {BufferSource::from_js(realm, value)};
  if (const auto* data = js::as<FormData>(value)) {
    auto [bytes, boundary] = data->multipart();
    return {std::move(bytes), "multipart/form-data; boundary=" + boundary};
  }
  if (value.cell() && value.cell()->implements(kUrlSearchParams))
    return {js::as<EntryList>(value)->urlencoded(), "application/x-www-form-urlencoded;charset=UTF-8"};
  return {UsvString::from_js(realm, value), "text/plain;charset=UTF-8"};
}

const js::Interface Body::kInterface{"Request or Response", nullptr, nullptr, js::Interface::Style::Abstract};

void Body::define_members(js::InterfaceBuilder& body) {
  body.readonly<&Body::headers>("headers").readonly<&Body::is_used>("bodyUsed");
  define_promise_method<&consume_body<&package_bytes<&bytes_to_array_buffer>>>(body, "arrayBuffer");
  define_promise_method<&consume_body<&package_bytes<&bytes_to_uint8_array>>>(body, "bytes");
  define_promise_method<&consume_body<&package_bytes<&bytes_to_text>>>(body, "text");
  define_promise_method<&consume_body<&package_json>>(body, "json");
  define_promise_method<&consume_body<&package_blob>>(body, "blob");
  define_promise_method<&consume_body<&package_form_data>>(body, "formData");
}

void Body::set_body(ExtractedBody body) {
  bytes = std::move(body.bytes);
  if (!body.type.empty() && !headers->list().get("content-type")) headers->append({"content-type"}, {body.type});
}

void Body::require_unused() const {
  if (is_used) js::throw_call_error(realm(), "the body has already been read");
}

std::optional<std::string> Body::take_bytes() {
  require_unused();
  is_used = bytes.has_value();
  return std::exchange(bytes, std::nullopt);
}

}  // namespace taskwheel::web
