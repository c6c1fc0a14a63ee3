#include "engine/web/crypto.h"

#include "engine/js/bindings.h"
#include "engine/js/builtins/typed_array.h"
#include "engine/js/errors.h"
#include "engine/web/dom_exception.h"

namespace taskwheel::web {
namespace {

constexpr std::size_t kMostRandomBytes = 65536;

unsigned random_below(js::Realm& realm, unsigned limit) { return static_cast<unsigned>(realm.random() * limit); }

js::Value get_random_values(js::Realm& realm, const js::Value& array) {
  if (!js::is_array_buffer_view(array))
    js::throw_call_error(realm, js::describe(realm, array) + " is not a typed array");
  if (!js::is_typed_array(array) || js::layout_of_view(array).type.starts_with("Float"))
    throw_dom_exception(realm, "TypeMismatchError", "The array is not an array of integers.");
  const auto bytes = js::buffer_bytes(array);
  if (bytes.size() > kMostRandomBytes)
    throw_dom_exception(realm, "QuotaExceededError", "The array is larger than 65536 bytes.");
  for (std::uint8_t& byte : bytes) byte = random_below(realm, 256);
  return array;
}

std::string random_uuid(js::Realm& realm) {
  std::string uuid = "xxxxxxxx-xxxx-4xxx-yxxx-xxxxxxxxxxxx";
  for (char& c : uuid) {
    if (c == 'x') c = "0123456789abcdef"[random_below(realm, 16)];
    if (c == 'y') c = "89ab"[random_below(realm, 4)];
  }
  return uuid;
}

void define_crypto(js::InterfaceBuilder& crypto) {
  crypto.function<&get_random_values>("getRandomValues").function<&random_uuid>("randomUUID");
}

}  // namespace

const js::Interface kCrypto{"Crypto", nullptr, &define_crypto};

}  // namespace taskwheel::web
