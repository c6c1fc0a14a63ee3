include(duktape/duktape.cmake)
taskwheel_layer(js PUBLIC taskwheel_loop PRIVATE taskwheel_duktape taskwheel_lowering fmt::fmt)
