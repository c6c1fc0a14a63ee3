find_package(Boost 1.81 REQUIRED)
taskwheel_layer(loop PUBLIC Threads::Threads PRIVATE Boost::headers)
