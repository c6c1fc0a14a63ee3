find_library(GUMBO_LIBRARY libgumbo.a REQUIRED)
taskwheel_layer(html PUBLIC taskwheel_web PRIVATE "${GUMBO_LIBRARY}" fmt::fmt)
