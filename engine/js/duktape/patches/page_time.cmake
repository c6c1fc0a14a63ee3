# Charges the virtual clock for the rounds and calls of the program's own functions (engine/loop/costs.h).
# A round is the instruction `@round()` of dialect.cmake. Each is one addition, since a hook would double a loop's time.

duktape_insert_after("\tduk_int_t interrupt_init; /* start value for current countdown */"
  "\tduk_int64_t *computed; /* Clock::computed() */")

# Functions are compiled without names of their own, which frees that flag.
duktape_declare([[
#include "engine/loop/costs.h"
#define DUK_HOBJECT_FLAG_TAKES_PAGE_TIME DUK_HOBJECT_FLAG_NAMEBINDING
#define DUK_CHARGE_PAGE_TIME(thr, function, cost) \
	(*(thr)->computed += DUK_HEAPHDR_CHECK_FLAG_BITS((duk_heaphdr *) (function), DUK_HOBJECT_FLAG_TAKES_PAGE_TIME) ? (cost) : 0)]])

duktape_replace("\t\tcase DUK_OP_UNUSED212:" "")
duktape_insert_before("\t\tcase DUK_OP_JUMP: {" [[
		case DUK_OP_ROUND: {
			DUK_CHARGE_PAGE_TIME(thr, DUK__FUN(), taskwheel::loop::costs::kRound);
			break;
		}]])

duktape_insert_before("\tduk_set_top_unsafe(thr, (duk_idx_t) (idx + nargs + 2)); /* [ ... func this arg1 ... argN ] */"
  "\tDUK_CHARGE_PAGE_TIME(thr, thr->callstack_curr->func, taskwheel::loop::costs::kCall);")
