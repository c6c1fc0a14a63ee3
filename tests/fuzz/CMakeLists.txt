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
