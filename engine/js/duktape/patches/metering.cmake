# Makes Duktape's interrupt counter a count of steps that follows the cost of the work, and hands it to the Watchdog.
# Duktape counts only instructions, forgets the count at each call from C++, and never interrupts native code.

duktape_declare([[
namespace taskwheel::js::hooks {
void enter_from_host(duk_hthread *thr);
void check_interrupt(duk_hthread *thr);
void interrupt(duk_hthread *thr);
void return_from_native(duk_hthread *thr);
bool may_collect(duk_heap *heap);
void note_native_exception(duk_hthread *thr, const std::exception &exception);
}
DUK_INTERNAL_DECL duk_uint_fast32_t duk_line_of_instruction(duk_hthread *thr, duk_hobject *function, duk_uint_fast32_t pc);]])

duktape_replace("\t\t\tnew_thr->interrupt_counter = 0;\n\t\t\tnew_thr->interrupt_init = 0;"
  "taskwheel::js::hooks::enter_from_host(new_thr);")
duktape_replace("exec_int_ret = duk__executor_interrupt(thr);"
  "taskwheel::js::hooks::interrupt(thr);\nexec_int_ret = DUK__INT_NOACTION;")
duktape_insert_after("rc = ((duk_hnatfunc *) func)->func(thr);" "taskwheel::js::hooks::return_from_native(thr);")

# A value that holds the same object many times over can take for ever to write.
foreach(anchor "duk__json_stringify_fast_value(duk_json_enc_ctx *js_ctx, duk_tval *tv) {" "duk__json_enc_value(duk_json_enc_ctx *js_ctx, duk_idx_t idx_holder) {")
  duktape_insert_after("${anchor}" "\ttaskwheel::js::hooks::check_interrupt(js_ctx->thr);")
endforeach()

# A search compares the whole of a long string at each place where it might start.
duktape_insert_before("\t\t\tif (duk_memcmp((const void *) p, (const void *) q_start, (size_t) q_blen) == 0) {\n\t\t\t\treturn cpos;"
  "if (q_blen > 256) taskwheel::js::hooks::check_interrupt(thr);")

# Adds STEPS for each call of the function whose signature ends in ANCHOR. Native code may make very many such calls
# between two interrupts, so the counter has a floor.
function(duktape_charge steps anchor)
  duktape_insert_after("${anchor}" "\tif (thr->interrupt_counter > -0x40000000L) thr->interrupt_counter -= ${steps};")
  set(duktape_source "${duktape_source}" PARENT_SCOPE)
endfunction()
duktape_charge(50 "duk__handle_call_raw(duk_hthread *thr, duk_idx_t idx_func, duk_small_uint_t call_flags) {")
duktape_charge(15 "duk_activation *act, duk_hstring *name, duk_bool_t throw_flag) {\n\tduk__id_lookup_result ref;")
duktape_charge(15 "duk_bool_t strict) {\n\tduk__id_lookup_result ref;")
duktape_charge(10 "duk_hobject_getprop(duk_hthread *thr, duk_tval *tv_obj, duk_tval *tv_key) {")
duktape_charge(10 "duk_tval *tv_key, duk_tval *tv_val, duk_bool_t throw_flag) {")
duktape_charge(2500 "void duk_err_longjmp(duk_hthread *thr) {")

# Duktape would turn C++'s lack of memory into an error that a script can catch.
duktape_insert_after("&exc) {\n\t\tconst char *what = exc.what();" "taskwheel::js::hooks::note_native_exception(thr, exc);")
duktape_insert_after("&exc) {\n\t\t\tconst char *what = exc.what();" "taskwheel::js::hooks::note_native_exception(exec_thr, exc);")

# A collection cannot be interrupted, and Duktape makes ten before it gives up on an allocation.
duktape_insert_after("void duk_heap_mark_and_sweep(duk_heap *heap, duk_small_uint_t flags) {"
  "\tif (!taskwheel::js::hooks::may_collect(heap)) return;")

# The seed is the heap's address, which would make the count of steps differ from run to run.
duktape_replace("res->hash_seed = (duk_uint32_t) (duk_uintptr_t) res;" "res->hash_seed = 0x9e3779b9UL;")

# Finds a line without the value stack, which cannot be used in the middle of an allocation.
duktape_insert_before("DUK_INTERNAL duk_uint_fast32_t duk_hobject_pc2line_query(duk_hthread *thr, duk_idx_t idx_func, duk_uint_fast32_t pc) {" [[
DUK_INTERNAL duk_uint_fast32_t duk_line_of_instruction(duk_hthread *thr, duk_hobject *function, duk_uint_fast32_t pc) {
	duk_tval *table = duk_hobject_find_entry_tval_ptr_stridx(thr->heap, function, DUK_STRIDX_INT_PC2LINE);
	return table ? duk__hobject_pc2line_query_raw(thr, (duk_hbuffer_fixed *) (void *) DUK_TVAL_GET_BUFFER(table), pc) : 0;
}]])
