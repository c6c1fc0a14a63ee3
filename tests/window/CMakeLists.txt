foreach(name window inspector)
  add_test(NAME ${name} COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/${name}_test.sh" $<TARGET_FILE:taskwheel>)
endforeach()
