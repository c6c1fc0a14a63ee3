# The part of taskwheel_add_tests that runs inside CTest.
cmake_policy(VERSION 3.25)

function(taskwheel_discover_tests program directory folder prefix options properties)
  execute_process(COMMAND "${program}" test --list "${folder}" ${options} WORKING_DIRECTORY "${directory}"
                  OUTPUT_VARIABLE listing RESULT_VARIABLE status ERROR_QUIET)
  if(NOT status EQUAL 0)
    # One test, which fails and says why.
    set(listing "${folder}\n")
  endif()
  # Not as a CMake list, which a semicolon or a bracket in a name would upset.
  while(listing MATCHES "^([^\n]+)\n(.*)")
    set(path "${CMAKE_MATCH_1}")
    set(listing "${CMAKE_MATCH_2}")
    cmake_path(RELATIVE_PATH path BASE_DIRECTORY "${folder}" OUTPUT_VARIABLE name)
    add_test("${prefix}${name}" "${program}" test "${path}" ${options})
    set_tests_properties("${prefix}${name}" PROPERTIES WORKING_DIRECTORY "${directory}" ${properties})
  endwhile()
endfunction()
