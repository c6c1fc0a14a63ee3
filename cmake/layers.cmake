# Gives TARGET every source below the current folder, the project's include path and its warnings.
# Further arguments are patterns that narrow the sources.
function(taskwheel_sources target)
  set(patterns ${ARGN})
  if(NOT patterns)
    set(patterns *.cpp)
  endif()
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
  target_sources(${target} PRIVATE ${sources})
  # In a unity build each folder is one translation unit, so file-local names must differ within a folder.
  # GCC then takes sources for headers, which is why its subobject-linkage warning is off.
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
  foreach(source ${sources})
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME group)
    set_source_files_properties("${source}" PROPERTIES UNITY_GROUP ${group})
  endforeach()
  target_include_directories(${target} PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>")
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wno-missing-field-initializers
                         $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>
                         $<$<BOOL:${TASKWHEEL_WERROR}>:-Werror>)
endfunction()

# Makes the current folder the library taskwheel_NAME. Further arguments go to target_link_libraries.
function(taskwheel_layer name)
  add_library(taskwheel_${name} STATIC)
  taskwheel_sources(taskwheel_${name})
  target_link_libraries(taskwheel_${name} ${ARGN})
endfunction()

# Sets VARIABLE to the system's library NAME. The program links it statically, since each shared library lengthens
# start-up. Other projects get the shared one, which may go into a shared library of theirs.
function(taskwheel_find_library variable name)
  set(archive "")
  if(PROJECT_IS_TOP_LEVEL)
    set(archive lib${name}.a)
  endif()
  find_library(TASKWHEEL_${variable} NAMES ${archive} ${name} REQUIRED)
  set(${variable} "$<BUILD_INTERFACE:${TASKWHEEL_${variable}}>$<INSTALL_INTERFACE:${name}>" PARENT_SCOPE)
endfunction()

# Lets TARGET's sources take each further argument, a text file, as a string literal: #include "NAME.inc".
function(taskwheel_embed_text target)
  foreach(file ${ARGN})
    cmake_path(GET file FILENAME name)
    file(READ "${file}" text)
    file(CONFIGURE OUTPUT "${name}.inc" CONTENT "R\"embedded(@text@)embedded\"\n" @ONLY)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${file}")
  endforeach()
  target_include_directories(${target} PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
endfunction()
