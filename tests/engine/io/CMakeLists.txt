taskwheel_tests(io taskwheel_io)
