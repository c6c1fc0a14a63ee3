# With the system's Duktape too, as a program that already embeds it.
taskwheel_tests(embed taskwheel::taskwheel duktape)
