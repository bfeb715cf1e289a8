add_library(pqc_support STATIC support/nist_drbg.cpp support/response_file.cpp support/sha256.cpp)
target_link_libraries(pqc_support PUBLIC pqc_support_headers)

include(${PROJECT_SOURCE_DIR}/cmake/test_frameworks.cmake)

# Each *_test.cpp is a program of its own, so `cmake --build build/release -t kernels_keccak_test` builds no more.
function(pqc_add_test_folder folder framework)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*_test.cpp)
  foreach(source IN LISTS sources)
    cmake_path(GET source STEM name)
    add_executable(${folder}_${name} ${source})
    target_link_libraries(${folder}_${name} PRIVATE pqc_support ${ARGN})
    cmake_language(CALL pqc_use_${framework} ${folder}_${name} ${folder})
  endforeach()
endfunction()

pqc_add_test_folder(kernels googletest)
pqc_add_test_folder(schemes googletest pqc_registry)
pqc_add_test_folder(properties catch pqc_registry)
pqc_add_test_folder(interface catch pqc_registry)
add_subdirectory(known_answers)
