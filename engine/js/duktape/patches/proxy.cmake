# Sends a proxy's property operations to builtins/proxy.cpp. Duktape's own code has six of the traps, passes
# numbers as keys, cannot revoke or nest a proxy, and ignores one on a prototype chain.
# A proxy has no prototype and only hidden properties, so every walk up a chain ends at it.

duktape_declare([[
#define DUK_IS_TRAPPED(obj, key) DUK_UNLIKELY(DUK_HOBJECT_IS_PROXY(obj) && !DUK_HSTRING_HAS_HIDDEN(key))
namespace taskwheel::js::hooks {
void proxy_get(duk_hthread *thr, duk_hobject *proxy, duk_hstring *key, duk_tval *receiver);
bool proxy_set(duk_hthread *thr, duk_hobject *proxy, duk_hstring *key, duk_tval *value, duk_tval *receiver);
bool proxy_has(duk_hthread *thr, duk_hobject *proxy, duk_hstring *key);
bool proxy_delete(duk_hthread *thr, duk_hobject *proxy, duk_hstring *key);
bool proxy_define(duk_hthread *thr, duk_hobject *proxy, duk_hstring *key, duk_uint_t flags, duk_idx_t value_index, duk_hobject *getter, duk_hobject *setter);
bool proxy_inherits_from(duk_hthread *thr, duk_hobject *proxy, duk_hobject *prototype);
bool push_proxy_trap(duk_hthread *thr, duk_hobject *proxy, const char *name);
void list_proxy_keys(duk_hthread *thr, duk_hobject *proxy, duk_small_uint_t enum_flags);
}]])

duktape_insert_after("\tduk_hobject *handler;" "\tduk_bool_t is_revoked;")
duktape_replace("if (DUK_HOBJECT_IS_PROXY(h_target)) {\n\t\tgoto fail_args;" "if (0) {")
duktape_replace("if (DUK_HOBJECT_IS_PROXY(h_handler)) {\n\t\tgoto fail_args;" "if (0) {")

# Duktape's own get, set, has, deleteProperty and ownKeys.
duktape_replace("\t\tif (DUK_UNLIKELY(DUK_HOBJECT_IS_PROXY(curr))) {" "if (0) {")
duktape_replace("\t\tif (DUK_UNLIKELY(DUK_HOBJECT_IS_PROXY(orig))) {" "if (0) {")
duktape_replace("\n\tif (DUK_UNLIKELY(DUK_HOBJECT_IS_PROXY(obj))) {" "\nif (0) {")
duktape_replace("\n\t\tif (DUK_UNLIKELY(DUK_HOBJECT_IS_PROXY(obj))) {" "\nif (0) {")
duktape_replace("if (DUK_LIKELY((enum_flags & DUK_ENUM_NO_PROXY_BEHAVIOR) != 0)) {" "if (1) {")

duktape_insert_before("\t\tif (!duk__get_own_propdesc_raw(thr, curr, key, arr_idx, &desc, DUK_GETDESC_FLAG_PUSH_VALUE)) {" [[
		if (DUK_IS_TRAPPED(curr, key)) {
			taskwheel::js::hooks::proxy_get(thr, curr, key, tv_obj);
			goto found;
		}]])
duktape_insert_before("\t\tif (!duk__get_own_propdesc_raw(thr, curr, key, arr_idx, &desc, 0 /*flags*/)) {" [[
		if (DUK_IS_TRAPPED(curr, key)) {
			if (taskwheel::js::hooks::proxy_set(thr, curr, key, tv_val, tv_obj)) goto success_no_arguments_exotic;
			duk_pop_unsafe(thr);
			goto fail_proxy_rejected;
		}]])
duktape_insert_before("\t\tif (duk__get_own_propdesc_raw(thr, curr, key, arr_idx, out_desc, flags)) {"
  "\t\tif (DUK_IS_TRAPPED(curr, key)) return taskwheel::js::hooks::proxy_has(thr, curr, key);")
duktape_insert_before("\t\trc = duk_hobject_delprop_raw(thr, obj, key, throw_flag ? DUK_DELPROP_FLAG_THROW : 0);" [[
		if (DUK_IS_TRAPPED(obj, key)) {
			rc = taskwheel::js::hooks::proxy_delete(thr, obj, key);
			if (rc) goto done_rc;
			goto fail_proxy_rejected;
		}]])
duktape_insert_before("\thas_writable = (defprop_flags & DUK_DEFPROP_HAVE_WRITABLE);" [[
	if (DUK_IS_TRAPPED(obj, key)) {
		if (taskwheel::js::hooks::proxy_define(thr, obj, key, defprop_flags, idx_value, get, set)) return 1;
		if (throw_flag) DUK_ERROR_TYPE(thr, DUK_STR_PROXY_REJECTED);
		return 0;
	}]])
duktape_insert_after("\t\tduk_uint_fast32_t sort_end_index;" [[
		if (DUK_UNLIKELY(DUK_HOBJECT_IS_PROXY(curr))) {
			taskwheel::js::hooks::list_proxy_keys(thr, curr, enum_flags);
			break;
		}]])
duktape_replace("\t\tval = duk_hobject_resolve_proxy_target(val);" [[
		if (DUK_UNLIKELY(DUK_HOBJECT_IS_PROXY(val)) && (skip_first || val != proto)) {
			if (taskwheel::js::hooks::proxy_inherits_from(thr, val, proto)) goto pop3_and_true;
			goto pop3_and_false;
		}]])
duktape_replace("rc = duk_get_prop_stridx_short(thr, -1, (*call_flags & DUK_CALL_FLAG_CONSTRUCT) ? DUK_STRIDX_CONSTRUCT : DUK_STRIDX_APPLY);"
  [[rc = taskwheel::js::hooks::push_proxy_trap(thr, (duk_hobject *) h_proxy, (*call_flags & DUK_CALL_FLAG_CONSTRUCT) ? "construct" : "apply");]])

# JSON.stringify's fast path must give up before it sets off a trap.
duktape_insert_before("\t\tif (duk_hobject_hasprop_raw(js_ctx->thr, obj, DUK_HTHREAD_STRING_TO_JSON(js_ctx->thr)) ||"
  "\t\tfor (duk_hobject *link = obj; link != NULL; link = link->prototype) if (DUK_HOBJECT_IS_PROXY(link)) goto abort_fastpath;")
