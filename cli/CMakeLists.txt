if(NOT PQC_BUILD_COMMAND)
  return()
endif()

find_package(CLI11 QUIET)
if(NOT CLI11_FOUND OR NOT TARGET pqc_formats)
  string(CONCAT advice "The pqc command needs CLI11, libsodium and the C library's iconv: install libcli11-dev and "
                       "libsodium-dev (Homebrew: cli11 and libsodium) or run './dev build release pqc'")
  message(WARNING "${advice}")
  add_custom_target(pqc COMMAND ${CMAKE_COMMAND} -E echo "${advice}" COMMAND ${CMAKE_COMMAND} -E false VERBATIM)
  return()
endif()

find_package(Threads REQUIRED)
add_executable(pqc algorithms.cpp draft.cpp exchange.cpp file_change.cpp input.cpp inspect.cpp keys.cpp locks.cpp
                   main.cpp output.cpp passphrase.cpp place.cpp process.cpp signing.cpp tables.cpp
                   values.cpp write_behind.cpp)
target_link_libraries(pqc PRIVATE pqc_catalogue pqc_formats CLI11::CLI11 Threads::Threads)
set_target_properties(pqc PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
# Optimising the argument parser would take longer than all the rest.
set_source_files_properties(main.cpp PROPERTIES COMPILE_OPTIONS -O0
                            COMPILE_DEFINITIONS "PQC_COMMAND_VERSION=\"${PROJECT_VERSION}\"")
install(TARGETS pqc COMPONENT command EXCLUDE_FROM_ALL)
