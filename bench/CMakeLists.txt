add_executable(library_bench EXCLUDE_FROM_ALL)
taskwheel_sources(library_bench library_bench.cpp)
target_link_libraries(library_bench PRIVATE taskwheel_embed taskwheel_loop fmt::fmt-header-only)
