taskwheel_tests(js taskwheel_js)
