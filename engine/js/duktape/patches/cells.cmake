# Lets any object own a C++ Cell, and lets C++ hold values, with one collector for both (collector.cpp).
# Duktape's API offers only finalizers and a stash, with which a cycle through C++ is never freed.

duktape_insert_after("struct duk_hobject {\n\tduk_heaphdr hdr;" [[
	duk_uint32_t pins; /* references from C++ */
	duk_uint32_t is_exotic_cell;
	void *cell;]])

duktape_insert_after("\tduk_c_function func;\n\tduk_int16_t nargs;" "\tvoid (*steps)();\n\tconst char *datum;")

duktape_declare([[
namespace taskwheel::js::hooks {
void mark_pinned_objects(duk_heap *heap);
void mark_cell(duk_heap *heap, duk_hobject *object);
void defer_marking(duk_heap *heap, duk_heaphdr *header);
void destroy_cell(duk_hobject *object);
}
DUK_INTERNAL_DECL void duk_mark(duk_heap *heap, duk_heaphdr *header);]])

duktape_insert_before("DUK_LOCAL void duk__mark_roots_heap(duk_heap *heap) {"
  "DUK_INTERNAL void duk_mark(duk_heap *heap, duk_heaphdr *header) { duk__mark_heaphdr(heap, header); }")
duktape_insert_after("duk__mark_roots_heap(heap); /* Mark main reachability roots. */"
  "taskwheel::js::hooks::mark_pinned_objects(heap);")
duktape_insert_before("duk__mark_heaphdr(heap, (duk_heaphdr *) DUK_HOBJECT_GET_PROTOTYPE(heap, h));"
  "if (h->cell != NULL || DUK_HEAPHDR_HAS_TEMPROOT(&h->hdr)) taskwheel::js::hooks::mark_cell(heap, h);")
duktape_insert_before("h_proto = (duk_hobject *) DUK_HOBJECT_GET_PROTOTYPE(heap, h);"
  "if (h->cell != NULL) taskwheel::js::hooks::destroy_cell(h);")

# Strings form no cycles, so one that still has a count after garbage let go of it is held by C++.
duktape_replace("if (DUK_HEAPHDR_HAS_REACHABLE((duk_heaphdr *) h)) {"
  "if (DUK_HEAPHDR_HAS_REACHABLE((duk_heaphdr *) h) || DUK_HEAPHDR_GET_REFCOUNT((duk_heaphdr *) h) > (DUK_HSTRING_HAS_PINNED_LITERAL(h) ? 1U : 0U)) {")

# Past its depth limit, Duktape rescans the whole heap, which is quadratic on a long list of siblings.
duktape_replace("DUK_HEAP_SET_MARKANDSWEEP_RECLIMIT_REACHED(heap);\n\t\tDUK_HEAPHDR_SET_TEMPROOT(h);"
  "taskwheel::js::hooks::defer_marking(heap, h);")

# Every DOM subtree is a cycle, so collect after 4 allocations for each live object, not 50.
# A small page never collects.
duktape_replace("12800L /* 50x heap size */\n#define DUK_HEAP_MARK_AND_SWEEP_TRIGGER_ADD  1024L"
  "1024L\n#define DUK_HEAP_MARK_AND_SWEEP_TRIGGER_ADD 50000L")
duktape_insert_before("/* res->ms_trigger_counter == 0 -> now causes"
  "res->ms_trigger_counter = DUK_HEAP_MARK_AND_SWEEP_TRIGGER_ADD;")
