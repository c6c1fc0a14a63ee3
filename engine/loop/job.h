#pragma once

#include <concepts>
#include <cstddef>
#include <memory>
#include <new>
#include <type_traits>
#include <utility>

namespace taskwheel::loop {

/// The steps of a task or microtask: a move-only `void()`. Unlike std::function, it holds a few script
/// values without allocating, and nearly every job captures some.
class Job {
 public:
  Job() = default;

  template <std::invocable Steps>
  requires(!std::same_as<Steps, Job>) Job(Steps steps) {  // NOLINT(google-explicit-constructor)
    if constexpr (sizeof(Steps) <= kCapacity) {
      new (storage_) Steps(std::move(steps));
      operations_ = &kOperations<Steps>;
    } else {
      *this = Job([boxed = std::make_unique<Steps>(std::move(steps))] { (*boxed)(); });
    }
  }

  Job(Job&& other) noexcept { take(other); }
  Job& operator=(Job&& other) noexcept {
    if (this != &other) {
      reset();
      take(other);
    }
    return *this;
  }
  ~Job() { reset(); }

  void operator()() { operations_->run(storage_); }

 private:
  static constexpr std::size_t kCapacity = 56;

  struct Operations {
    void (*run)(void*);
    /// Destroys `from`, after moving it to `to` unless that is null.
    void (*relocate)(void* from, void* to);
  };

  template <typename Steps>
  static constexpr Operations kOperations{
      [](void* steps) { (*static_cast<Steps*>(steps))(); },
      [](void* from, void* to) {
        if (to) new (to) Steps(std::move(*static_cast<Steps*>(from)));
        static_cast<Steps*>(from)->~Steps();
      },
  };

  void take(Job& other) {
    operations_ = std::exchange(other.operations_, nullptr);
    if (operations_) operations_->relocate(other.storage_, storage_);
  }

  void reset() {
    if (const Operations* operations = std::exchange(operations_, nullptr)) operations->relocate(storage_, nullptr);
  }

  const Operations* operations_ = nullptr;
  alignas(void*) std::byte storage_[kCapacity];
};

}  // namespace taskwheel::loop
