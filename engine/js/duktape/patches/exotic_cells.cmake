# Lets an ExoticCell supply properties that are not stored, such as list[0] and dataset.name (exotic.cpp).
# A Proxy cannot do this: Duktape ignores one on a prototype chain, where the window's named elements live.

duktape_declare([[
namespace taskwheel::js::hooks {
bool get_exotic_property(duk_hthread *thr, duk_hobject *object, duk_hstring *key, duk_propdesc *out, bool push);
bool set_exotic_property(duk_hthread *thr, duk_hobject *object, duk_hstring *key, duk_tval *value);
bool delete_exotic_property(duk_hthread *thr, duk_hobject *object, duk_hstring *key);
void list_exotic_keys(duk_hthread *thr, duk_hobject *object, duk_small_uint_t enum_flags);
}]])

duktape_insert_before("\tif (!DUK_HOBJECT_HAS_VIRTUAL_PROPERTIES(obj)) {" [[
	if (DUK_UNLIKELY(obj->is_exotic_cell)) {
		return taskwheel::js::hooks::get_exotic_property(thr, obj, key, out_desc, flags & DUK_GETDESC_FLAG_PUSH_VALUE);
	}]])

duktape_insert_before("\t/*\n\t *  Check whether the property already exists in the prototype chain." [[
	if (DUK_UNLIKELY(orig != NULL && orig->is_exotic_cell) && taskwheel::js::hooks::set_exotic_property(thr, orig, key, tv_val)) {
		goto success_no_arguments_exotic;
	}]])

duktape_insert_after("\tforce_flag = (flags & DUK_DELPROP_FLAG_FORCE);" [[
	if (DUK_UNLIKELY(obj->is_exotic_cell) && taskwheel::js::hooks::delete_exotic_property(thr, obj, key)) {
		return 1;
	}]])

duktape_insert_before("\t\tcond = !(enum_flags & DUK_ENUM_EXCLUDE_STRINGS);" [[
		if (DUK_UNLIKELY(curr->is_exotic_cell)) taskwheel::js::hooks::list_exotic_keys(thr, curr, enum_flags);]])

# JSON.stringify's fast path sees only stored properties.
duktape_insert_before("\t\tif (duk_hobject_hasprop_raw(js_ctx->thr, obj, DUK_HTHREAD_STRING_TO_JSON(js_ctx->thr)) ||"
  "\t\tif (obj->is_exotic_cell) goto abort_fastpath;")
