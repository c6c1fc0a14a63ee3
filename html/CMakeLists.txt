find_library(GUMBO_LIBRARY libgumbo.a REQUIRED)
# Some odd markup fails gumbo's assertions. In this copy they call parser/tree_steps.cpp, and do not end the process.
set(gumbo "${CMAKE_CURRENT_BINARY_DIR}/libtaskwheel_gumbo.a")
add_custom_command(OUTPUT "${gumbo}" DEPENDS "${GUMBO_LIBRARY}"
  COMMAND "${CMAKE_OBJCOPY}" --redefine-sym __assert_fail=taskwheel_gumbo_failed "${GUMBO_LIBRARY}" "${gumbo}")
taskwheel_layer(html PUBLIC taskwheel_web PRIVATE "${gumbo}" fmt::fmt-header-only)
target_sources(taskwheel_html PRIVATE "${gumbo}")
