find_package(boost_json 1.81 CONFIG REQUIRED)
taskwheel_layer(embed PUBLIC Boost::json Threads::Threads PRIVATE taskwheel_web)
add_library(taskwheel::taskwheel ALIAS taskwheel_embed)
set_target_properties(taskwheel_embed PROPERTIES EXPORT_NAME taskwheel)
target_compile_features(taskwheel_embed PUBLIC cxx_std_20)

file(GLOB headers CONFIGURE_DEPENDS include/taskwheel/*.h)
target_sources(taskwheel_embed PUBLIC FILE_SET HEADERS BASE_DIRS include FILES ${headers})
# Programs see only the headers in include/.
set_target_properties(taskwheel_embed PROPERTIES
  INTERFACE_INCLUDE_DIRECTORIES "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>")
