# taskwheel_add_tests(FOLDER [PREFIX text] [OPTIONS option...] [PROPERTIES name value...])
#
# Makes each case under FOLDER a CTest test, named PREFIX and then its path within FOLDER. By default PREFIX is the
# folder's name and a slash. OPTIONS go to `taskwheel test`, which runs in the current source folder.
# CTest asks for the cases each time that it runs, so a new one needs no configuring.
function(taskwheel_add_tests folder)
  cmake_parse_arguments(PARSE_ARGV 1 given "" PREFIX "OPTIONS;PROPERTIES")
  if(given_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "taskwheel_add_tests: unknown arguments: ${given_UNPARSED_ARGUMENTS}")
  endif()
  if(NOT TARGET taskwheel::program)
    message(FATAL_ERROR "taskwheel_add_tests needs the taskwheel program: install it, or set TASKWHEEL_PROGRAM=ON")
  endif()
  get_filename_component(folder "${folder}" ABSOLUTE)
  if(NOT DEFINED given_PREFIX)
    cmake_path(GET folder FILENAME name)
    set(given_PREFIX "${name}/")
  endif()

  string(MD5 id "${folder};${ARGN}")
  set(script "${CMAKE_CURRENT_BINARY_DIR}/taskwheel-tests-${id}")
  file(GENERATE OUTPUT "${script}-$<CONFIG>.cmake" CONTENT "
include([==[${CMAKE_CURRENT_FUNCTION_LIST_DIR}/discover_tests.cmake]==])
taskwheel_discover_tests([==[$<TARGET_FILE:taskwheel::program>]==] [==[${CMAKE_CURRENT_SOURCE_DIR}]==]
  [==[${folder}]==] [==[${given_PREFIX}]==] [==[${given_OPTIONS}]==] [==[${given_PROPERTIES}]==])
")
  get_property(is_multi_config GLOBAL PROPERTY GENERATOR_IS_MULTI_CONFIG)
  set(configuration "${CMAKE_BUILD_TYPE}")
  if(is_multi_config)
    set(configuration "\${CTEST_CONFIGURATION_TYPE}")
  endif()
  file(WRITE "${script}.cmake" "include(\"${script}-${configuration}.cmake\")\n")
  set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES "${script}.cmake")
endfunction()
