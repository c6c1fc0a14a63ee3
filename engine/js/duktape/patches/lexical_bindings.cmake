# Gives Duktape's environments the dead zone, constants and live imports (language/environments.cpp). Lowering alone
# cannot: a script does not know what another script or an eval has declared.

duktape_declare([[
namespace taskwheel::js::hooks {
bool enter_scope(duk_hthread *thr, duk_activation *act);
bool with_object_has_binding(duk_hthread *thr, duk_hobject *object, duk_hstring *name);
void push_indirect_binding(duk_hthread *thr, duk_hstring *name, duk_tval *slot);
void refuse_assignment(duk_hthread *thr, duk_hstring *name, duk_tval *slot, duk_uint_t attributes, bool strict);
}]])

# `with (@scope(...))` enters that environment itself.
duktape_insert_before("\t\t/* Coerce 'with' target. */" [[
		if (taskwheel::js::hooks::enter_scope(thr, act)) {
			cat->flags |= DUK_CAT_FLAG_LEXENV_ACTIVE;
			return;
		}]])

duktape_insert_before("\t\t\tif (DUK_UNLIKELY(DUK_HOBJECT_IS_PROXY(target))) {\n\t\t\t\tduk_tval tv_name;" [[
			if (((duk_hobjenv *) env)->has_this) {
				found = taskwheel::js::hooks::with_object_has_binding(thr, target, name);
			} else]])

# Scripts cannot make a pointer, so one in a variable means that its value is not there.
duktape_replace("\t\t\tduk_push_tval(thr, ref.value);" [[
			if (DUK_UNLIKELY(DUK_TVAL_IS_POINTER(ref.value))) {
				taskwheel::js::hooks::push_indirect_binding(thr, name, ref.value);
			} else {
				duk_push_tval(thr, ref.value);
			}]])
duktape_insert_before("\t\tif (ref.value && (ref.attrs & DUK_PROPDESC_FLAG_WRITABLE)) {" [[
		if (DUK_UNLIKELY(ref.value && (DUK_TVAL_IS_POINTER(ref.value) || !(ref.attrs & DUK_PROPDESC_FLAG_WRITABLE)))) {
			return taskwheel::js::hooks::refuse_assignment(thr, name, ref.value, ref.attrs, strict);
		}]])
