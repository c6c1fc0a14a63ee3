find_library(RAPIDCHECK_LIBRARY rapidcheck REQUIRED)
taskwheel_tests(properties taskwheel_html "${RAPIDCHECK_LIBRARY}" fmt::fmt-header-only)
set_tests_properties(properties PROPERTIES ENVIRONMENT "RC_PARAMS=seed=1")
