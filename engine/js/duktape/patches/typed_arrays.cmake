# Lets an ArrayBuffer be detached, and keeps a typed array's numeric keys away from its ordinary properties
# (builtins/typed_array.cpp). The interpreter indexes typed arrays itself, so neither can be done from outside.

duktape_declare([[
#define DUK_HBUFFER_FLAG_DETACHED DUK_HEAPHDR_USER_FLAG(2)
#define DUK_HBUFOBJ_IS_DETACHED(h) ((h)->buf == NULL || DUK_HEAPHDR_CHECK_FLAG_BITS(&(h)->buf->hdr, DUK_HBUFFER_FLAG_DETACHED))]])
string(REPLACE "h_bufobj->length >> h_bufobj->shift" "(DUK_HBUFOBJ_IS_DETACHED(h_bufobj) ? 0 : h_bufobj->length >> h_bufobj->shift)"
  duktape_source "${duktape_source}")

# A write out of range is ignored.
duktape_insert_after("\ncreate_new:" [[
	if (DUK_HOBJECT_IS_BUFOBJ(orig) && ((duk_hbufobj *) orig)->is_typedarray &&
	    (arr_idx != DUK__NO_ARRAY_INDEX || DUK_TVAL_IS_NUMBER(tv_key))) {
		goto success_no_arguments_exotic;
	}]])

# `length` is the prototype's, though the interpreter still answers for it.
duktape_replace("if (have_length && (enum_flags" "if (have_length && !DUK_HOBJECT_IS_BUFOBJ(curr) && (enum_flags")
