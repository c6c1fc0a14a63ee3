# Duktape reuses only a function's first 256 constants and allows 65,536, so a large bundle can run out just by naming
# the same variables often. This remembers where each string was last put.

duktape_insert_after("struct duk_compiler_ctx {" "\tduk_uint16_t constant_by_hash[2048];")
duktape_insert_before("\t/* Sanity workaround for handling functions with a large number of" [[
	if (DUK_TVAL_IS_STRING(tv1) && n > DUK__GETCONST_MAX_CONSTS_CHECK) {
		duk_uint16_t *hint = comp_ctx->constant_by_hash + DUK_HSTRING_GET_HASH(DUK_TVAL_GET_STRING(tv1)) % 2048;
		if (*hint < n && duk_js_samevalue(tv1, DUK_HOBJECT_A_GET_VALUE_PTR(thr->heap, f->h_consts, *hint))) {
			duk_pop(thr);
			return (duk_regconst_t) *hint | (duk_regconst_t) DUK__CONST_MARKER;
		}
		*hint = (duk_uint16_t) n;
	}]])

# Its compiler goes a level deeper for each `||` in a chain. Stop it at the end of the stack, not at a count.
duktape_replace("if (comp_ctx->recursion_depth >= comp_ctx->recursion_limit) {" "duk_native_stack_check(comp_ctx->thr);\nif (0) {")
