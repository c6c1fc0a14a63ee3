# When `return`, `break` or `continue` leads to a `finally`, Duktape leaves the same statement's `catch` armed, which
# then catches what the `finally` throws.

duktape_insert_before("\tact->curr_pc = cat->pc_base + 1;" "\tDUK_CAT_CLEAR_CATCH_ENABLED(cat);")
