# Each example is a program, and a test that passes when the program succeeds.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE pqc_warnings)
  add_test(NAME example.${name} COMMAND ${name})
endforeach()

# The cross toolchains name no C compiler.
if(NOT CMAKE_CROSSCOMPILING)
  enable_language(C)
  add_executable(from_c c/main.c c/exports.cpp)
  target_link_libraries(from_c PRIVATE pqc_warnings)
  set_source_files_properties(c/main.c PROPERTIES COMPILE_OPTIONS -Wno-vla)
  add_test(NAME example.from_c COMMAND from_c)
endif()
