# What `cmake --install` lays out, and the .deb that `cpack` makes of it. Every path in the result is relative.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(cmake_dir "${CMAKE_INSTALL_LIBDIR}/cmake/taskwheel")

install(TARGETS taskwheel_embed taskwheel_web taskwheel_io taskwheel_js taskwheel_lowering taskwheel_loop
        EXPORT taskwheel-library ARCHIVE DESTINATION "${CMAKE_INSTALL_LIBDIR}/taskwheel" FILE_SET HEADERS)
install(EXPORT taskwheel-library NAMESPACE taskwheel:: DESTINATION "${cmake_dir}")

find_package(boost_headers CONFIG REQUIRED)
configure_file(taskwheel-config.cmake.in taskwheel-config.cmake @ONLY)
write_basic_package_version_file(taskwheel-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/taskwheel-config.cmake"
              "${CMAKE_CURRENT_BINARY_DIR}/taskwheel-config-version.cmake"
              ../cmake/add_tests.cmake ../cmake/discover_tests.cmake
        DESTINATION "${cmake_dir}")

install(FILES ../README.md ../CHANGELOG.md TYPE DOC)
install(DIRECTORY ../docs TYPE DOC)

file(READ ../LICENSE licence)
configure_file(copyright.in copyright @ONLY)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ../LICENSE)
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/copyright" TYPE DOC)
# The notices of what is compiled in, as the Debian packages that it came from give them.
foreach(package duktape-dev libcli11-dev libdtl-dev libfmt-dev libgumbo-dev libjs-text-encoding liblitehtml-dev
                libpcre2-dev libutf8proc-dev)
  install(FILES /usr/share/doc/${package}/copyright DESTINATION "${CMAKE_INSTALL_DOCDIR}/third-party"
          RENAME ${package} OPTIONAL)
endforeach()

if(NOT TASKWHEEL_PROGRAM)
  return()
endif()

# The program looks for its modules beside itself, so it lives with them, and bin/ has a link.
set(program_dir "${CMAKE_INSTALL_LIBDIR}/taskwheel")
set_target_properties(taskwheel PROPERTIES EXPORT_NAME program)
install(TARGETS taskwheel EXPORT taskwheel-program DESTINATION "${program_dir}")
install(EXPORT taskwheel-program NAMESPACE taskwheel:: DESTINATION "${cmake_dir}")
install(TARGETS taskwheel_http_module taskwheel_render_module DESTINATION "${program_dir}")

# The same holds for any prefix, so the one known now serves.
file(RELATIVE_PATH link "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_LIBDIR}/taskwheel/taskwheel")
file(CREATE_LINK "${link}" "${CMAKE_CURRENT_BINARY_DIR}/taskwheel" SYMBOLIC)
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/taskwheel" TYPE BIN)

install(DIRECTORY ../scripts/demos DESTINATION "${CMAKE_INSTALL_DATADIR}/taskwheel")

add_custom_command(OUTPUT taskwheel.1.gz
  COMMAND "${CMAKE_COMMAND}" "-Dprogram=$<TARGET_FILE:taskwheel>" "-Dversion=${PROJECT_VERSION}"
          -P "${CMAKE_CURRENT_SOURCE_DIR}/man_page.cmake"
  DEPENDS taskwheel man_page.cmake taskwheel.1.in)
add_custom_target(taskwheel_man_page ALL DEPENDS taskwheel.1.gz)
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/taskwheel.1.gz" DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB)
  set(CPACK_SOURCE_GENERATOR "")
  set(CPACK_PACKAGE_CONTACT "The taskwheel authors")
  set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "the browser's event loop, without a browser")
  set(CPACK_PACKAGE_DESCRIPTION "\
taskwheel runs a page or a script in the order that a browser or Node would,
and shows why. It also runs tests with real input and a virtual clock, and has
a C++ library that gives a program promises, timers and modern JavaScript.")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
      OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION devel)
  # Shared libraries are found from the binaries, the modules included. Layout also needs a font, and ICU is loaded
  # by its name.
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  file(STRINGS "${ICU_INCLUDE_DIR}/unicode/uvernum.h" icu_version REGEX "^#define U_ICU_VERSION_MAJOR_NUM ")
  string(REGEX MATCH "[0-9]+" icu_version "${icu_version}")
  set(CPACK_DEBIAN_PACKAGE_DEPENDS "fonts-dejavu-core, libicu${icu_version}")
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "ca-certificates, fonts-wqy-microhei")
  # Only for building against the library.
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libboost-json1.81-dev, libfmt-dev, libpcre2-dev, libutf8proc-dev")
  include(CPack)
endif()
