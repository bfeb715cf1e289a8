# 64-bit Arm Linux with the cross GCC, run under QEMU. `./dev test aarch64` installs both, and the arm64 libraries.
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(CMAKE_CXX_COMPILER aarch64-linux-gnu-g++)

cmake_path(GET CMAKE_CURRENT_LIST_DIR PARENT_PATH project_root)
list(APPEND CMAKE_PREFIX_PATH ${project_root}/.cache/aarch64/usr)

set(CMAKE_CROSSCOMPILING_EMULATOR qemu-aarch64 -L /usr/aarch64-linux-gnu)
# A processor with the SHA3 instructions and the timing bit, and one with only AES and PMULL. SVE slows QEMU down.
set(PQC_QEMU_CPUS "sha3=max,sve=off,sme=off" "cortex-a72=cortex-a72")
