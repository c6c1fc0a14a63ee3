// Our changes to Duktape's default options. The build includes this file in duk_config.h.
#pragma once

#include <cstddef>

// Destructors must run when a script error passes through C++.
#define DUK_USE_CPP_EXCEPTIONS
#define DUK_USE_FASTINT
#define DUK_USE_JSON_STRINGIFY_FASTPATH

// Properties and elements grow by half, not by an eighth.
#undef DUK_USE_HOBJECT_ARRAY_MINGROW_ADD
#define DUK_USE_HOBJECT_ARRAY_MINGROW_ADD 6
#undef DUK_USE_HOBJECT_ARRAY_MINGROW_DIVISOR
#define DUK_USE_HOBJECT_ARRAY_MINGROW_DIVISOR 2
#undef DUK_USE_HOBJECT_ENTRY_MINGROW_ADD
#define DUK_USE_HOBJECT_ENTRY_MINGROW_ADD 4
#undef DUK_USE_HOBJECT_ENTRY_MINGROW_DIVISOR
#define DUK_USE_HOBJECT_ENTRY_MINGROW_DIVISOR 2

// See patches/strings.cmake. Both macros are used where `heap` and `extdata` are in scope.
#define DUK_USE_HSTRING_EXTDATA
#define DUK_USE_EXTSTR_INTERN_CHECK(realm, bytes, size) extdata
#define DUK_USE_EXTSTR_FREE(realm, bytes) taskwheel::js::hooks::release_shared_bytes(heap, bytes)

// Duktape's own extensions, which no browser has.
#undef DUK_USE_BASE64_SUPPORT
#undef DUK_USE_BYTECODE_DUMP_SUPPORT
#undef DUK_USE_CBOR_BUILTIN
#undef DUK_USE_CBOR_SUPPORT
#undef DUK_USE_COROUTINE_SUPPORT
#undef DUK_USE_ERRCREATE
#undef DUK_USE_ERRTHROW
#undef DUK_USE_HEX_SUPPORT
#undef DUK_USE_JC
#undef DUK_USE_JX
#undef DUK_USE_NONSTD_GETTER_KEY_ARGUMENT
#undef DUK_USE_NONSTD_JSON_ESC_U2028_U2029
#undef DUK_USE_NONSTD_SETTER_KEY_ARGUMENT
#undef DUK_USE_NONSTD_STRING_FROMCHARCODE_32BIT
// Without finalizers, releasing a value never runs script. Duktape then still uses one macro for them.
#undef DUK_USE_FINALIZER_SUPPORT
#define DUK_HEAP_REMOVE_FROM_FINALIZE_LIST(heap, header)
// Tail calls would drop frames from stack traces.
#undef DUK_USE_TAILCALL

// Native recursion is bounded by the stack that is really left, not by a count.
#undef DUK_USE_NATIVE_CALL_RECLIMIT
#define DUK_USE_NATIVE_CALL_RECLIMIT 100000
#define DUK_USE_NATIVE_STACK_CHECK() taskwheel::js::hooks::is_native_stack_exhausted()
#undef DUK_USE_JSON_DEC_RECLIMIT
#define DUK_USE_JSON_DEC_RECLIMIT DUK_USE_NATIVE_CALL_RECLIMIT
#undef DUK_USE_JSON_ENC_RECLIMIT
#define DUK_USE_JSON_ENC_RECLIMIT DUK_USE_NATIVE_CALL_RECLIMIT
// A recursion through `map` or a getter takes two or three frames for each of the script's own calls.
#undef DUK_USE_CALLSTACK_LIMIT
#define DUK_USE_CALLSTACK_LIMIT 20000

// See patches/metering.cmake.
#define DUK_USE_INTERRUPT_COUNTER

// Time and chance come from the realm, so that runs repeat. The time zone is always UTC.
#define DUK_USE_DATE_GET_NOW(thread) taskwheel::js::hooks::date_now((thread)->heap->heap_udata)
#define DUK_USE_DATE_GET_LOCAL_TZOFFSET(time) 0
#define DUK_USE_GET_RANDOM_DOUBLE(realm) taskwheel::js::hooks::random(realm)
#undef DUK_USE_DATE_FMT_STRFTIME
#undef DUK_USE_DATE_PRS_STRPTIME

namespace taskwheel::js::hooks {

bool is_native_stack_exhausted();
double date_now(void* realm);
double random(void* realm);

}  // namespace taskwheel::js::hooks
