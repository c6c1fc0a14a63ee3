taskwheel_find_library(PCRE2_LIBRARY pcre2-32)
taskwheel_layer(lowering PRIVATE fmt::fmt "${PCRE2_LIBRARY}")
