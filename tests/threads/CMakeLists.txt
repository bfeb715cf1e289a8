# ThreadSanitizer must see all the code, so this compiles its own algorithms.
find_package(Threads REQUIRED)
add_executable(threads threads.cpp)
target_link_libraries(threads PRIVATE pqc_support_headers Threads::Threads)
target_compile_options(threads PRIVATE -fsanitize=thread -O0)
target_link_options(threads PRIVATE -fsanitize=thread)

add_test(NAME threads.first_use_and_shared_keys COMMAND threads)
add_test(NAME threads.a_shared_workspace_is_caught COMMAND threads --share-workspace)
set_tests_properties(threads.a_shared_workspace_is_caught PROPERTIES
                     ENVIRONMENT TSAN_OPTIONS=halt_on_error=1 PASS_REGULAR_EXPRESSION "data race")
