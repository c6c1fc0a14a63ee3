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

# A round is a jump that is charged for, at first to the next instruction.
duktape_replace("\t\tcase DUK_OP_UNUSED212:" "")
duktape_insert_before("\t\tcase DUK_OP_JUMP: {" [[
		case DUK_OP_ROUND:
			DUK_CHARGE_PAGE_TIME(thr, DUK__FUN(), taskwheel::loop::costs::kRound); /* Goes on as a jump. */]])

# A loop jumps to its body anyway. That jump becomes the round, which then costs no instruction of its own.
duktape_insert_after("\tduk__peephole_optimize_bytecode(comp_ctx);" [[
	{
		duk_compiler_instr *code = (duk_compiler_instr *) (void *) DUK_BW_GET_BASEPTR(thr, &func->bw_code);
		for (duk_int_t pc = 0, end = duk__get_current_pc(comp_ctx); pc < end; pc++) {
			duk_int_t biased = (duk_int_t) DUK_DEC_ABC(code[pc].ins);
			if (DUK_DEC_OP(code[pc].ins) == DUK_OP_JUMP &&
			    code[pc + 1 + biased - DUK_BC_JUMP_BIAS].ins == DUK_ENC_OP_ABC(DUK_OP_ROUND, DUK_BC_JUMP_BIAS)) {
				code[pc].ins = DUK_ENC_OP_ABC(DUK_OP_ROUND, biased + 1);
			}
		}
	}]])

duktape_insert_before("\tduk_set_top_unsafe(thr, (duk_idx_t) (idx + nargs + 2)); /* [ ... func this arg1 ... argN ] */"
  "\tDUK_CHARGE_PAGE_TIME(thr, thr->callstack_curr->func, taskwheel::loop::costs::kCall);")
