taskwheel_tests(web taskwheel_web)
target_sources(web_tests PRIVATE ../js/test_realm.cpp)
