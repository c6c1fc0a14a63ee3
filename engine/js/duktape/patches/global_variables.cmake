# Reads and writes a plain global variable where it is stored, as one in a function's environment is.
# Duktape finds the property, and then finds it again to get or put it.

duktape_insert_after("\t\t\ttarget = ((duk_hobjenv *) env)->target;\n\t\t\tDUK_ASSERT(target != NULL);" [[
			if (env == thr->builtins[DUK_BIDX_GLOBAL_ENV]) {
				tv = duk_hobject_find_entry_tval_ptr_and_attrs(thr->heap, target, name, &attrs);
				if (tv != NULL && (attrs & (DUK_PROPDESC_FLAG_WRITABLE | DUK_PROPDESC_FLAG_LAZY)) == DUK_PROPDESC_FLAG_WRITABLE) {
					out->value = tv;
					out->attrs = attrs;
					out->env = env;
					out->holder = target;
					out->has_this = 0;
					return 1;
				}
			}]])
