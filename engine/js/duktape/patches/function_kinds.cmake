# Duktape knows one kind of function, with a prototype object, its own `arguments` and no rest parameter. Closures
# are made from their FunctionInfo instead (language/functions.cpp).

# Tail calls are off, which frees their flag.
duktape_declare([[
#define DUK_HOBJECT_FLAG_REST_PARAMETER DUK_HOBJECT_FLAG_NOTAIL
namespace taskwheel::js::hooks {
void push_closure(duk_hthread *thr, duk_hobject *function_template);
void gather_rest_arguments(duk_hthread *thr, duk_idx_t first);
}]])

duktape_insert_before("\t\t\tif (act->lex_env == NULL) {\n\t\t\t\tDUK_ASSERT(act->var_env == NULL);" [[
			taskwheel::js::hooks::push_closure(thr, fun_temp);
			DUK__REPLACE_TOP_A_BREAK();]])

duktape_insert_after("\tduk__call_env_setup(thr, func, act, idx_args);" [[
	if (func != NULL && DUK_HOBJECT_IS_COMPFUNC(func) && DUK_HEAPHDR_CHECK_FLAG_BITS(&func->hdr, DUK_HOBJECT_FLAG_REST_PARAMETER)) {
		taskwheel::js::hooks::gather_rest_arguments(thr, idx_args + nargs - 1);
	}]])
