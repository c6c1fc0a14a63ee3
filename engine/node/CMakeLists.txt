taskwheel_layer(node PUBLIC taskwheel_web PRIVATE fmt::fmt-header-only)
file(GLOB library CONFIGURE_DEPENDS lib/*.js)
taskwheel_embed_text(taskwheel_node ${library})
