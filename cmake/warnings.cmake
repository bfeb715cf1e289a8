# pqc_warnings: the library, with the warnings that the project's own targets must be clean under.
option(PQC_WARNINGS_AS_ERRORS "Fail the project's own targets on a warning" ${builds_programs})

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

add_library(pqc_warnings INTERFACE)
target_link_libraries(pqc_warnings INTERFACE pqc::pqc)
if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang" AND NOT MSVC)
  target_compile_options(pqc_warnings INTERFACE
    -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wvla -Wcast-align $<$<BOOL:${PQC_WARNINGS_AS_ERRORS}>:-Werror>
    $<$<CXX_COMPILER_ID:GNU>:-Wcast-align=strict>)
endif()
