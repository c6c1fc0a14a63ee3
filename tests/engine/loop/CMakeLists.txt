taskwheel_tests(loop taskwheel_loop)
