# Words the common errors as V8 does, so that they can be searched for, and notes where a value that is no Error was
# thrown (language/error_positions.cpp). Duktape has no interface to either.

duktape_declare([=[
namespace taskwheel::js::hooks {
[[noreturn]] void throw_not_callable(duk_hthread *thr, duk_tval *callee, const char *expected);
[[noreturn]] void throw_about_property(duk_hthread *thr, const char *format, duk_tval *key, duk_tval *holder);
void note_throw(duk_hthread *thr);
}]=])

duktape_replace("\"identifier '%s' undefined\",\n\t\t\t               (" "\"%s is not defined\", (")
duktape_replace("\"identifier '%s' undefined\"" "\"%s is not defined\"")
foreach(limit "\"callstack limit\"" "\"C stack depth limit\"" "\"valstack limit\"" "\"decode recursion limit\"" "\"encode recursion limit\"")
  duktape_replace("${limit}" "\"Maximum call stack size exceeded\"")
endforeach()

function(duktape_reword old new)
  duktape_replace("\"${old}\"" "\"${new}\"")
  set(duktape_source "${duktape_source}" PARENT_SCOPE)
endfunction()
duktape_reword("invalid instanceof rval" "Right-hand side of 'instanceof' is not callable")
duktape_reword("not object coercible" "Cannot convert undefined or null to object")
duktape_reword("coercion to primitive failed" "Cannot convert object to primitive value")
duktape_reword("cannot number coerce Symbol" "Cannot convert a Symbol value to a number")
duktape_reword("cannot string coerce Symbol" "Cannot convert a Symbol value to a string")
duktape_reword("invalid length" "Invalid array length")
duktape_reword("const limit" "A function has more than 65,536 constants, which is not supported")
duktape_reword("function limit" "A function has more than 65,536 inner functions, which is not supported")

# Gives the assignment that fails at LABEL a message about its key and object.
function(duktape_explain label message)
  duktape_insert_after("\n${label}" "\tif (throw_flag) {
    taskwheel::js::hooks::throw_about_property(thr, \"${message}\", tv_key, tv_obj);
  }")
  set(duktape_source "${duktape_source}" PARENT_SCOPE)
endfunction()
duktape_explain("fail_not_writable:" "Cannot assign to read only property '{0}' of object '{1}'")
duktape_explain("fail_no_setter:" "Cannot set property {0} of {1} which has only a getter")
duktape_explain("fail_base_primitive:" "Cannot create property '{0}' on {1}")
duktape_insert_before("\tDUK_DDD(DUK_DDDPRINT(\"result: error, not extensible" [[
	if (throw_flag) taskwheel::js::hooks::throw_about_property(thr, "Cannot add property {0}, object is not extensible", tv_key, tv_obj);]])
duktape_insert_after("DUK_INTERNAL duk_bool_t duk_js_in(duk_hthread *thr, duk_tval *tv_x, duk_tval *tv_y) {" [[
	if (!DUK_TVAL_IS_OBJECT(tv_y)) taskwheel::js::hooks::throw_about_property(thr, "Cannot use 'in' operator to search for '{0}' in {1}", tv_x, tv_y);]])
duktape_insert_before("\tfunc = duk_require_hobject(thr, -1);\n\tDUK_ASSERT(func != NULL);" [[
	if (!duk_is_object(thr, -1)) DUK_ERROR_TYPE(thr, "Right-hand side of 'instanceof' is not an object");]])

duktape_replace("\t\t\tduk_call_setup_propcall_error(thr, (barg), (carg)); \\" "\\")
duktape_insert_after("\nnot_callable:" "\ttaskwheel::js::hooks::throw_not_callable(thr, tv_func, \"function\");")
duktape_insert_after("\nnot_constructable:" "\ttaskwheel::js::hooks::throw_not_callable(thr, tv_func, \"constructor\");")

duktape_insert_after("DUK_DDD(DUK_DDDPRINT(\"base object is undefined or null -> reject\"));\n#if defined(DUK_USE_PARANOID_ERRORS)\n\t\tDUK_ERROR_TYPE(thr, DUK_STR_INVALID_BASE);\n#else"
  [[		taskwheel::js::hooks::throw_about_property(thr, "Cannot read properties of {1} (reading '{0}')", tv_key, tv_obj);]])
duktape_insert_before("\t\tDUK_DDD(DUK_DDDPRINT(\"base object is undefined or null -> reject (object=%!iT)\""
  [[		taskwheel::js::hooks::throw_about_property(thr, "Cannot set properties of {1} (setting '{0}')", tv_key, tv_obj);]])

duktape_replace("#if defined(DUK_USE_AUGMENT_ERROR_THROW)\n\t\t\tduk_err_augment_error_throw(thr);"
  "#if defined(DUK_USE_AUGMENT_ERROR_THROW)\n\t\t\ttaskwheel::js::hooks::note_throw(thr);")
