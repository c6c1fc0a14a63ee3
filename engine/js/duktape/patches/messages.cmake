# Words the common errors as V8 does, so that they can be searched for, and notes where a value that is no Error was
# thrown (language/error_positions.cpp). Duktape has no interface to either.

duktape_declare([=[
namespace taskwheel::js::hooks {
[[noreturn]] void throw_not_callable(duk_hthread *thr, duk_tval *callee, const char *expected);
[[noreturn]] void throw_nullish_access(duk_hthread *thr, duk_tval *base, duk_tval *key, bool is_write);
void note_throw(duk_hthread *thr);
}]=])

duktape_replace("\"identifier '%s' undefined\",\n\t\t\t               (" "\"%s is not defined\", (")
duktape_replace("\"identifier '%s' undefined\"" "\"%s is not defined\"")
foreach(limit "\"callstack limit\"" "\"C stack depth limit\"" "\"valstack limit\"")
  duktape_replace("${limit}" "\"Maximum call stack size exceeded\"")
endforeach()
duktape_replace("\"invalid instanceof rval\"" "\"Right-hand side of 'instanceof' is not callable\"")
duktape_replace("\"not object coercible\"" "\"Cannot convert undefined or null to object\"")

duktape_replace("\t\t\tduk_call_setup_propcall_error(thr, (barg), (carg)); \\" "\\")
duktape_insert_after("\nnot_callable:" "\ttaskwheel::js::hooks::throw_not_callable(thr, tv_func, \"function\");")
duktape_insert_after("\nnot_constructable:" "\ttaskwheel::js::hooks::throw_not_callable(thr, tv_func, \"constructor\");")

duktape_insert_after("DUK_DDD(DUK_DDDPRINT(\"base object is undefined or null -> reject\"));\n#if defined(DUK_USE_PARANOID_ERRORS)\n\t\tDUK_ERROR_TYPE(thr, DUK_STR_INVALID_BASE);\n#else"
  "\t\ttaskwheel::js::hooks::throw_nullish_access(thr, tv_obj, tv_key, false);")
duktape_insert_before("\t\tDUK_DDD(DUK_DDDPRINT(\"base object is undefined or null -> reject (object=%!iT)\""
  "\t\ttaskwheel::js::hooks::throw_nullish_access(thr, tv_obj, tv_key, true);")

duktape_replace("#if defined(DUK_USE_AUGMENT_ERROR_THROW)\n\t\t\tduk_err_augment_error_throw(thr);"
  "#if defined(DUK_USE_AUGMENT_ERROR_THROW)\n\t\t\ttaskwheel::js::hooks::note_throw(thr);")
