#include "engine/node/modules/binding.h"

#include <algorithm>

#include "engine/io/encoding.h"
#include "engine/js/bindings.h"
#include "engine/js/inspect.h"
#include "engine/js/text.h"
#include "engine/node/errors.h"
#include "engine/node/file_system.h"
#include "engine/node/process.h"
#include "engine/node/process_object.h"
#include "engine/node/timers.h"
#include "engine/web/web_idl.h"

namespace taskwheel::node {
namespace {

std::string inspect_to_depth(js::Realm& realm, const js::Value& value, double depth) {
  return js::inspect(
      realm, value,
      {.depth = static_cast<int>(depth < js::InspectOptions::kUnlimited ? std::max(depth, -1.0)
                                                                        : js::InspectOptions::kUnlimited)});
}

void reject_argument(js::Realm& realm, const std::string& name, const std::string& expected, const js::Value& value) {
  throw_invalid_argument(realm, name, expected, value);
}

js::Value encode_text(js::Realm& realm, const web::UsvString& text) { return web::bytes_to_uint8_array(realm, text); }
std::string decode_text(const web::BufferSource& bytes) { return io::decode_utf8_keeping_mark(bytes); }
std::string decode_latin1(const web::BufferSource& bytes) { return js::from_latin1(bytes); }
std::string encode_base64(const web::BufferSource& bytes) { return io::base64_encode(bytes); }
js::Value decode_base64(js::Realm& realm, const std::string& text) {
  return web::bytes_to_uint8_array(realm, io::base64_decode(text).value_or(""));
}

struct Binding {
  explicit Binding(js::Realm& realm) : object(js::make_object(realm)) {
    js::ObjectBuilder binding(realm, object);
    define_file_bindings(binding);
    binding.property("process", process_object(realm))
        .property("timers", timer_functions(realm))
        .property("isNode10", Process::of(realm).policy().version() == Version::Ten)
        .function<&web::format_message>("format")
        .function<&inspect_to_depth>("inspect")
        .function<&reject_argument>("rejectArgument")
        .function<&encode_text>("encodeUtf8")
        .function<&decode_text>("decodeUtf8")
        .function<&decode_latin1>("decodeLatin1")
        .function<&encode_base64>("encodeBase64")
        .function<&decode_base64>("decodeBase64");
  }

  js::Value object;
};

}  // namespace

const js::Value& binding_object(js::Realm& realm) { return realm.state<Binding>().object; }

}  // namespace taskwheel::node
