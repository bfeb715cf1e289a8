# libpqc: pqc::c is shared and pqc::c_static is static. Each holds all of its code, and asks no C++ of its users.
add_library(pqc_c_objects OBJECT algorithms.cpp operations.cpp pieces.cpp)
target_include_directories(pqc_c_objects PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(pqc_c_objects PRIVATE pqc_warnings)
target_compile_definitions(pqc_c_objects PRIVATE PQC_C_BUILDING "PQC_VERSION_TEXT=\"${PROJECT_VERSION}\"")
set_target_properties(pqc_c_objects PROPERTIES POSITION_INDEPENDENT_CODE ON)

set(objects $<TARGET_OBJECTS:pqc_c_objects> $<TARGET_OBJECTS:pqc_catalogue> $<TARGET_OBJECTS:pqc_compiled>)
add_library(pqc_c SHARED ${objects})
add_library(pqc_c_static STATIC ${objects})
foreach(name c c_static)
  add_library(pqc::${name} ALIAS pqc_${name})
  add_dependencies(pqc_${name} pqc_compiled)
  target_include_directories(pqc_${name} INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                                   $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  set_target_properties(pqc_${name} PROPERTIES OUTPUT_NAME pqc EXPORT_NAME ${name} LINKER_LANGUAGE CXX
                        LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
endforeach()
# Releases only add functions, so the soname does not follow the version.
set_target_properties(pqc_c PROPERTIES SOVERSION 0 VERSION ${PROJECT_VERSION})
pqc_export_only(pqc_c "pqc_*")

# What a C compiler does not link by itself.
set(needed ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
list(FILTER needed INCLUDE REGEX "^((std)?c\\+\\+|m)$")
list(REMOVE_DUPLICATES needed)
list(TRANSFORM needed PREPEND -l OUTPUT_VARIABLE private_flags)
if(pqc_built_hybrids)
  target_link_libraries(pqc_c PRIVATE ${PQC_SODIUM_LIBRARY})
  list(PREPEND needed ${PQC_SODIUM_LIBRARY})
  set(private_packages libsodium)
endif()
target_link_libraries(pqc_c_static PRIVATE ${needed})

if(PQC_INSTALL)
  list(JOIN private_flags " " private_flags)
  file(RELATIVE_PATH prefix_from_library_pkgconfig ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
  string(REGEX REPLACE "/$" "" prefix_from_library_pkgconfig ${prefix_from_library_pkgconfig})
  configure_file(libpqc.pc.in libpqc.pc @ONLY)
  install(TARGETS pqc_c pqc_c_static EXPORT pqc-targets)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/libpqc.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endif()
