#include "engine/js/errors.h"

#include "engine/js/stack.h"
#include "engine/js/text.h"

namespace taskwheel::js {
namespace {

duk_errcode_t code_of(ErrorType type) {
  switch (type) {
    case ErrorType::Error: break;
    case ErrorType::RangeError: return DUK_ERR_RANGE_ERROR;
    case ErrorType::ReferenceError: return DUK_ERR_REFERENCE_ERROR;
    case ErrorType::SyntaxError: return DUK_ERR_SYNTAX_ERROR;
    case ErrorType::TypeError: return DUK_ERR_TYPE_ERROR;
  }
  return DUK_ERR_ERROR;
}

}  // namespace

Value make_error(Realm& realm, ErrorType type, std::string_view message) {
  duk_push_error_object_raw(realm.thread(), code_of(type), nullptr, 0, "%s", utf8_to_cesu8(message).c_str());
  return pop(realm);
}

void throw_value(Realm& realm, const Value& exception) {
  push(realm, exception);
  duk_throw_raw(realm.thread());
  __builtin_unreachable();
}

void throw_error(Realm& realm, ErrorType type, std::string_view message) {
  throw_value(realm, make_error(realm, type, message));
}

void throw_type_error(Realm& realm, std::string_view message) { throw_error(realm, ErrorType::TypeError, message); }

std::string describe(Realm& realm, const Value& value) {
  if (const Cell* cell = value.cell(); cell && !is_callable(value))
    return std::string("#<") + cell->interface().name + ">";
  if (value.is_object()) return is_callable(value) ? "#<Function>" : "#<Object>";
  if (value.is_string()) return '"' + to_string(realm, value) + '"';
  if (!value.is_symbol()) return to_string(realm, value);
  duk_push_symbol_descriptive_string(realm.thread(), string_of(value));
  return to_string(realm, pop(realm));
}

void require_callable(Realm& realm, const Value& value) {
  if (!is_callable(value)) throw_type_error(realm, describe(realm, value) + " is not a function");
}

bool can_throw(Realm& realm) { return realm.thread()->heap->curr_thread; }

void check_stack(Realm& realm) {
  check_interrupt(realm);
  duk_native_stack_check(realm.thread());
}

Completion attempt(Realm& realm, FunctionRef<void()> steps) {
  const auto run = [](duk_context*, void* erased) -> duk_ret_t {
    (*static_cast<FunctionRef<void()>*>(erased))();
    return 0;
  };
  const bool threw = duk_safe_call(realm.thread(), run, &steps, 0, 1) != DUK_EXEC_SUCCESS;
  return {pop(realm), threw};
}

}  // namespace taskwheel::js
