# Static, like every library that a run always needs: each shared one slows the start.
set(Boost_USE_STATIC_LIBS ON)
find_package(boost_url 1.81 CONFIG REQUIRED)
taskwheel_layer(io PRIVATE taskwheel_js Boost::url)
