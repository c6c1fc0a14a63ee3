find_library(PCRE2_LIBRARY NAMES libpcre2-32.a pcre2-32 REQUIRED)
taskwheel_layer(lowering PRIVATE fmt::fmt "${PCRE2_LIBRARY}")
