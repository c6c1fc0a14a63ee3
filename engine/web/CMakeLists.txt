taskwheel_layer(web PUBLIC taskwheel_js taskwheel_io PRIVATE fmt::fmt-header-only)
taskwheel_embed_text(taskwheel_web "${CMAKE_CURRENT_SOURCE_DIR}/missing_apis.txt")
