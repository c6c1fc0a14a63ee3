# Lets a construct call have a new.target other than the callee, as super() and Reflect.construct need.
# js::construct leaves it in heap->pending_new_target and keeps it alive during the call.

duktape_declare("#define DUK_CALL_FLAG_NEW_TARGET (1U << 7)")
duktape_insert_after("struct duk_heap {" "\tduk_hobject *pending_new_target;")
duktape_insert_after("struct duk_activation {" "\tduk_hobject *new_target; /* borrowed; meaningful in construct calls */")

duktape_insert_after("duk__handle_call_raw(duk_hthread *thr, duk_idx_t idx_func, duk_small_uint_t call_flags) {"
  "\tduk_hobject *new_target = (call_flags & DUK_CALL_FLAG_NEW_TARGET) ? thr->heap->pending_new_target : NULL;")
duktape_insert_before("\t/* After this point idx_func is no longer valid for tailcalls. */"
  "\tact->new_target = new_target != NULL ? new_target : func;")
duktape_replace("duk_push_tval(thr, &act->tv_func);\n\t\t\treturn;" "duk_push_hobject(thr, act->new_target);\n\t\t\treturn;")
duktape_replace("duk_push_hobject(thr, (duk_hobject *) h_proxy);"
  "duk_push_hobject(thr, (*call_flags & DUK_CALL_FLAG_NEW_TARGET) ? thr->heap->pending_new_target : (duk_hobject *) h_proxy);")
