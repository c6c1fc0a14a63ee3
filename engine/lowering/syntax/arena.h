// The memory of one lowering: nodes, scopes and names, all freed together.
#pragma once

#include <algorithm>
#include <memory_resource>
#include <span>
#include <string_view>
#include <type_traits>

namespace taskwheel::lowering {

class Arena {
 public:
  template <typename T>
  T* make() {
    static_assert(std::is_trivially_destructible_v<T>);
    return new (memory_.allocate(sizeof(T), alignof(T))) T{};
  }

  template <typename T>
  std::span<T> copy(std::span<const T> items) {
    if (items.empty()) return {};
    auto* stored = static_cast<T*>(memory_.allocate(items.size_bytes(), alignof(T)));
    std::ranges::copy(items, stored);
    return {stored, items.size()};
  }

  std::string_view copy(std::string_view text) { return {copy(std::span(text)).data(), text.size()}; }

  std::pmr::memory_resource* resource() { return &memory_; }

 private:
  std::pmr::monotonic_buffer_resource memory_{16384};
};

}  // namespace taskwheel::lowering
