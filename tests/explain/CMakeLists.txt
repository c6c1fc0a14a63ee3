add_test(NAME explain/stepper COMMAND node "${CMAKE_CURRENT_SOURCE_DIR}/stepper_test.mjs" $<TARGET_FILE:taskwheel>)

# The areas in which tracing has hooks, or which taking pictures could disturb.
foreach(area async input modules network node node10 rendering scheduler timers workers)
  add_test(NAME explain/same_output/${area} COMMAND node "${CMAKE_CURRENT_SOURCE_DIR}/same_output_test.mjs"
           $<TARGET_FILE:taskwheel> "${PROJECT_SOURCE_DIR}/tests/ordering/${area}")
endforeach()
