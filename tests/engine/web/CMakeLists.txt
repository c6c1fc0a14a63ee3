taskwheel_tests(web taskwheel_web)
target_sources(web_tests PRIVATE ../js/test_realm.cpp)

find_package(OpenSSL REQUIRED)
target_link_libraries(web_tests PRIVATE OpenSSL::SSL)
# The HTTP module is looked for beside the program.
set_target_properties(web_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
