cmake_minimum_required(VERSION 3.22)
project(pqc VERSION 0.1.0 DESCRIPTION "HQC, SNOVA and PERK in C++20 headers" LANGUAGES CXX)

option(PQC_USE_XSIMD "Offer the Simd policy, which needs xsimd" OFF)
option(PQC_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(PQC_BUILD_EXAMPLES "Build the examples" ${PROJECT_IS_TOP_LEVEL})
option(PQC_BUILD_BENCHMARKS "Build the benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(PQC_INSTALL "Install the headers and the CMake package" ${PROJECT_IS_TOP_LEVEL})

include(GNUInstallDirs)

add_library(pqc INTERFACE)
add_library(pqc::pqc ALIAS pqc)
target_compile_features(pqc INTERFACE cxx_std_20)
target_include_directories(pqc INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                         $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
if(PQC_USE_XSIMD)
  find_package(xsimd REQUIRED)
  # Only its headers: Debian 12's xsimd target links a library, xtl, that does not exist.
  get_target_property(xsimd_headers xsimd INTERFACE_INCLUDE_DIRECTORIES)
  target_include_directories(pqc SYSTEM INTERFACE "$<BUILD_INTERFACE:${xsimd_headers}>")
  target_compile_definitions(pqc INTERFACE PQC_USE_XSIMD)
endif()

if(PQC_INSTALL)
  include(cmake/install.cmake)
endif()

if(NOT (PQC_BUILD_TESTS OR PQC_BUILD_EXAMPLES OR PQC_BUILD_BENCHMARKS))
  return()
endif()

option(PQC_LIBFUZZER "Instrument everything for libFuzzer, which needs Clang" OFF)
if(PQC_LIBFUZZER)
  # Edges alone: following comparisons costs much, and no fuzzer will invert a hash.
  add_compile_options(-fsanitize=fuzzer-no-link -fno-sanitize-coverage=trace-cmp,stack-depth)
endif()

include(cmake/warnings.cmake)
include(cmake/registry.cmake)
enable_testing()

if(CMAKE_SYSTEM_NAME STREQUAL "Generic")
  include(cmake/boards.cmake)
  add_subdirectory(firmware)
else()
  if(PQC_BUILD_EXAMPLES)
    add_subdirectory(examples)
  endif()
  if(PQC_BUILD_BENCHMARKS)
    add_subdirectory(bench)
  endif()
endif()
include(cmake/tools.cmake)
if(PQC_BUILD_TESTS)
  add_subdirectory(tests)
endif()
