include(duktape/duktape.cmake)
taskwheel_layer(js PUBLIC taskwheel_loop PRIVATE $<BUILD_INTERFACE:taskwheel_duktape> taskwheel_lowering fmt::fmt-header-only)

taskwheel_find_library(PCRE2_LIBRARY pcre2-32)
taskwheel_find_library(UTF8PROC_LIBRARY utf8proc)
target_link_libraries(taskwheel_js PRIVATE "${PCRE2_LIBRARY}" "${UTF8PROC_LIBRARY}")
