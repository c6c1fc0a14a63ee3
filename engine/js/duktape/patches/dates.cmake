#Sends the Date constructor 's parsing, and what `Date()` returns, to builtins/date.cpp. Duktape' s hook for a
#parser is asked only after its own, which accepts dates such as 2024 - 13 - 45.

duktape_declare([[namespace taskwheel::js::hooks {
  double parse_date(const char* text);
  void push_date_string(duk_hthread * thr, double time);
}]])

    duktape_insert_after(
        "DUK_LOCAL duk_ret_t duk__parse_string(duk_hthread *thr, const char *str) {"
        "\tduk_push_number(thr, taskwheel::js::hooks::parse_date(str));\n\treturn 1;")
        duktape_insert_before(
            "\t\tif (!is_cons) {"
            "\t\tif (!is_cons) {\n\t\t\ttaskwheel::js::hooks::push_date_string(thr, d);\n\t\t\treturn 1;\n\t\t}")

# Since ES5: a Date is copied without going through text, which drops the milliseconds; a time is never -0; and
# Date.UTC needs only a year. A setter that is given nothing sets NaN.
duktape_insert_before("\t\tduk_to_primitive(thr, 0, DUK_HINT_NONE);\n\t\tstr =" [[
		if (duk_get_class_number(thr, 0) == DUK_HOBJECT_CLASS_DATE) {
			duk_xget_owndataprop_stridx_short(thr, 0, DUK_STRIDX_INT_VALUE);
			duk_replace(thr, 0);
		}]])
duktape_replace("/* Here we'd have the option to normalize -0 to +0. */" "x += 0.0;")
duktape_replace("if (nargs < 2) {\n\t\tduk_push_nan(thr);" "if (nargs < 1) {\n\t\tduk_push_nan(thr);")
duktape_insert_before("\td = duk__push_this_get_timeval(thr, flags_and_maxnargs);" "\tif (nargs == 0) duk_set_top(thr, nargs = 1);")
