taskwheel_find_library(PCRE2_LIBRARY pcre2-32)
taskwheel_layer(lowering PRIVATE fmt::fmt-header-only "${PCRE2_LIBRARY}")
