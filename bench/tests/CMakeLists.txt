# pqc_bench as its user meets it, with a stand-in for a peer; and the report made from its output.
find_package(Python3 3.10 COMPONENTS Interpreter)
if(Python3_FOUND)
  add_test(NAME bench.report COMMAND Python3::Interpreter -B -m unittest tools.report.test_report
           WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endif()

if(NOT pqc_groups)
  return()
endif()
list(GET pqc_groups 0 group)
list(GET pqc_group_${group} 0 algorithm)

set(peers ${CMAKE_CURRENT_BINARY_DIR}/peers)
add_library(pqc_toy_peer MODULE toy_peer.cpp)
target_link_libraries(pqc_toy_peer PRIVATE pqc_warnings pqc_bench)
set_target_properties(pqc_toy_peer PROPERTIES PREFIX "" OUTPUT_NAME ${algorithm}.reference
                                              LIBRARY_OUTPUT_DIRECTORY ${peers})
set(toy $<TARGET_FILE:pqc_toy_peer>)

function(pqc_add_bench_test name expected)
  add_test(NAME bench.${name} COMMAND pqc_bench --seconds 0.001 ${ARGN})
  set_tests_properties(bench.${name} PROPERTIES PASS_REGULAR_EXPRESSION "${expected}")
endfunction()

pqc_add_bench_test(lists_standing "${algorithm} +(selected|superseded|NIST|attacked|dropped)" --list)
pqc_add_bench_test(times_prepared_keys "(decaps|verify)-prepared/Auto +[0-9.]+ +[0-9]+" ${algorithm})
pqc_add_bench_test(averages_ratios "Portable +[0-9.]+ +[0-9.]+ +3\n" --peers ${peers} ${algorithm})
pqc_add_bench_test(takes_a_prefix "/Auto [^\n]*against toy" --peer ${algorithm}.toy=${toy},named_ ${algorithm})
pqc_add_bench_test(names_a_bad_path "cannot load peer [^\n]*absent.so" --peer ${algorithm}=absent.so)
pqc_add_bench_test(names_a_missing_symbol "does not export other_crypto_" --peer ${algorithm}=${toy},other_)
pqc_add_bench_test(needs_a_round_trip "no round trip" --peer ${algorithm}=${toy},rejecting_)
pqc_add_bench_test(refuses_a_careless_peer "does not notice a damaged" --peer ${algorithm}=${toy},accepting_)
pqc_add_bench_test(refuses_an_unknown_algorithm "no algorithm of this build matches 'rsa'" rsa)
pqc_add_bench_test(refuses_an_unknown_feature "no feature is called 'mmx'" --disable mmx)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64" AND CMAKE_SIZEOF_VOID_P EQUAL 8)
  pqc_add_bench_test(skips_a_disabled_policy "keygen/Avx2 +skipped" --disable avx2 ${algorithm})
endif()
