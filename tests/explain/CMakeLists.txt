add_test(NAME explain/stepper COMMAND node "${CMAKE_CURRENT_SOURCE_DIR}/stepper_test.mjs" $<TARGET_FILE:taskwheel>)
add_test(NAME explain/same_output COMMAND node "${CMAKE_CURRENT_SOURCE_DIR}/same_output_test.mjs" $<TARGET_FILE:taskwheel>
         "${PROJECT_SOURCE_DIR}/tests/ordering" "${PROJECT_SOURCE_DIR}/scripts/demos")
