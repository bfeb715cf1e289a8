option(PQC_TEST_FRAMEWORKS "Build the tests that need GoogleTest or Catch2" ON)
option(PQC_ALL_RECORDS "Run all 100 records of each known-answer file, not only the first" ON)
set(PQC_TEST_FOLDERS "" CACHE STRING "The folders of tests/ to build; empty for the quick ones, or all")
set(PQC_COMPACT_ALGORITHMS "" CACHE STRING "Those of PQC_ALGORITHMS whose known answers also run under Compact")

# With any such algorithm, the suites over policies gain Compact. On a board they are too slow for that, except with all.
if(PQC_COMPACT_ALGORITHMS STREQUAL "*" OR (PQC_COMPACT_ALGORITHMS AND NOT CMAKE_CROSSCOMPILING))
  add_compile_definitions(PQC_TEST_COMPACT)
endif()

if(NOT CMAKE_CROSSCOMPILING)
  find_package(Python3 COMPONENTS Interpreter)
endif()

find_program(PQC_QEMU_X86 qemu-x86_64)
if(PQC_QEMU_X86 AND CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64" AND NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize|-march")
  set(pqc_older_processors Nehalem Haswell)
endif()

add_library(pqc_support STATIC EXCLUDE_FROM_ALL support/nist_drbg.cpp support/response_file.cpp support/sha256.cpp)
target_link_libraries(pqc_support PUBLIC pqc_support_headers)

if(PQC_QUICK_BUILD)
  add_compile_options(-O0)
endif()

if(PQC_TEST_FRAMEWORKS)
  include(${PROJECT_SOURCE_DIR}/cmake/test_frameworks.cmake)
endif()

# Each *_test.cpp is a program of its own, so `./dev build release kernels_keccak_test` builds no more than that.
function(pqc_add_test_programs folder framework)
  if(NOT PQC_TEST_FRAMEWORKS)
    return()
  endif()
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*_test.cpp)
  foreach(source IN LISTS sources)
    cmake_path(GET source STEM name)
    add_executable(${folder}_${name} ${source})
    target_link_libraries(${folder}_${name} PRIVATE pqc_support ${ARGN})
    if(name STREQUAL "stack_test")
      if(PQC_QUICK_BUILD)
        target_compile_options(${folder}_${name} PRIVATE -O2)  # it tests what the optimiser leaves behind
      endif()
    elseif(PQC_QUICK_BUILD)
      pqc_precompile(${folder}_${name} ${framework})
    elseif(folder MATCHES "^(properties|interface)$")
      target_compile_options(${folder}_${name} PRIVATE -O0)  # they only call pqc::compiled
    endif()
    cmake_language(CALL pqc_use_${framework} ${folder}_${name} ${folder})
  endforeach()
endfunction()

if(CMAKE_SYSTEM_NAME STREQUAL "Generic")
  include(board/programs.cmake)
endif()

string(REGEX REPLACE "[ ,]+" ";" folders "${PQC_TEST_FOLDERS}")
set(quick_folders docs known_answers kernels schemes properties interface headers nist command packaging fuzz
                  c python provider)
if(NOT folders)
  set(folders ${quick_folders})
elseif(folders STREQUAL "all")
  set(folders ${quick_folders} threads slow)
endif()
list(REMOVE_ITEM folders boot constant_time platforms targets)  # ./dev has a command for each of these
foreach(layer c:pqc_c python:pqc_python provider:pqcprovider)
  string(REGEX MATCH "(.*):(.*)" layer ${layer})
  if(NOT TARGET ${CMAKE_MATCH_2})
    list(REMOVE_ITEM folders ${CMAKE_MATCH_1})
  endif()
endforeach()
if(TARGET pqc_c AND TARGET pqc_python AND TARGET pqcprovider AND PQC_TEST_FRAMEWORKS AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
  add_subdirectory(constant_time/layers)
endif()
foreach(folder IN LISTS folders)
  if(folder MATCHES "^(kernels|schemes|interface)$" AND CMAKE_SYSTEM_NAME STREQUAL "Generic")
    pqc_add_board_programs(${folder})
    if(NOT folder STREQUAL "interface")  # its tests need Catch2 and an operating system
      pqc_add_board_suites(${folder})
    endif()
  elseif(folder STREQUAL "kernels")
    pqc_add_test_programs(${folder} googletest pqc::compiled)
  elseif(folder STREQUAL "schemes")
    pqc_add_test_programs(${folder} googletest pqc_registry)
  elseif(folder MATCHES "^(properties|interface|slow)$")
    pqc_add_test_programs(${folder} catch pqc_registry)
  elseif(NOT CMAKE_CROSSCOMPILING OR folder MATCHES "^(known_answers|headers|packaging)$")
    add_subdirectory(${folder})
  endif()
endforeach()

if(TARGET kernels_armv8_cores_test AND PQC_QEMU_CPUS AND CMAKE_SYSTEM_PROCESSOR STREQUAL "aarch64")
  # Each is a name, QEMU's model, and its SHA3 instructions.
  foreach(core IN ITEMS "neoverse-v1 max,midr=0x411fd401 one-unit" "neoverse-v2 max,midr=0x410fd4f1 one-unit"
                        "apple-m1 max,midr=0x611f0231 fast" "unknown max fast" "neoverse-n1 neoverse-n1 none")
    separate_arguments(core)
    list(POP_FRONT core name model sha3)
    add_test(NAME ${name}.kernels.armv8_cores COMMAND kernels_armv8_cores_test)
    set_tests_properties(${name}.kernels.armv8_cores PROPERTIES LABELS kernels
                         ENVIRONMENT "QEMU_CPU=${model};PQC_EXPECTED_SHA3=${sha3}")
  endforeach()
endif()
