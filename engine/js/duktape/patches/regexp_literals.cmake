# Makes a regular expression literal one of ours (builtins/regexp.cpp). The compiler then keeps the pattern and
# the flags as the instruction's two constants.

duktape_declare("namespace taskwheel::js::hooks { void create_regexp_literal(duk_hthread *thr); }")
duktape_replace("\t\tduk_regexp_compile(thr);" "")
duktape_replace("\t\t\tduk_regexp_create_instance(thr);" "taskwheel::js::hooks::create_regexp_literal(thr);")
