find_package(CLI11 REQUIRED)
find_path(DTL_INCLUDE_DIR dtl/dtl.hpp REQUIRED)
add_executable(taskwheel)
add_executable(taskwheel::program ALIAS taskwheel)
taskwheel_sources(taskwheel)
taskwheel_embed_text(taskwheel test/resources/report.js test/resources/testdriver.js test/resources/testharness.js)
taskwheel_embed_text(taskwheel explain/stepper/stepper.html explain/stepper/stepper.css explain/stepper/stepper.js)
taskwheel_embed_text(taskwheel open/panel.css)
target_include_directories(taskwheel SYSTEM PRIVATE "${DTL_INCLUDE_DIR}")
target_link_libraries(taskwheel PRIVATE taskwheel_html taskwheel_node taskwheel_render taskwheel_trace CLI11::CLI11 fmt::fmt-header-only)
# Static, since each shared library lengthens start-up.
set(Boost_USE_STATIC_LIBS ON)
find_package(boost_json 1.81 CONFIG REQUIRED)
target_link_libraries(taskwheel PRIVATE Boost::json)
target_compile_definitions(taskwheel PRIVATE TASKWHEEL_VERSION="${PROJECT_VERSION}")
set_target_properties(taskwheel PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")

if(NOT TASKWHEEL_SANITIZE AND NOT TASKWHEEL_SANITIZE_THREADS)
  # Scripts allocate many small blocks, and run up to twice as fast on mimalloc. No symbol is taken from it by name.
  find_library(MIMALLOC_LIBRARY mimalloc REQUIRED)
  target_link_libraries(taskwheel PRIVATE -Wl,--push-state,--no-as-needed "${MIMALLOC_LIBRARY}" -Wl,--pop-state)
  # Loading libstdc++ is a fifth of a small run. The modules load their own; libgcc, which unwinds, stays shared.
  target_link_options(taskwheel PRIVATE -static-libstdc++)
endif()
