taskwheel_layer(trace PUBLIC taskwheel_js fmt::fmt-header-only PRIVATE taskwheel_io)
