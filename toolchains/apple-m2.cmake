# macOS executables for an Apple M2, made on any system by the Clang inside PyPI's ziglang. `./dev build apple-m2`
# installs it into .cache/venv.
set(CMAKE_SYSTEM_NAME Darwin)
set(CMAKE_SYSTEM_PROCESSOR arm64)
set(CMAKE_CXX_COMPILER ${CMAKE_CURRENT_LIST_DIR}/apple-c++)
set(CMAKE_CXX_FLAGS_INIT "-mcpu=apple_m2")
