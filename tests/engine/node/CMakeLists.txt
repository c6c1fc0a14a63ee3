taskwheel_tests(node taskwheel_node)
target_sources(node_tests PRIVATE ../js/language/async_programs.cpp)
