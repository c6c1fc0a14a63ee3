#include "engine/js/language/intrinsics.h"

#include <algorithm>
#include <cassert>

#include "engine/js/errors.h"

namespace taskwheel::js {
namespace {

/// Sorted by name. An intrinsic's number is its index.
std::vector<Intrinsic> collect_intrinsics() {
  std::vector<Intrinsic> all;
  for (const Intrinsics family :
       {class_intrinsics(), coroutine_intrinsics(), environment_intrinsics(), eval_intrinsics(), function_intrinsics(),
        iterator_intrinsics(), literal_intrinsics(), module_intrinsics()}) {
    all.insert(all.end(), family.begin(), family.end());
  }
  std::ranges::sort(all, {}, &Intrinsic::name);
  return all;
}

const std::vector<Intrinsic>& all_intrinsics() {
  static const std::vector<Intrinsic> all = collect_intrinsics();
  return all;
}

}  // namespace

std::vector<Value> Operation::from(std::size_t index) const {
  std::vector<Value> values;
  values.reserve(count_ - index);
  for (; index < count_; ++index) values.push_back((*this)[index]);
  return values;
}

void Operation::charge_call() const { DUK_CHARGE_PAGE_TIME(realm_.thread(), frame().func, loop::costs::kCall); }

// Duktape keeps a completion's value and type in two registers that the innermost catcher points to.
Operation::PendingCompletion Operation::pending_completion() const {
  const duk_tval* registers = realm_.thread()->valstack + frame().cat->idx_base;
  const auto type = static_cast<int>(value_of(realm_, registers + 1).as_number());
  const bool has_value = type == DUK_LJ_TYPE_THROW || type == DUK_LJ_TYPE_RETURN;
  return {has_value ? value_of(realm_, registers) : Value(), type == DUK_LJ_TYPE_THROW};
}

/// Negative for the two that Duktape's compiler handles.
duk_int_t hooks::find_intrinsic(duk_hthread* thread, duk_hstring* name) {
  Realm& realm = realm_of(thread);
  const std::string_view text = bytes_of(value_of(realm, name)).substr(1);
  if (text == "call") return DUK_INTRINSIC_CALL;
  if (text == "round") return DUK_INTRINSIC_ROUND;
  const auto found = std::ranges::lower_bound(all_intrinsics(), text, {}, &Intrinsic::name);
  if (found == all_intrinsics().end() || found->name != text) {
    throw_error(realm, ErrorType::Error, "Lowered code uses the unknown intrinsic @" + std::string(text));
  }
  return static_cast<duk_int_t>(found - all_intrinsics().begin());
}

/// True if the function is to return the value that this leaves on the stack.
bool hooks::run_intrinsic(duk_hthread* thread, duk_instr_t instruction, duk_uint_t number) {
  Realm& realm = realm_of(thread);
  Operation operation(realm, DUK_DEC_BC(instruction), DUK_DEC_A(instruction));
  const Value result = all_intrinsics()[number].steps(operation);
  assert(duk_get_top(thread) == reinterpret_cast<duk_hcompfunc*>(operation.frame().func)->nregs);
  if (operation.outcome == Operation::Outcome::Return) {
    push(realm, result);
    return true;
  }
  duk_tval stored = borrow(result);
  if (operation.outcome == Operation::Outcome::Uninitialized) DUK_TVAL_SET_POINTER(&stored, nullptr);
  DUK_TVAL_SET_TVAL_UPDREF(thread, thread->valstack_bottom + operation.destination(), &stored);
  return false;
}

}  // namespace taskwheel::js
