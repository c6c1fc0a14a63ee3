// Plain data as bytes, between processes of the same program. It takes numbers and other trivially copyable types,
// strings, vectors, pairs and tuples, and any struct that lists its members:
//
//   static auto fields(auto& self) { return std::tie(self.name, self.lines); }
#pragma once

#include <cstring>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>

namespace taskwheel::cli::wire {

template <typename T>
void write(std::string& bytes, const T& value) {
  if constexpr (requires { T::fields(value); }) {
    write(bytes, T::fields(value));
  } else if constexpr (requires { std::tuple_size<T>::value; }) {
    std::apply([&](const auto&... members) { (write(bytes, members), ...); }, value);
  } else if constexpr (std::is_trivially_copyable_v<T>) {
    bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
  } else if constexpr (std::is_same_v<T, std::string>) {
    write(bytes, value.size());
    bytes += value;
  } else {
    write(bytes, value.size());
    for (const auto& item : value) write(bytes, item);
  }
}

/// Takes from the front of `bytes`, which `write` made from the same type.
template <typename T>
void read(std::string_view& bytes, T& value) {
  if constexpr (requires { T::fields(value); }) {
    auto members = T::fields(value);
    read(bytes, members);
  } else if constexpr (requires { std::tuple_size<T>::value; }) {
    std::apply([&](auto&... members) { (read(bytes, members), ...); }, value);
  } else if constexpr (std::is_trivially_copyable_v<T>) {
    std::memcpy(&value, bytes.data(), sizeof value);
    bytes.remove_prefix(sizeof value);
  } else {
    std::size_t size = 0;
    read(bytes, size);
    if constexpr (std::is_same_v<T, std::string>) {
      value = bytes.substr(0, size);
      bytes.remove_prefix(size);
    } else {
      value.resize(size);
      for (auto& item : value) read(bytes, item);
    }
  }
}

template <typename T>
std::string encode(const T& value) {
  std::string bytes;
  write(bytes, value);
  return bytes;
}

template <typename T>
T decode(std::string_view bytes) {
  T value{};
  read(bytes, value);
  return value;
}

}  // namespace taskwheel::cli::wire
