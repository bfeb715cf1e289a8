# The taint check runs where valgrind does: natively on x86-64 Linux, without sanitizers.
find_program(PQC_VALGRIND valgrind)
if(NOT PQC_VALGRIND OR CMAKE_CROSSCOMPILING OR NOT CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64"
   OR CMAKE_CXX_FLAGS MATCHES "-fsanitize")
  message(STATUS "Skipping the taint check: it needs valgrind and a plain native x86-64 build")
  return()
endif()

add_executable(taint taint.cpp)
target_link_libraries(taint PRIVATE pqc_support_headers)
target_compile_definitions(taint PRIVATE PQC_CHECK_SECRETS)
target_compile_options(taint PRIVATE -gdwarf-4 -g1)

# Simd is left to traces.py: valgrind reports its secret shift counts, on which no branch or address depends.
foreach(choice Portable Avx2 leak)
  add_test(NAME constant_time.${choice} COMMAND ${PQC_VALGRIND} -q --error-exitcode=3 $<TARGET_FILE:taint> ${choice})
  set_tests_properties(constant_time.${choice} PROPERTIES LABELS constant_time SKIP_RETURN_CODE 77)
endforeach()
set_tests_properties(constant_time.leak PROPERTIES PASS_REGULAR_EXPRESSION "Conditional jump or move depends")
