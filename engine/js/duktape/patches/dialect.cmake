# Lets Duktape compile what engine/lowering prints beyond ES5 (docs/lowering.md). User text never reaches this
# compiler, so none of it can be spelled by a script.

duktape_declare([[
#define DUK_OP_INTRINSIC DUK_OP_UNUSED207
#define DUK_OP_ROUND DUK_OP_UNUSED212
enum { DUK_INTRINSIC_CALL = -1, DUK_INTRINSIC_ROUND = -2 };
#define DUK_HSTRING_STARTS_WITH(h, c) (DUK_HSTRING_GET_DATA(h)[0] == (c))
namespace taskwheel::js::hooks {
duk_int_t find_intrinsic(duk_hthread *thr, duk_hstring *name);
bool run_intrinsic(duk_hthread *thr, duk_instr_t instruction, duk_uint_t number);
}]])

# Names may hold # and @. Duktape's Unicode tables are old, and the lowering has already checked the other characters.
duktape_replace("} else if (duk_unicode_is_identifier_start(x) ||"
  "} else if (x == '#' || x == '@' || x >= 0x80 || duk_unicode_is_identifier_start(x) ||")
duktape_replace("if (!duk_unicode_is_identifier_part(DUK__L0())) {"
  "x = DUK__L0();\nif (x != '#' && x != '@' && x < 0x80 && !duk_unicode_is_identifier_part(x)) {")
duktape_replace("\tcase DUK_ASC_HASH: /* '#' */\n" "\tcase DUK_ASC_HASH: /* '#' */\n\t\tgoto slow_path;\n")

# A #name stays in its register inside `with`. For other names Duktape forgets to pop one, after which the end of an
# enclosing `catch` would forget some other variable in place of its own.
duktape_replace("\tif (comp_ctx->curr_func.with_depth > 0) {"
  "\tif (comp_ctx->curr_func.with_depth > 0 && !DUK_HSTRING_STARTS_WITH(h_varname, '#')) {\n\t\tduk_pop(thr);")

# `do { statements }` is an expression, since patterns need `try` and classes need a scope in the middle of one.
duktape_insert_before("\tcase DUK_TOK_THIS: {" [[
	case DUK_TOK_DO: {
		duk__advance_expect(comp_ctx, DUK_TOK_LCURLY);
		duk__parse_stmts(comp_ctx, 0, 0, 0);
		comp_ctx->curr_func.nud_count = 2; /* not the whole of its statement */
		duk_push_undefined(thr);
		goto plain_value;
	}]])

# `@name(operands)` is one instruction, and a second that holds its number. A native function would show in stack
# traces and could not see its caller's frame. `@call(function, this, arguments)` is Duktape's own call, and
# `@round()` an instruction of its own.
duktape_replace("\t\t/* function call */\n" [[
		if (left->t == DUK_IVAL_VAR && DUK_HSTRING_STARTS_WITH(duk_known_hstring(thr, left->x1.valstack_idx), '@')) {
			duk_int_t number = taskwheel::js::hooks::find_intrinsic(thr, duk_known_hstring(thr, left->x1.valstack_idx));
			duk_regconst_t base = DUK__GETTEMP(comp_ctx);
			duk_int_t count = duk__parse_arguments(comp_ctx, res);
			if (number == DUK_INTRINSIC_ROUND) {
				duk__emit_abc(comp_ctx, DUK_OP_ROUND, DUK_BC_JUMP_BIAS);
			} else if (number == DUK_INTRINSIC_CALL) {
				duk__emit_a_bc(comp_ctx, DUK_OP_CALL0, count - 2, base);
			} else {
				duk__emit_a_bc(comp_ctx, DUK_OP_INTRINSIC | DUK__EMIT_FLAG_NO_SHUFFLE_A, count, base);
				duk__emit_abc(comp_ctx, DUK_OP_NOP, number);
			}
			DUK__SETTEMP_CHECKMAX(comp_ctx, base + 1);
			duk__ivalue_regconst(res, base);
			return;
		}
]])
duktape_replace("\t\tcase DUK_OP_UNUSED207:" [[
		case DUK_OP_INTRINSIC: {
			duk_uint_t number = DUK_DEC_ABC(*curr_pc++);
			DUK__SYNC_CURR_PC();
			if (!taskwheel::js::hooks::run_intrinsic(thr, ins, number)) break;
			DUK__SYNC_AND_NULL_CURR_PC();
			DUK__RETURN_SHARED();
		}]])
