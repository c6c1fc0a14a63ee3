find_package(doctest REQUIRED)

add_library(test_main OBJECT main.cpp)
target_link_libraries(test_main PUBLIC doctest::doctest)
target_compile_definitions(test_main PUBLIC DOCTEST_CONFIG_SUPER_FAST_ASSERTS)

# What ThreadSanitizer runs: workers, and posting across threads.
set(suites_with_threads loop web embed)
add_custom_target(thread_tests)

# Makes the current folder the doctest program NAME_tests. Further arguments are what it links.
# With BY_FILE, each file is a test of its own for CTest, so that a slow suite runs in parallel.
function(taskwheel_tests name)
  cmake_parse_arguments(PARSE_ARGV 1 suite BY_FILE "" "")
  add_executable(${name}_tests)
  taskwheel_sources(${name}_tests)
  target_link_libraries(${name}_tests PRIVATE test_main ${suite_UNPARSED_ARGUMENTS})
  target_compile_definitions(${name}_tests PRIVATE TASKWHEEL_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  # Optimising test bodies only slows the build.
  target_compile_options(${name}_tests PRIVATE -O0)
  if(suite_BY_FILE)
    file(GLOB files CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *_test.cpp)
    foreach(file ${files})
      string(REPLACE _test.cpp "" topic ${file})
      add_test(NAME ${name}/${topic} COMMAND ${name}_tests --source-file=*/${file})
    endforeach()
  else()
    add_test(NAME ${name} COMMAND ${name}_tests)
  endif()
  if(name IN_LIST suites_with_threads)
    add_dependencies(thread_tests ${name}_tests)
    set_tests_properties(${name} PROPERTIES LABELS threads)
  endif()
endfunction()

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt engine/*/CMakeLists.txt)
foreach(suite ${suites})
  cmake_path(GET suite PARENT_PATH folder)
  add_subdirectory("${folder}")
endforeach()
