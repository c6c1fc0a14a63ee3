cmake_minimum_required(VERSION 3.25)
project(taskwheel VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "Runs a page or a script in the order that a browser or Node would, and shows why")

option(TASKWHEEL_PROGRAM "Build the taskwheel program, and not only the library" ${PROJECT_IS_TOP_LEVEL})
option(TASKWHEEL_INSTALL "Add the rules for installing and packaging" ${PROJECT_IS_TOP_LEVEL})
option(TASKWHEEL_TESTS "Build the tests" OFF)
option(TASKWHEEL_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(TASKWHEEL_SANITIZE_THREADS "Build with ThreadSanitizer" OFF)
option(TASKWHEEL_FUZZ "Build the fuzz targets too, which needs Clang" OFF)
option(TASKWHEEL_WERROR "Treat compiler warnings as errors" OFF)

include(cmake/toolchain.cmake)
include(cmake/layers.cmake)
include(cmake/add_tests.cmake)

# Bottom to top: each layer links only layers above it in this list.
set(layers engine/loop engine/lowering engine/js engine/io engine/web embed)
if(TASKWHEEL_PROGRAM)
  list(APPEND layers engine/trace engine/node html render cli bench)
endif()
foreach(layer ${layers})
  if(EXISTS "${PROJECT_SOURCE_DIR}/${layer}/CMakeLists.txt")
    add_subdirectory(${layer})
  endif()
endforeach()

if(TASKWHEEL_INSTALL)
  add_subdirectory(packaging)
endif()

if(TASKWHEEL_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
