find_package(PkgConfig REQUIRED)
pkg_check_modules(GUMBO REQUIRED IMPORTED_TARGET gumbo)

taskwheel_tests(render taskwheel_render PkgConfig::GUMBO)
# The loader looks for the module beside the program.
set_target_properties(render_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
