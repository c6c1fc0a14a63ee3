taskwheel_layer(trace PUBLIC taskwheel_js fmt::fmt PRIVATE taskwheel_io)
