include(duktape/duktape.cmake)
taskwheel_layer(js PUBLIC taskwheel_loop PRIVATE taskwheel_duktape taskwheel_lowering fmt::fmt)

# Linked statically, since each shared library lengthens start-up.
find_library(PCRE2_LIBRARY NAMES libpcre2-32.a pcre2-32 REQUIRED)
find_library(UTF8PROC_LIBRARY NAMES libutf8proc.a utf8proc REQUIRED)
target_link_libraries(taskwheel_js PRIVATE "${PCRE2_LIBRARY}" "${UTF8PROC_LIBRARY}")
