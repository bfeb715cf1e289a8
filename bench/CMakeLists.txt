find_package(benchmark REQUIRED)

add_library(pqc_bench_support STATIC support/clock.cpp support/policies.cpp)
target_include_directories(pqc_bench_support PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(pqc_bench_support PUBLIC pqc_support_headers benchmark::benchmark)
# The clock estimate counts instructions, so it must be optimised in every build type.
set_source_files_properties(support/clock.cpp PROPERTIES COMPILE_OPTIONS "-O2;-fno-sanitize=all")

file(GLOB kernel_sources CONFIGURE_DEPENDS kernels/*.cpp)
add_executable(pqc_bench_kernels support/kernels_main.cpp ${kernel_sources})
target_link_libraries(pqc_bench_kernels PRIVATE pqc_bench_support)
