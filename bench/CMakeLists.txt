find_package(benchmark QUIET)
if(NOT benchmark_FOUND)
  message(WARNING "Leaving out the benchmarks, which need Google Benchmark; './dev bench' installs it")
  return()
endif()

add_library(pqc_bench_support STATIC support/clock.cpp support/policies.cpp)
target_include_directories(pqc_bench_support PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(pqc_bench_support PUBLIC pqc_support_headers benchmark::benchmark)
# The clock estimate counts instructions, so it must be optimised in every build type.
set_source_files_properties(support/clock.cpp PROPERTIES COMPILE_OPTIONS "-O2;-fno-sanitize=all")

file(GLOB kernel_sources CONFIGURE_DEPENDS kernels/*.cpp)
add_executable(pqc_bench_kernels support/kernels_main.cpp ${kernel_sources})
target_link_libraries(pqc_bench_kernels PRIVATE pqc_bench_support)

add_executable(pqc_bench_leakage leakage.cpp)
target_link_libraries(pqc_bench_leakage PRIVATE pqc_bench_support pqc_registry)

find_package(Threads REQUIRED)
add_executable(pqc_bench suite/algorithms.cpp suite/batches.cpp suite/console.cpp suite/implementation.cpp
                         suite/main.cpp suite/options.cpp suite/peer.cpp suite/race.cpp suite/unit_costs.cpp)
target_link_libraries(pqc_bench PRIVATE pqc_bench_support pqc_registry Threads::Threads ${CMAKE_DL_LIBS})
set_target_properties(pqc_bench PROPERTIES ENABLE_EXPORTS ON)  # peers may link against its randombytes

if(NOT CMAKE_CROSSCOMPILING)
  find_package(OpenSSL 3 QUIET COMPONENTS Crypto)
endif()
if(OpenSSL_FOUND)
  target_sources(pqc_bench PRIVATE suite/openssl.cpp)
  target_link_libraries(pqc_bench PRIVATE OpenSSL::Crypto)
endif()
target_compile_definitions(pqc_bench PRIVATE PQC_BENCH_OPENSSL=$<BOOL:${OpenSSL_FOUND}>)

if(TARGET pqcprovider)
  find_package(OpenSSL 3 REQUIRED)
  add_executable(pqc_bench_tls tls.cpp)
  target_link_libraries(pqc_bench_tls PRIVATE pqc_support_headers benchmark::benchmark OpenSSL::SSL)
  target_compile_definitions(pqc_bench_tls PRIVATE "PQC_PROVIDER_PATH=\"$<TARGET_FILE:pqcprovider>\"")
  add_dependencies(pqc_bench_tls pqcprovider)
endif()
if(TARGET pqc_python)
  add_library(python_baseline MODULE python_baseline.cpp)
  target_include_directories(python_baseline PRIVATE ${PROJECT_SOURCE_DIR})
  target_link_libraries(python_baseline PRIVATE pqc_catalogue pqc_warnings)
  pqc_export_only(python_baseline time_in_cpp)
endif()

list(JOIN pqc_headline_algorithms "\",\"" headline)
set_source_files_properties(suite/algorithms.cpp PROPERTIES COMPILE_DEFINITIONS "PQC_BENCH_HEADLINE=\"${headline}\"")

string(TOUPPER "${CMAKE_BUILD_TYPE}" build_type)
string(JOIN " " compiler ${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION} ${CMAKE_CXX_FLAGS}
       ${CMAKE_CXX_FLAGS_${build_type}})
string(REGEX REPLACE "^GNU" "GCC" compiler "${compiler}")
set_source_files_properties(suite/main.cpp PROPERTIES COMPILE_DEFINITIONS "PQC_BENCH_COMPILER=\"${compiler}\"")

if(PQC_BUILD_TESTS AND NOT CMAKE_CROSSCOMPILING)
  add_subdirectory(tests)
endif()
