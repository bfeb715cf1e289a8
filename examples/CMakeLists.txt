# Each example is a program, and a test that passes when the program succeeds.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE pqc_warnings)
  add_test(NAME example.${name} COMMAND ${name})
endforeach()
