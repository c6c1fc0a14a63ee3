# Duktape puts an object's keys in order by insertion, which is quadratic when integer keys came out of order.

duktape_declare("#include <algorithm>")
duktape_insert_before("\tfor (idx = idx_start + 1; idx < idx_end; idx++) {\n\t\tduk_hstring *h_curr;" [[
	const auto goes_before = [](duk_hstring *a, duk_hstring *b) { return duk__hstring_sort_key(a) < duk__hstring_sort_key(b); };
	if (!std::is_sorted(keys + idx_start, keys + idx_end, goes_before)) std::stable_sort(keys + idx_start, keys + idx_end, goes_before);
	idx_start = idx_end; /* Nothing is left for the loop below. */]])
