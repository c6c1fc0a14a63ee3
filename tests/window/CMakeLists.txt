add_test(NAME window COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/window_test.sh" $<TARGET_FILE:taskwheel>)
