taskwheel_layer(web PUBLIC taskwheel_js PRIVATE fmt::fmt)
