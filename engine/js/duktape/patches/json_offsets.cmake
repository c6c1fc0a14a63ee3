# Makes the offset in every error of JSON's syntax that of the byte after the fault, so that the fault can be shown
# (language/module_json.cpp). Duktape stops before text that follows the value, and after each other kind of fault.

duktape_insert_after("\tif (js_ctx->p != js_ctx->p_end) {" "\t\tjs_ctx->p++;")
