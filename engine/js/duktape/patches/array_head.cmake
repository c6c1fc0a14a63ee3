# Lets an array's storage start past the start of its allocation, so that `shift` moves nothing (array_like.cpp).

duktape_insert_after("\tduk_uint32_t h_size; /* hash part size or 0 if unused */" "\tduk_uint32_t dropped_elements;")
duktape_declare("#define DUK_HOBJECT_GET_BLOCK(h) ((duk_tval *) (void *) (h)->props - (h)->dropped_elements)")
duktape_replace("\tDUK_FREE(heap, DUK_HOBJECT_GET_PROPS(heap, h));" "\tDUK_FREE(heap, DUK_HOBJECT_GET_BLOCK(h));")
duktape_replace("\tDUK_FREE_CHECKED(thr, DUK_HOBJECT_GET_PROPS(thr->heap, obj));"
  "\tDUK_FREE_CHECKED(thr, DUK_HOBJECT_GET_BLOCK(obj));\n\tobj->dropped_elements = 0;")
