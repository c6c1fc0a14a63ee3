#include "engine/web/crypto.h"

#include <sys/random.h>

#include <array>
#include <cerrno>
#include <cstring>

#include "engine/js/bindings.h"
#include "engine/js/builtins/typed_array.h"
#include "engine/js/errors.h"
#include "engine/loop/event_loop.h"
#include "engine/web/dom_exception.h"

namespace taskwheel::web {
namespace {

constexpr std::size_t kMostRandomBytes = 65536;

void fill_with_random_bytes(js::Realm& realm, std::span<std::uint8_t> bytes) {
  if (realm.loop().clock().mode() == loop::ClockMode::Virtual || realm.state<CryptoRules>().follows_seed) {
    for (std::uint8_t& byte : bytes) byte = static_cast<std::uint8_t>(realm.random() * 256);
    return;
  }
  while (!bytes.empty()) {
    if (const ssize_t count = getrandom(bytes.data(), bytes.size(), 0); count >= 0) {
      bytes = bytes.subspan(count);
    } else if (errno != EINTR) {
      throw_dom_exception(realm, "OperationError", std::string("The system gives no randomness: ") + strerror(errno));
    }
  }
}

js::Value get_random_values(js::Realm& realm, const js::Value& array) {
  if (!js::is_array_buffer_view(array))
    js::throw_call_error(realm, js::describe(realm, array) + " is not a typed array");
  if (!js::is_typed_array(array) || js::layout_of_view(array).type.starts_with("Float"))
    throw_dom_exception(realm, "TypeMismatchError", "The array is not an array of integers.");
  const auto bytes = js::buffer_bytes(array);
  if (bytes.size() > kMostRandomBytes)
    throw_dom_exception(realm, "QuotaExceededError", "The array is larger than 65536 bytes.");
  fill_with_random_bytes(realm, bytes);
  return array;
}

std::string random_uuid(js::Realm& realm) {
  std::string uuid = "xxxxxxxx-xxxx-4xxx-yxxx-xxxxxxxxxxxx";
  // Each open digit takes the top bits of a byte of its own.
  std::array<std::uint8_t, 31> bytes{};
  fill_with_random_bytes(realm, bytes);
  std::size_t used = 0;
  for (char& c : uuid) {
    if (c == 'x') c = "0123456789abcdef"[bytes.at(used++) >> 4U];
    if (c == 'y') c = "89ab"[bytes.at(used++) >> 6U];
  }
  return uuid;
}

void define_crypto(js::InterfaceBuilder& crypto) {
  crypto.function<&get_random_values>("getRandomValues").function<&random_uuid>("randomUUID");
}

}  // namespace

const js::Interface kCrypto{"Crypto", nullptr, &define_crypto};

}  // namespace taskwheel::web
