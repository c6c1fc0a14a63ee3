taskwheel_tests(embed taskwheel::taskwheel)
