# The headers, and the package that find_package(pqc) reads.
include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_DATADIR}/cmake/pqc)
configure_file(cmake/pqc-config.cmake.in pqc-config.cmake @ONLY)
write_basic_package_version_file(pqc-config-version.cmake COMPATIBILITY SameMajorVersion ARCH_INDEPENDENT)

install(DIRECTORY include/pqc TYPE INCLUDE)
install(TARGETS pqc EXPORT pqc-targets)
install(EXPORT pqc-targets NAMESPACE pqc:: DESTINATION ${package_dir})
install(FILES ${PROJECT_BINARY_DIR}/pqc-config.cmake ${PROJECT_BINARY_DIR}/pqc-config-version.cmake
        DESTINATION ${package_dir})
