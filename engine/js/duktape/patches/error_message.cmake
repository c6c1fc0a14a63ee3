# Ends the array in which an error records its frames with the message that it was made with, for its `stack`
# (language/error_positions.cpp). Duktape has no interface that is told of its own errors.

duktape_replace("\tarr_size = depth * 2;" [[
	duk_tval *tv_message = duk_hobject_find_entry_tval_ptr_stridx(thr->heap, duk_known_hobject(thr, -1), DUK_STRIDX_MESSAGE);
	duk_hstring *message = tv_message != NULL && DUK_TVAL_IS_STRING(tv_message) ? DUK_TVAL_GET_STRING(tv_message) : NULL;
	arr_size = depth * 2 + (message != NULL ? 1 : 0);]])
duktape_insert_before("\tduk_xdef_prop_stridx_short_wec(thr, -2, DUK_STRIDX_INT_TRACEDATA);" [[
	if (message != NULL) {
		DUK_TVAL_SET_STRING(tv, message);
		DUK_HSTRING_INCREF(thr, message);
	}]])
