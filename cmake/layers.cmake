# Gives TARGET every source below the current folder, the project's include path and its warnings.
# Further arguments are patterns that narrow the sources.
function(taskwheel_sources target)
  set(patterns ${ARGN})
  if(NOT patterns)
    set(patterns *.cpp)
  endif()
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
  target_sources(${target} PRIVATE ${sources})
  target_include_directories(${target} PUBLIC "${PROJECT_SOURCE_DIR}")
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wno-missing-field-initializers
                         $<$<BOOL:${TASKWHEEL_WERROR}>:-Werror>)
endfunction()

# Makes the current folder the library taskwheel_NAME. Further arguments go to target_link_libraries.
function(taskwheel_layer name)
  add_library(taskwheel_${name} STATIC)
  taskwheel_sources(taskwheel_${name})
  target_link_libraries(taskwheel_${name} ${ARGN})
endfunction()
