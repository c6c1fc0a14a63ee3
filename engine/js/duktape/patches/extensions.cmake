# Duktape's table of built-ins is generated ahead of time, so it names the functions of features that
# config.h turns off. Realm deletes the globals that lead to them.

foreach(name cbor_decode cbor_encode duktape_object_fin thread_constructor thread_current thread_resume thread_yield)
  duktape_replace("\n\tduk_bi_${name}," "\n\tduk_bi_type_error_thrower,")
endforeach()
