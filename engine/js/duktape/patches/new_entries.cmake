# Adds a property that is known to be absent, without the checks of [[DefineOwnProperty]]. The caller fills it in.

duktape_declare("DUK_INTERNAL_DECL duk_int_t duk_add_entry(duk_hthread *thr, duk_hobject *obj, duk_hstring *key);")
duktape_insert_before("DUK_INTERNAL duk_tval *duk_hobject_get_internal_value_tval_ptr(duk_heap *heap, duk_hobject *obj) {" [[
DUK_INTERNAL duk_int_t duk_add_entry(duk_hthread *thr, duk_hobject *obj, duk_hstring *key) {
	return duk__hobject_alloc_entry_checked(thr, obj, key);
}]])
