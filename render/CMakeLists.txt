add_library(taskwheel_render STATIC)
taskwheel_sources(taskwheel_render loader.cpp)
target_compile_definitions(taskwheel_render PRIVATE TASKWHEEL_RENDER_MODULE="libtaskwheel-render.so")
target_link_libraries(taskwheel_render PRIVATE ${CMAKE_DL_LIBS})
