# Notes each property that is read and not found, so that an error can be traced back to it (absent_properties.cpp).

duktape_declare([[
namespace taskwheel::js::hooks {
void note_absent_property(duk_hthread *thr, const duk_tval *base, duk_hstring *key);
}]])

duktape_insert_before("\tduk_to_undefined(thr, -1); /* [key] -> [undefined] (default value) */"
  "\tif (arr_idx == DUK__NO_ARRAY_INDEX) taskwheel::js::hooks::note_absent_property(thr, tv_obj, key);")
