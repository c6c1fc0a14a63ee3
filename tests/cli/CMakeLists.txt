taskwheel_tests(cli)
add_dependencies(cli_tests taskwheel)
target_compile_definitions(cli_tests PRIVATE TASKWHEEL_PROGRAM="$<TARGET_FILE:taskwheel>")
