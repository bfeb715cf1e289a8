# A C project of its own, on an installed libpqc.
cmake_minimum_required(VERSION 3.22)
project(exchange LANGUAGES C)

set(PQC_TARGET pqc::c CACHE STRING "pqc::c, or pqc::c_static")
find_package(pqc 0.3 REQUIRED)
add_executable(exchange exchange.c)
target_link_libraries(exchange PRIVATE ${PQC_TARGET})
