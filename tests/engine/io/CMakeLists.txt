taskwheel_tests(io taskwheel_io)
# The program has this only in its HTTP module.
target_sources(io_tests PRIVATE "${PROJECT_SOURCE_DIR}/engine/io/http/response_parser.cpp")
