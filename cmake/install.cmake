# The headers, the files that find_package(pqc) and pkg-config read, and CPack's archives of them all. Nothing has to be
# built first, and the result can be moved.
include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_DATADIR}/cmake/pqc)
configure_file(cmake/pqc-config.cmake.in pqc-config.cmake @ONLY)
write_basic_package_version_file(pqc-config-version.cmake COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)

file(RELATIVE_PATH prefix_from_pkgconfig ${CMAKE_INSTALL_FULL_DATADIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
file(RELATIVE_PATH includedir_from_prefix ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
string(REGEX REPLACE "/$" "" prefix_from_pkgconfig ${prefix_from_pkgconfig})
set(xsimd_flag "")
if(PQC_USE_XSIMD)
  set(xsimd_flag " -DPQC_USE_XSIMD")
endif()
configure_file(cmake/pqc.pc.in pqc.pc @ONLY)

install(DIRECTORY include/pqc TYPE INCLUDE)
install(TARGETS ${library} EXPORT pqc-targets)
install(EXPORT pqc-targets NAMESPACE pqc:: DESTINATION ${package_dir})
install(FILES ${PROJECT_BINARY_DIR}/pqc-config.cmake ${PROJECT_BINARY_DIR}/pqc-config-version.cmake
        DESTINATION ${package_dir})
install(FILES ${PROJECT_BINARY_DIR}/pqc.pc DESTINATION ${CMAKE_INSTALL_DATADIR}/pkgconfig)
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/pqc)

if(PROJECT_IS_TOP_LEVEL)
  set(CMAKE_SKIP_INSTALL_ALL_DEPENDENCY ON)
  set(CPACK_GENERATOR TGZ ZIP)
  set(CPACK_PACKAGE_FILE_NAME pqc-${PROJECT_VERSION})
  set(CPACK_SOURCE_GENERATOR TGZ)
  set(CPACK_SOURCE_IGNORE_FILES "/\\\\.git/;/\\\\.cache/;/__pycache__/;^${PROJECT_SOURCE_DIR}/build/")
  include(CPack)
endif()
