// Duktape's TextEncoder and TextDecoder, where they are wrong.
// https://encoding.spec.whatwg.org/#api
#include <algorithm>
#include <cctype>

#include "engine/js/builtins/installers.h"
#include "engine/js/builtins/support.h"
#include "engine/js/builtins/typed_array.h"
#include "engine/js/builtins/unicode.h"
#include "engine/js/text.h"

namespace taskwheel::js {
namespace {

Value encode_text(Realm& realm, const std::optional<std::string>& text) {
  const std::string bytes = to_well_formed(text.value_or(""));
  return make_uint8_array(realm, {reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()});
}

Value encode_text_into(Realm& realm, const std::string& text, const Value& destination) {
  if (class_of(destination) != DUK_HOBJECT_CLASS_UINT8ARRAY)
    throw_call_error(realm, "the destination must be a Uint8Array");
  const std::string bytes = to_well_formed(text);
  std::size_t written = std::min(bytes.size(), buffer_bytes(destination).size());
  while (is_continuation_byte(bytes[written])) --written;
  std::copy_n(bytes.begin(), written, buffer_bytes(destination).begin());
  Value result = make_object(realm);
  define_property(realm, result, "read", to_utf16(bytes.substr(0, written)).size());
  define_property(realm, result, "written", written);
  return result;
}

/// Duktape's `encode` makes one of its own Uint8Arrays.
void complete_text_encoder(ObjectBuilder& encoder) {
  Realm& realm = encoder.realm();
  ObjectBuilder prototype(realm, get(realm, encoder.object(), "prototype"), Interface::Style::WebIdl);
  prototype.function<&encode_text>("encode").function<&encode_text_into>("encodeInto");
  define_to_string_tag(realm, prototype.object(), "TextEncoder");
}

/// Duktape's constructor takes any label to mean UTF-8.
duk_ret_t construct_text_decoder(duk_hthread* thread) {
  if (!duk_is_undefined(thread, 0)) {
    std::string label = duk_to_string(thread, 0);
    std::erase_if(label, [](unsigned char each) { return std::isspace(each) || each == '-'; });
    std::ranges::transform(label, label.begin(), [](unsigned char each) { return std::tolower(each); });
    if (label != "utf8" && label != "unicode11utf8")
      throw_range_error(realm_of(thread), "TextDecoder supports only UTF-8");
  }
  return duk_bi_textdecoder_constructor(thread);
}

void complete_text_decoder(ObjectBuilder& decoder) {
  reinterpret_cast<duk_hnatfunc*>(object_of(decoder.object()))->func = &construct_text_decoder;
  define_to_string_tag(decoder.realm(), get(decoder.realm(), decoder.object(), "prototype"), "TextDecoder");
}

}  // namespace

void install_text_coding(Realm& realm) {
  complete_on_first_use(realm, "TextDecoder", &complete_text_decoder);
  complete_on_first_use(realm, "TextEncoder", &complete_text_encoder);
}

}  // namespace taskwheel::js
