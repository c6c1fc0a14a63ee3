#include "engine/web/text_coding.h"

#include <algorithm>

#include "engine/io/ascii.h"
#include "engine/io/encoding.h"
#include "engine/io/encodings/decoder.h"
#include "engine/js/builtins/typed_array.h"
#include "engine/js/errors.h"
#include "engine/js/text.h"
#include "engine/web/web_idl.h"

namespace taskwheel::web {
namespace {

class TextDecoder final : public js::Cell {
 public:
  static constexpr const js::Interface& kInterface = kTextDecoder;

  static void define(js::InterfaceBuilder& decoder) {
    decoder.constructor<&construct>()
        .readonly<&TextDecoder::encoding_>("encoding")
        .readonly<&TextDecoder::is_fatal_>("fatal")
        .readonly<&TextDecoder::ignores_mark_>("ignoreBOM")
        .method<&TextDecoder::decode>("decode");
  }

 private:
  static js::Ref<TextDecoder> construct(js::Realm& realm, const std::optional<std::string>& label,
                                        const js::Dictionary& options) {
    auto decoder = realm.make<TextDecoder>();
    decoder->is_fatal_ = options.get<bool>("fatal");
    decoder->ignores_mark_ = options.get<bool>("ignoreBOM");
    const std::string wanted = label.value_or("utf-8");
    const auto encoding = io::encoding_for(wanted);
    if (!encoding) js::throw_error(realm, js::ErrorType::RangeError, "'" + wanted + "' is not a known encoding");
    if (encoding == "replacement")
      js::throw_error(realm, js::ErrorType::RangeError, "'" + wanted + "' is an encoding that the web never decodes");
    decoder->encoding_ = ascii::lower(*encoding);
    return decoder;
  }

  // https://encoding.spec.whatwg.org/#dom-textdecoder-decode
  std::string decode(const std::optional<BufferSource>& input, const js::Dictionary& options) {
    const bool is_streaming = options.get<bool>("stream");
    if (!decoder_) {
      using enum io::Decoder::ErrorMode;
      decoder_ = std::make_unique<io::Decoder>(encoding_, is_fatal_ ? Fatal : Replacement);
      may_skip_mark_ = !ignores_mark_ && encoding_.starts_with("utf-");
    }
    std::string text = decoder_->decode(input.value_or(BufferSource()), is_streaming);
    const bool has_failed = is_fatal_ && decoder_->had_error();
    if (!is_streaming) decoder_.reset();
    if (has_failed) js::throw_call_error(realm(), "the data is not valid " + encoding_);
    if (!text.empty() && std::exchange(may_skip_mark_, false) && text.starts_with(io::kByteOrderMark))
      text.erase(0, io::kByteOrderMark.size());
    return text;
  }

  std::string encoding_;
  bool is_fatal_ = false;
  bool ignores_mark_ = false;
  bool may_skip_mark_ = false;
  std::unique_ptr<io::Decoder> decoder_;  ///< Kept between the calls of one stream.
};

js::Ref<js::Cell> construct_text_encoder(js::Realm& realm) { return realm.make_as<js::Cell>(kTextEncoder); }

std::string_view encoder_encoding(const js::Value& /*self*/) { return "utf-8"; }

js::Value encode_text(js::Realm& realm, const std::optional<UsvString>& text) {
  return bytes_to_uint8_array(realm, text.value_or(UsvString()));
}

js::Value encode_text_into(js::Realm& realm, const UsvString& text, const js::Value& destination) {
  if (!js::is_typed_array(destination) || js::layout_of_view(destination).type != "Uint8Array")
    js::throw_call_error(realm, js::describe(realm, destination) + " is not a Uint8Array");
  const auto room = js::buffer_bytes(destination);
  std::size_t written = std::min(text.size(), room.size());
  // Only whole characters are written.
  while ((text[written] & 0xC0) == 0x80) --written;
  std::copy_n(text.begin(), written, room.begin());
  js::Value result = js::make_object(realm);
  js::define_property(realm, result, "read", js::to_utf16(text.substr(0, written)).size());
  js::define_property(realm, result, "written", written);
  return result;
}

void define_text_encoder(js::InterfaceBuilder& encoder) {
  encoder.constructor<&construct_text_encoder>()
      .readonly<&encoder_encoding>("encoding")
      .function<&encode_text>("encode")
      .function<&encode_text_into>("encodeInto");
}

}  // namespace

const js::Interface kTextDecoder{"TextDecoder", nullptr, &TextDecoder::define};
const js::Interface kTextEncoder{"TextEncoder", nullptr, &define_text_encoder};

}  // namespace taskwheel::web
