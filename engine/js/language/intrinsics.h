// The operations that lowered code writes as `@name(operands)`. Each runs as one instruction of its caller's frame.
#pragma once

#include <span>

#include "engine/js/stack.h"

namespace taskwheel::js {

/// One execution of an intrinsic.
class Operation {
 public:
  Operation(Realm& realm, std::size_t first_register, std::size_t count)
      : realm_(realm), first_(first_register), count_(count), destination_(first_register) {}

  [[nodiscard]] Realm& realm() const { return realm_; }
  [[nodiscard]] duk_activation& frame() const { return *realm_.thread()->callstack_curr; }
  [[nodiscard]] bool is_strict() const { return (frame().flags & DUK_ACT_FLAG_STRICT) != 0; }
  [[nodiscard]] std::size_t size() const { return count_; }
  /// Undefined past the end.
  Value operator[](std::size_t index) const { return index < count_ ? value_of(realm_, slot(index)) : Value(); }
  [[nodiscard]] std::vector<Value> from(std::size_t index) const;
  [[nodiscard]] unsigned integer(std::size_t index) const { return static_cast<unsigned>((*this)[index].as_number()); }
  /// Valid until anything is pushed or called.
  [[nodiscard]] duk_tval* slot(std::size_t index) const { return realm_.thread()->valstack_bottom + first_ + index; }
  /// An operand that lowered code guarantees to be a T.
  template <typename T>
  [[nodiscard]] T& cell(std::size_t index) const {
    return *static_cast<T*>(static_cast<Cell*>(DUK_TVAL_GET_OBJECT(slot(index))->cell));
  }

  /// For an intrinsic that stands for a call in the source, which takes page time.
  void charge_call() const;

  /// The register that gets the result. Those above it hold nothing that is still needed.
  [[nodiscard]] std::size_t destination() const { return destination_; }
  void set_destination(std::size_t index) { destination_ = index; }

  /// What becomes of the intrinsic's result.
  enum class Outcome : std::uint8_t {
    Store,
    Return,         ///< The function returns it, running its `finally` blocks.
    Uninitialized,  ///< The mark of a variable in its dead zone is stored instead.
  };
  Outcome outcome = Outcome::Store;

  /// The completion that has reached the `finally` block which is running.
  struct PendingCompletion {
    Value value;  ///< What is being returned or thrown.
    bool is_throw = false;
  };
  [[nodiscard]] PendingCompletion pending_completion() const;

 private:
  Realm& realm_;
  std::size_t first_;
  std::size_t count_;
  std::size_t destination_;
};

struct Intrinsic {
  std::string_view name;
  Value (*steps)(Operation&);
};

using Intrinsics = std::span<const Intrinsic>;

Intrinsics class_intrinsics();
Intrinsics coroutine_intrinsics();
Intrinsics environment_intrinsics();
Intrinsics eval_intrinsics();
Intrinsics function_intrinsics();
Intrinsics iterator_intrinsics();
Intrinsics literal_intrinsics();
Intrinsics module_intrinsics();

}  // namespace taskwheel::js
