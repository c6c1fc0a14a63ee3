# Makes appending to a long string take time in proportion to what is appended (long_strings.cpp).
# Duktape copies and hashes the whole of each result, so `text += piece` in a loop is quadratic.

duktape_declare([[
#include "engine/js/long_strings.h"
/* Gives the string `str`. A new one uses the bytes at `extdata`, if that is not null, in place of a copy. */
DUK_INTERNAL_DECL duk_hstring *duk_intern_hashed(duk_heap *heap, const duk_uint8_t *str, duk_uint32_t blen, duk_uint32_t strhash, const duk_uint8_t *extdata);]])

duktape_insert_before("\tDUK_DDD(DUK_DDDPRINT(\"join/concat %lu strings, total length"
  "\tif (!is_join && taskwheel::js::hooks::append_to_long_string(thr, count, len)) return;")
duktape_insert_before("\tbuf = (duk_uint8_t *) duk_push_fixed_buffer_nozero(thr, len);\n\tDUK_ASSERT(buf != NULL);\n\n\tduk_memcpy((void *) buf, (const void *) DUK_HSTRING_GET_DATA(h1)"
  "\tif (taskwheel::js::hooks::append_to_long_string(thr, 2, len)) return;")

duktape_replace("duk_heap_strtable_intern(duk_heap *heap, const duk_uint8_t *str, duk_uint32_t blen) {\n\tduk_uint32_t strhash;" [[
duk_heap_strtable_intern(duk_heap *heap, const duk_uint8_t *str, duk_uint32_t blen) {
	return duk_intern_hashed(heap, str, blen, taskwheel::js::hooks::hash_string(str, blen), NULL);
}
DUK_INTERNAL duk_hstring *duk_intern_hashed(duk_heap *heap, const duk_uint8_t *str, duk_uint32_t blen, duk_uint32_t strhash, const duk_uint8_t *extdata) {]])
duktape_replace("\tstrhash = duk_heap_hashstring(heap, str, (duk_size_t) blen);" "")
duktape_replace("duk__strtable_do_intern(heap, str, blen, strhash);" "duk__strtable_do_intern(heap, str, blen, strhash, extdata);")
duktape_replace("duk_uint32_t strhash) {\n\tduk_hstring *res;\n\tconst duk_uint8_t *extdata;"
  "duk_uint32_t strhash, const duk_uint8_t *extdata) {\n\tduk_hstring *res;")

# The three parsers that stop at a zero byte, which a string loses when another is appended to it.
duktape_replace("return duk__parse_string(thr, duk_to_string(thr, 0));"
  "return duk__parse_string(thr, (const char *) taskwheel::js::TerminatedString(duk_to_hstring(thr, 0)).data());")
duktape_replace("\tjs_ctx->p_start = (const duk_uint8_t *) DUK_HSTRING_GET_DATA(h_text);"
  "\tconst taskwheel::js::TerminatedString text(h_text);\n\tjs_ctx->p_start = text.data();")
duktape_replace("js_ctx->p_end = ((const duk_uint8_t *) DUK_HSTRING_GET_DATA(h_text)) +" "js_ctx->p_end = text.data() +")
duktape_replace("\tp = (const duk_uint8_t *) DUK_HSTRING_GET_DATA(h_str);"
  "\tconst taskwheel::js::TerminatedString text(h_str);\n\tp = text.data();")
