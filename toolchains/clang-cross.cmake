# What the targets that Clang cross-compiles for have in common. ./dev sets $PQC_CLANG and installs their libraries.
if(NOT CMAKE_CXX_COMPILER)
  find_program(CMAKE_CXX_COMPILER NAMES $ENV{PQC_CLANG} clang++-19 clang++ REQUIRED)
endif()
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  set(CMAKE_EXE_LINKER_FLAGS_INIT "-static -fuse-ld=lld")
else()
  set(CMAKE_EXE_LINKER_FLAGS_INIT "-static -pthread")
endif()
