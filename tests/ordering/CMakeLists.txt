# A worker process reports its leaks as it ends, after its case has passed.
set(properties FAIL_REGULAR_EXPRESSION "Sanitizer|runtime error:")
set(demos "${PROJECT_SOURCE_DIR}/scripts/demos")

taskwheel_add_tests(. PROPERTIES ${properties})
taskwheel_add_tests("${demos}" PROPERTIES ${properties})

file(GLOB pages CONFIGURE_DEPENDS RELATIVE "${demos}" "${demos}/*.html")
foreach(page ${pages})
  string(REPLACE ".html" ".steps" steps "${demos}/${page}")
  set(options --screenshot "${page}.png")
  if(EXISTS "${steps}")
    list(APPEND options --steps "${steps}")
  endif()
  add_test(NAME demos/${page}/picture COMMAND taskwheel run "${demos}/${page}" ${options})
endforeach()
