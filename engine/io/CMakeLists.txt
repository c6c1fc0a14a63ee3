taskwheel_layer(io PRIVATE taskwheel_js ${CMAKE_DL_LIBS})

include(encodings/tables.cmake)
# Only ICU's headers are needed here. The first international domain name loads the library.
find_path(ICU_INCLUDE_DIR unicode/uidna.h REQUIRED)
target_include_directories(taskwheel_io PRIVATE "${CMAKE_CURRENT_BINARY_DIR}" "${ICU_INCLUDE_DIR}")

# HTTP and TLS are in a module beside the program, which the first request to another host loads.
get_target_property(sources taskwheel_io SOURCES)
list(FILTER sources EXCLUDE REGEX "/engine/io/http/")
set_target_properties(taskwheel_io PROPERTIES SOURCES "${sources}")
set(module taskwheel-http)
target_compile_definitions(taskwheel_io PRIVATE
  TASKWHEEL_HTTP_MODULE="${CMAKE_SHARED_MODULE_PREFIX}${module}${CMAKE_SHARED_MODULE_SUFFIX}")

# The library's scripts reach no other host.
if(NOT TASKWHEEL_PROGRAM)
  return()
endif()

find_package(OpenSSL REQUIRED)
add_library(taskwheel_http_module MODULE)
taskwheel_sources(taskwheel_http_module http/*.cpp ascii.cpp)
target_link_libraries(taskwheel_http_module PRIVATE OpenSSL::SSL Threads::Threads)
target_link_options(taskwheel_http_module PRIVATE ${TASKWHEEL_MODULE_LINK_OPTIONS})
set_target_properties(taskwheel_http_module PROPERTIES
  OUTPUT_NAME ${module}
  LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")

# The module works on the program's io_context, so both must share Asio's record of the threads that run it.
target_link_options(taskwheel_io INTERFACE
  "$<BUILD_INTERFACE:LINKER:--export-dynamic-symbol=_Z*5boost4asio6detail*call_stack*>")
add_dependencies(taskwheel_io taskwheel_http_module)
