# Corrects conversions between numbers and text, which the interpreter makes without calling a built-in.
# `text` is declared in strings.cmake.

# The C++ library finds the shortest digits exactly, and far faster (builtins/number.cpp).
duktape_declare("namespace taskwheel::js::hooks { void push_number_text(duk_hthread *thr, double number); }")
duktape_insert_before("\tnc_ctx->is_s2n = 0;" [[
	if (radix == 10 && flags == 0) {
		taskwheel::js::hooks::push_number_text(thr, neg ? -x : x);
		return;
	}]])

# Duktape reads twenty digits, and rounds a tie up instead of to even. By here it has checked the syntax.
duktape_declare("namespace taskwheel::js::hooks { bool read_decimal(const char *first, const char *last, double &number); }")
duktape_insert_before("\texpt += expt_adj;" [[
	if (radix == 10 && taskwheel::js::hooks::read_decimal((const char *) text.data(), (const char *) p - 1, res)) {
		goto negcheck_and_ret;
	}]])

# Number("-0x10") is NaN, though parseInt takes it.
duktape_insert_before("\t\t\tradix = detect_radix;"
  "\t\t\tif (p != text.data() && !(flags & DUK_S2N_FLAG_ALLOW_GARBAGE)) goto parse_fail;")

# So is Number("0x1.8").
duktape_insert_before("\t\t\tdig_frac = 0;" "\t\t\tif (!(flags & DUK_S2N_FLAG_ALLOW_FRAC)) goto parse_fail;")

# U+180E has not been white space since Unicode 6.3.
duktape_replace("cp == 0x1680L || cp == 0x180eL ||" "cp == 0x1680L ||")
