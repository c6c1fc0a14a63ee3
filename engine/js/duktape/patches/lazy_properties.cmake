# Lets a property's value be made on its first look-up (lazy.cpp), so that start-up makes no functions.
# With Duktape's API this needs an accessor, which costs as much as the function and which scripts can see.

duktape_declare([[
#define DUK_PROPDESC_FLAG_LAZY (1U << 7)
namespace taskwheel::js::hooks {
void materialize_entry(duk_hthread *thr, duk_hobject *object, duk_hstring *key, duk_tval payload);
}
DUK_INTERNAL_DECL void duk_define_lazy_entry(duk_hthread *thr, duk_hobject *obj, duk_hstring *key, duk_tval *payload, duk_small_uint_t flags);]])

duktape_insert_before("DUK_INTERNAL duk_tval *duk_hobject_get_internal_value_tval_ptr(duk_heap *heap, duk_hobject *obj) {" [[
DUK_INTERNAL void duk_define_lazy_entry(duk_hthread *thr, duk_hobject *obj, duk_hstring *key, duk_tval *payload, duk_small_uint_t flags) {
	duk_int_t e_idx, h_idx;
	if (!duk_hobject_find_entry(thr->heap, obj, key, &e_idx, &h_idx)) {
		e_idx = duk__hobject_alloc_entry_checked(thr, obj, key);
	} else if (DUK_HOBJECT_E_SLOT_IS_ACCESSOR(thr->heap, obj, e_idx)) {
		DUK_HOBJECT_DECREF_ALLOWNULL(thr, DUK_HOBJECT_E_GET_VALUE_GETTER(thr->heap, obj, e_idx));
		DUK_HOBJECT_DECREF_ALLOWNULL(thr, DUK_HOBJECT_E_GET_VALUE_SETTER(thr->heap, obj, e_idx));
	} else {
		DUK_TVAL_DECREF(thr, DUK_HOBJECT_E_GET_VALUE_TVAL_PTR(thr->heap, obj, e_idx));
	}
	DUK_TVAL_SET_TVAL(DUK_HOBJECT_E_GET_VALUE_TVAL_PTR(thr->heap, obj, e_idx), payload);
	DUK_HOBJECT_E_SET_FLAGS(thr->heap, obj, e_idx, flags | DUK_PROPDESC_FLAG_LAZY);
}]])

duktape_insert_after("\t\tout_desc->flags = DUK_HOBJECT_E_GET_FLAGS(thr->heap, obj, e_idx);" [[
		if (DUK_UNLIKELY(out_desc->flags & DUK_PROPDESC_FLAG_LAZY)) {
			taskwheel::js::hooks::materialize_entry(thr, obj, key, *DUK_HOBJECT_E_GET_VALUE_TVAL_PTR(thr->heap, obj, e_idx));
			return duk__get_own_propdesc_raw(thr, obj, key, arr_idx, out_desc, flags);
		}]])

# JSON.stringify's fast path reads entries directly, and leaves accessors to the slow one.
duktape_replace("\t\t\t\tif (DUK_HOBJECT_E_SLOT_IS_ACCESSOR(js_ctx->thr->heap, obj, i)) {"
  "if (DUK_HOBJECT_E_GET_FLAGS(js_ctx->thr->heap, obj, i) & (DUK_PROPDESC_FLAG_ACCESSOR | DUK_PROPDESC_FLAG_LAZY)) {")

# Duktape's own methods too, except for those that its call handling knows by a flag.
duktape_insert_before("\t\t\tduk_push_c_function_builtin_noconstruct(thr, c_func, c_nargs);" [[
			if (c_func != duk_bi_global_object_eval && c_func != duk_bi_function_prototype_call &&
			    c_func != duk_bi_function_prototype_apply) {
				duk_tval packed;
				DUK_TVAL_SET_FASTINT(&packed, natidx | (duk_uint8_t) c_nargs << 8 | c_length << 16 | (duk_int64_t) (duk_uint16_t) magic << 24);
				duk_define_lazy_entry(thr, h, h_key, &packed, duk_bd_decode_flagged(bd, DUK__PROP_FLAGS_BITS, DUK_PROPDESC_FLAGS_WC));
				duk_pop(thr);
				continue;
			}]])

# Heap creation would look this one up before there is a realm to make it in. builtins/date.cpp adds the alias.
duktape_replace("duk_get_prop_stridx_short(thr, DUK_BIDX_DATE_PROTOTYPE, DUK_STRIDX_TO_UTC_STRING);" "duk_push_undefined(thr);")
