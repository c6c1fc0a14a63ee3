# Turns the Encoding Standard's indexes and labels, which Debian's libjs-text-encoding ships as JSON inside two scripts,
# into rows for tables.cpp.

find_path(TEXT_ENCODING_DIR encoding-indexes.js REQUIRED
          PATHS /usr/share/javascript/text-encoding /usr/local/share/javascript/text-encoding)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS
             "${TEXT_ENCODING_DIR}/encoding-indexes.js" "${TEXT_ENCODING_DIR}/encoding.js")

# Writes NAME.inc, with ROW for each match of PATTERN in SCRIPT. Fewer matches than EXPECTED stop the build.
function(write_encoding_rows name script expected pattern row)
  file(READ "${TEXT_ENCODING_DIR}/${script}" text)
  # Brackets have a meaning in CMake's lists, and a list of pairs is wanted flat.
  string(REGEX REPLACE "[][ \r\n]" "" text "${text}")
  string(REPLACE "null" "0" text "${text}")
  string(REGEX MATCHALL "${pattern}" rows "${text}")
  list(LENGTH rows count)
  if(count LESS expected)
    message(FATAL_ERROR "${TEXT_ENCODING_DIR}/${script} has ${count} ${name}, and should have ${expected}")
  endif()
  list(TRANSFORM rows REPLACE "${pattern}" "${row}")
  list(JOIN rows ",\n" rows)
  # A list of strings becomes one string of words.
  string(REPLACE "\",\"" " " rows "${rows}")
  file(CONFIGURE OUTPUT "${name}.inc" CONTENT "@rows@\n" @ONLY)
endfunction()

write_encoding_rows(indexes encoding-indexes.js 33 "\"([a-z0-9-]+)\":([0-9,]*[0-9])" "{\"\\1\", {\\2}}")
write_encoding_rows(labels encoding.js 40 "\"labels\":([^{}]+),\"name\":(\"[^\"]+\")" "{\\2, \\1}")
