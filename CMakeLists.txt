cmake_minimum_required(VERSION 3.25)
project(taskwheel VERSION 0.1.0 LANGUAGES C CXX)

option(TASKWHEEL_TESTS "Build the tests" OFF)
option(TASKWHEEL_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(TASKWHEEL_FUZZ "Build the fuzz targets too, which needs Clang" OFF)
option(TASKWHEEL_WERROR "Treat compiler warnings as errors" OFF)

include(cmake/toolchain.cmake)
include(cmake/layers.cmake)
include(cmake/add_tests.cmake)

# Bottom to top: each layer links only layers above it in this list.
foreach(layer engine/loop engine/lowering engine/js engine/io engine/trace engine/web engine/node html render cli)
  if(EXISTS "${PROJECT_SOURCE_DIR}/${layer}/CMakeLists.txt")
    add_subdirectory(${layer})
  endif()
endforeach()

if(TASKWHEEL_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
