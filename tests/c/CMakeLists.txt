enable_language(C)
find_package(Threads REQUIRED)
foreach(library c c_static)
  add_executable(${library}_test library_test.c)
  target_link_libraries(${library}_test PRIVATE pqc::${library} Threads::Threads)
  target_compile_options(${library}_test PRIVATE $<TARGET_PROPERTY:pqc_warnings,INTERFACE_COMPILE_OPTIONS>)
  set_target_properties(${library}_test PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
  if(CMAKE_CXX_FLAGS MATCHES "-fsanitize")
    set_target_properties(${library}_test PROPERTIES LINKER_LANGUAGE CXX)  # which brings the sanitizers' runtime
  endif()
  add_test(NAME c.pqc_${library} COMMAND ${library}_test)
endforeach()

# An uninstrumented program cannot load an instrumented library.
if(NOT Python3_FOUND OR CMAKE_CXX_FLAGS MATCHES "-fsanitize")
  return()
endif()
include(../known_answers/for_scripts.cmake)
set(environment ${known_answer_environment} PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/known_answers
                PQC_LIBRARY=$<TARGET_FILE:pqc_c> PQC_BUILD=${PROJECT_BINARY_DIR} CC=${CMAKE_C_COMPILER} CMAKE=${CMAKE_COMMAND})
set(topics known_answers)
if(PQC_INSTALL AND CMAKE_SYSTEM_NAME STREQUAL "Linux" AND "x25519-hqc-1-v5.1" IN_LIST pqc_built_hybrids)
  list(APPEND topics installed)
endif()
foreach(topic IN LISTS topics)
  add_test(NAME c.${topic} COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/test_c_${topic}.py)
  set_tests_properties(c.${topic} PROPERTIES ENVIRONMENT "${environment}")
endforeach()

add_library(c_example OBJECT EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/examples/libpqc/exchange.c)  # for clang-tidy
target_link_libraries(c_example PRIVATE pqc::c)
