# Copies a value field by field, as it was written. One wide load of two fresh narrow stores stalls the processor.
# `v_extra` belongs to light functions, which are not used.

duktape_replace("\t\tduk_double_t d;\n\t\tduk_small_int_t i;" "\t\tduk_double_t d;\n\t\tduk_int64_t i;")
duktape_declare([[
#undef DUK_TVAL_SET_TVAL
#define DUK_TVAL_SET_TVAL(tv, x) \
	do { \
		duk_tval *duk__to = (tv); \
		const duk_tval *duk__from = (x); \
		duk__to->t = duk__from->t; \
		duk__to->v = duk__from->v; \
	} while (0)]])

# Each read of a property drops its key from under the result, for which Duktape calls memmove.
duktape_replace("\tduk_remove(thr, -2);\n}" [[
	duk_tval *top = --thr->valstack_top;
	duk_tval removed;
	DUK_TVAL_SET_TVAL(&removed, top - 1);
	DUK_TVAL_SET_TVAL(top - 1, top);
	DUK_TVAL_SET_UNDEFINED(top);
	DUK_TVAL_DECREF(thr, &removed);
}]])
