if(NOT TASKWHEEL_FUZZ)
  return()
endif()

# Makes NAME.cpp the libFuzzer program NAME_fuzzer. Further arguments are what it links.
function(taskwheel_fuzzer name)
  add_executable(${name}_fuzzer)
  taskwheel_sources(${name}_fuzzer ${name}.cpp)
  target_link_libraries(${name}_fuzzer PRIVATE ${ARGN})
  target_link_options(${name}_fuzzer PRIVATE -fsanitize=fuzzer)
endfunction()

taskwheel_fuzzer(lowering taskwheel_lowering)
taskwheel_fuzzer(regexp taskwheel_js)
taskwheel_fuzzer(steps taskwheel_html fmt::fmt-header-only)
target_sources(steps_fuzzer PRIVATE ../../cli/steps.cpp)

taskwheel_fuzzer(schedule taskwheel_io fmt::fmt-header-only)
target_sources(schedule_fuzzer PRIVATE ../../cli/schedule.cpp)

foreach(name page selectors)
  taskwheel_fuzzer(${name} taskwheel_html)
  target_sources(${name}_fuzzer PRIVATE ../properties/test_page.cpp)
  target_compile_definitions(${name}_fuzzer PRIVATE TASKWHEEL_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
endforeach()

find_library(LITEHTML_LIBRARY litehtml REQUIRED)
taskwheel_fuzzer(style_sheet "${LITEHTML_LIBRARY}")
taskwheel_sources(style_sheet_fuzzer ../../render/style/*.cpp)
target_include_directories(style_sheet_fuzzer PRIVATE "${PROJECT_BINARY_DIR}/render")
