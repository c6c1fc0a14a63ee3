pkg_check_modules(PCRE2 REQUIRED IMPORTED_TARGET libpcre2-16)
taskwheel_layer(lowering PRIVATE fmt::fmt PkgConfig::PCRE2)
