# `./dev test-secrets-in-layers` runs these, in a build with PQC_CHECK_SECRETS. In any other they are only for clang-tidy.
find_package(OpenSSL 3 REQUIRED)
add_library(secret_marks SHARED EXCLUDE_FROM_ALL marks.cpp)
target_link_libraries(secret_marks PRIVATE pqc_warnings)
add_executable(secrets_in_layers EXCLUDE_FROM_ALL layers_test.cpp)
target_link_libraries(secrets_in_layers PRIVATE secret_marks pqc_support_headers pqc::c OpenSSL::SSL GTest::gtest_main)
target_compile_definitions(secrets_in_layers PRIVATE "PQC_PROVIDER_PATH=\"$<TARGET_FILE:pqcprovider>\"")
target_compile_options(secrets_in_layers PRIVATE -O0)
add_dependencies(secrets_in_layers pqcprovider pqc_python)
