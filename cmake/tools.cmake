# Programs that a script compiles, or that are needed only now and then. None is part of the default build; having a
# target puts them in the compilation database, where clang-tidy and editors find them.
if(CMAKE_SYSTEM_NAME STREQUAL "Generic")
  file(GLOB study_sources CONFIGURE_DEPENDS bench/*_study/*.cpp)
  add_library(study_guests OBJECT EXCLUDE_FROM_ALL ${study_sources})
  target_link_libraries(study_guests PRIVATE pqc::pqc)
  return()
endif()

add_executable(sign_update EXCLUDE_FROM_ALL firmware/example/sign_update.cpp)
target_link_libraries(sign_update PRIVATE pqc_warnings)

file(GLOB plugin_sources CONFIGURE_DEPENDS tools/armmeter/plugin/*.cpp)
add_library(armmeter_plugin OBJECT EXCLUDE_FROM_ALL ${plugin_sources})

add_library(armmeter_guests OBJECT EXCLUDE_FROM_ALL tools/armmeter/selftest/main.cpp tools/modelled/guest.cpp)
target_link_libraries(armmeter_guests PRIVATE pqc::pqc)
target_include_directories(armmeter_guests PRIVATE tools/armmeter/guest)
target_compile_definitions(armmeter_guests PRIVATE CASE=inlined ALGORITHM=hqc_1_v5_1 POLICY=Portable RUNS=1)

add_library(trace_guest OBJECT EXCLUDE_FROM_ALL tests/constant_time/replay.cpp)
target_link_libraries(trace_guest PRIVATE pqc_support_headers)
target_compile_definitions(trace_guest PRIVATE PQC_CHECK_SECRETS ALGORITHM=hqc_1_v5_1 POLICY=Portable)
