# Gives the error constructors their `options` argument (builtins/error.cpp). They cannot simply be replaced:
# Duktape makes its own errors from their prototypes.

duktape_declare("namespace taskwheel::js::hooks { void install_error_cause(duk_hthread *thr); }")
duktape_insert_before("\t/* Augment the error if called as a normal function." "\ttaskwheel::js::hooks::install_error_cause(thr);")
