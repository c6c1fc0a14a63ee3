taskwheel_layer(web PUBLIC taskwheel_js taskwheel_io PRIVATE fmt::fmt-header-only)
