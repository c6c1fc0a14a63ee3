# Builds Duktape from the amalgamation that Debian's duktape-dev ships, with config.h and the edits in
# patches/. Its private headers become duk_internal.h, which engine/js may include.

find_path(DUKTAPE_SOURCE_DIR duktape.c PATHS /usr/share/duktape /usr/local/share/duktape REQUIRED)
file(READ "${DUKTAPE_SOURCE_DIR}/duktape.c" duktape_source)

# Replaces the one occurrence of OLD. A patch that no longer fits stops the build.
function(duktape_replace old new)
  string(FIND "${duktape_source}" "${old}" first)
  string(FIND "${duktape_source}" "${old}" last REVERSE)
  if(first EQUAL -1 OR NOT first EQUAL last)
    message(FATAL_ERROR "This text must occur exactly once in Duktape 2.7:\n${old}")
  endif()
  string(REPLACE "${old}" "${new}" duktape_source "${duktape_source}")
  set(duktape_source "${duktape_source}" PARENT_SCOPE)
endfunction()

function(duktape_insert_before anchor text)
  duktape_replace("${anchor}" "${text}\n${anchor}")
  set(duktape_source "${duktape_source}" PARENT_SCOPE)
endfunction()

function(duktape_insert_after anchor text)
  duktape_replace("${anchor}" "${anchor}\n${text}")
  set(duktape_source "${duktape_source}" PARENT_SCOPE)
endfunction()

# The amalgamation's headers end and its sources begin at this line.
set(duktape_seam "#line 1 \"duk_debug_macros.c\"")

# Adds declarations to the end of duk_internal.h.
function(duktape_declare text)
  duktape_insert_before("${duktape_seam}" "${text}")
  set(duktape_source "${duktape_source}" PARENT_SCOPE)
endfunction()

file(GLOB patches CONFIGURE_DEPENDS "${CMAKE_CURRENT_LIST_DIR}/patches/*.cmake")
foreach(patch ${patches})
  include("${patch}")
endforeach()

set(duktape_dir "${CMAKE_CURRENT_BINARY_DIR}/duktape")

# Leaves an unchanged file alone, so that configuring again rebuilds nothing.
function(duktape_write name text)
  file(WRITE "${duktape_dir}/${name}.new" "${text}")
  file(COPY_FILE "${duktape_dir}/${name}.new" "${duktape_dir}/${name}" ONLY_IF_DIFFERENT)
endfunction()

# Without its #line marks, a diagnostic names a line of the generated file, which can be opened.
string(FIND "${duktape_source}" "${duktape_seam}" seam)
string(REPLACE "#line " "//    " duktape_source "${duktape_source}")
string(SUBSTRING "${duktape_source}" 0 ${seam} headers)
string(SUBSTRING "${duktape_source}" ${seam} -1 sources)
duktape_write(duk_internal.h "#pragma once\n${headers}")
duktape_write(duktape.cpp "#include \"duk_internal.h\"\n${sources}")

file(READ "${DUKTAPE_SOURCE_DIR}/duktape.h" text)
string(REPLACE "#define DUK_SINGLE_FILE" "" text "${text}")
# With C's names, a program that has a Duktape of its own would call ours.
string(REPLACE "extern \"C\" {" "extern \"C++\" {" text "${text}")
duktape_write(duktape.h "${text}")

file(READ "${DUKTAPE_SOURCE_DIR}/duk_config.h" text)
string(REPLACE "/* __OVERRIDE_DEFINES__ */" "#include \"engine/js/duktape/config.h\"" text "${text}")
string(REPLACE "visibility(\"default\")" "visibility(\"hidden\")" text "${text}")
duktape_write(duk_config.h "${text}")

add_library(taskwheel_duktape OBJECT "${duktape_dir}/duktape.cpp")
target_include_directories(taskwheel_duktape SYSTEM PUBLIC "${duktape_dir}")
target_include_directories(taskwheel_duktape PRIVATE "${PROJECT_SOURCE_DIR}")
target_compile_options(taskwheel_duktape PRIVATE -w $<$<CONFIG:Quick>:-O1 -g0>)
# Duktape is many tiny functions. Inlining them gains as much as profile-guided optimisation, without a second build.
set(inlining --param=inline-unit-growth=200 --param=max-inline-insns-auto=100 --param=large-function-growth=400)
target_compile_options(taskwheel_duktape PRIVATE "$<$<CONFIG:Release>:-O3;$<$<CXX_COMPILER_ID:GNU>:${inlining}>>")
