# Compiler settings that every target shares.

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Release, Debug or Quick" FORCE)
  endif()
  # Vectorised, the copy of a value that was just written field by field stalls the processor.
  set(CMAKE_CXX_FLAGS_RELEASE "-O2 -fno-tree-slp-vectorize -DNDEBUG")
  # Quick keeps assertions and compiles fastest: for day-to-day work and the sanitizers.
  set(CMAKE_CXX_FLAGS_QUICK "-O0 -g1")

  option(CMAKE_UNITY_BUILD "Compile each folder as one unit: faster from scratch, slower after a small edit" ON)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

  find_program(CCACHE ccache)
  if(CCACHE)
    set(CMAKE_CXX_COMPILER_LAUNCHER "${CCACHE}")
  endif()
else()
  # Not in the cache, which belongs to the project that includes this one.
  set(CMAKE_UNITY_BUILD ON)
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)

add_compile_options("-ffile-prefix-map=${PROJECT_SOURCE_DIR}/=")

if(TASKWHEEL_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=address,undefined)
endif()

if(TASKWHEEL_SANITIZE_THREADS)
  # GCC warns that it cannot follow the fences in Asio, which also has atomics and mutexes that it can.
  add_compile_options(-fsanitize=thread $<$<CXX_COMPILER_ID:GNU>:-Wno-tsan>)
  add_link_options(-fsanitize=thread)
endif()

# A module needs no symbol from the program, except for the fuzzer's and Clang's sanitizers'.
if(TASKWHEEL_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
else()
  set(TASKWHEEL_MODULE_LINK_OPTIONS LINKER:--no-undefined)
endif()

find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
