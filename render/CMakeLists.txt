# The module holds all the work, and the libraries that are slow to load. It sits beside the program.
find_package(PkgConfig REQUIRED)
pkg_check_modules(RENDER_LIBRARIES REQUIRED IMPORTED_TARGET sdl2 SDL2_ttf SDL2_image fontconfig libpng libunibreak)
find_library(LITEHTML_LIBRARY litehtml REQUIRED)

add_library(taskwheel_render_module MODULE module.cpp node_matching.cpp page_renderer.cpp png_file.cpp)
taskwheel_sources(taskwheel_render_module style/*.cpp resources/*.cpp layout/*.cpp paint/*.cpp window/*.cpp)
taskwheel_embed_text(taskwheel_render_module style/user_agent.css)
target_link_libraries(taskwheel_render_module PRIVATE PkgConfig::RENDER_LIBRARIES ${LITEHTML_LIBRARY})
target_link_options(taskwheel_render_module PRIVATE ${TASKWHEEL_MODULE_LINK_OPTIONS})
set_target_properties(taskwheel_render_module PROPERTIES
  OUTPUT_NAME taskwheel-render
  LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")

# The layer that the program links is only the loader.
add_library(taskwheel_render STATIC)
taskwheel_sources(taskwheel_render loader.cpp)
target_compile_definitions(taskwheel_render PRIVATE TASKWHEEL_RENDER_MODULE="$<TARGET_FILE_NAME:taskwheel_render_module>")
target_link_libraries(taskwheel_render PRIVATE taskwheel_io)
add_dependencies(taskwheel_render taskwheel_render_module)
