set(include_dir ${PROJECT_SOURCE_DIR}/include)
file(GLOB top_headers CONFIGURE_DEPENDS RELATIVE ${include_dir} ${include_dir}/pqc/*.hpp)
file(GLOB public_headers CONFIGURE_DEPENDS RELATIVE ${include_dir}
     ${include_dir}/pqc/*.hpp ${include_dir}/pqc/math/*.hpp ${include_dir}/pqc/symmetric/*.hpp)

# Each header compiles alone.
option(PQC_CHECK_EVERY_HEADER "Compile every header of this target alone, not only the public ones" OFF)
if(PQC_CHECK_EVERY_HEADER)
  file(GLOB_RECURSE alone CONFIGURE_DEPENDS RELATIVE ${include_dir} ${include_dir}/pqc/*.hpp)
  set(foreign x86 armv8 cortex_m4 simd)
  if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    list(REMOVE_ITEM foreign x86)
  elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64")
    list(REMOVE_ITEM foreign armv8)
  elseif(CMAKE_SYSTEM_PROCESSOR STREQUAL "cortex-m4")
    list(REMOVE_ITEM foreign cortex_m4)
  endif()
  if(PQC_USE_XSIMD)
    list(REMOVE_ITEM foreign simd)
  endif()
  list(JOIN foreign "|" foreign)
  list(FILTER alone EXCLUDE REGEX "^pqc/arch/(${foreign})/")
elseif(CMAKE_CROSSCOMPILING)
  set(alone ${top_headers})
else()
  set(alone ${public_headers})
endif()
add_library(headers_alone OBJECT)
target_link_libraries(headers_alone PRIVATE pqc_warnings)
foreach(header IN LISTS alone)
  file(CONFIGURE OUTPUT alone/${header}.cpp CONTENT "#include <${header}>\n")
  target_sources(headers_alone PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/alone/${header}.cpp)
endforeach()

if(CMAKE_SYSTEM_NAME STREQUAL "Generic")
  return()
endif()

# Two source files that include everything link.
list(TRANSFORM public_headers REPLACE ".+" "#include <\\0>\n" OUTPUT_VARIABLE includes)
list(JOIN includes "" includes)
file(CONFIGURE OUTPUT every_header.hpp CONTENT "${includes}")
add_executable(two_sources two_sources_first.cpp two_sources_second.cpp)
target_include_directories(two_sources PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(two_sources PRIVATE pqc_warnings)
add_test(NAME headers.two_sources_link COMMAND two_sources)

if(CMAKE_CROSSCOMPILING)
  return()
endif()

find_package(Python3 REQUIRED COMPONENTS Interpreter)
foreach(check layering catalogue)
  add_test(NAME headers.${check} COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/test_${check}.py)
endforeach()

# Another project can use the library as a subdirectory, or once it is installed.
set(prefix ${CMAKE_CURRENT_BINARY_DIR}/installed)
add_test(NAME headers.install COMMAND ${CMAKE_COMMAND} --install ${PROJECT_BINARY_DIR} --prefix ${prefix})
set_tests_properties(headers.install PROPERTIES FIXTURES_SETUP installed)
set(package_option -DCMAKE_PREFIX_PATH=${prefix})
set(subdirectory_option -DPQC_CHECKOUT=${PROJECT_SOURCE_DIR})
foreach(way package subdirectory)
  add_test(NAME headers.consume_as_${way}
           COMMAND ${CMAKE_CTEST_COMMAND}
                   --build-and-test ${CMAKE_CURRENT_SOURCE_DIR}/consumer ${CMAKE_CURRENT_BINARY_DIR}/${way}
                   --build-generator ${CMAKE_GENERATOR}
                   --build-options -DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER} ${${way}_option}
                   --test-command consumer)
endforeach()
set_tests_properties(headers.consume_as_package PROPERTIES FIXTURES_REQUIRED installed)
