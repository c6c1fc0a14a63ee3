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
