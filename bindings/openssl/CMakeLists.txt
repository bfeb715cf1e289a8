# pqcprovider: the module that OpenSSL 3 loads. It offers what PQC_ALGORITHMS leaves of key_types.hpp.
find_package(OpenSSL 3 QUIET COMPONENTS Crypto)
if(NOT OpenSSL_FOUND)
  message(FATAL_ERROR "The provider needs the headers of OpenSSL 3: install libssl-dev (Homebrew: openssl@3), "
                      "or set OPENSSL_ROOT_DIR")
endif()

set(offered ${pqc_algorithms})
list(FILTER offered INCLUDE REGEX "^(hqc-[135]-.*|snova-[iv]+-[kbs])$")
if(NOT offered)
  message(STATUS "The provider will offer nothing: PQC_ALGORITHMS='${PQC_ALGORITHMS}' has none of its algorithms")
endif()
pqc_aliases(aliases ${offered})
list(JOIN aliases "," aliases)

add_library(pqcprovider MODULE decoders.cpp encoders.cpp encoding.cpp identifiers.cpp kem.cpp key.cpp
                               key_management.cpp other_half.cpp provider.cpp signature.cpp tls.cpp)
target_link_libraries(pqcprovider PRIVATE pqc::compiled pqc_warnings OpenSSL::Crypto)
set_source_files_properties(provider.cpp PROPERTIES COMPILE_DEFINITIONS
                            "PQC_PROVIDER_ALGORITHMS=${aliases};PQC_VERSION_TEXT=\"${PROJECT_VERSION}\"")
set_target_properties(pqcprovider PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/ossl-modules)
if(APPLE)
  set_target_properties(pqcprovider PROPERTIES SUFFIX .dylib)
endif()
pqc_export_only(pqcprovider OSSL_provider_init)

if(PQC_INSTALL)
  set(PQC_INSTALL_MODULESDIR ${CMAKE_INSTALL_LIBDIR}/ossl-modules CACHE STRING "Where the provider is installed")
  install(TARGETS pqcprovider LIBRARY DESTINATION ${PQC_INSTALL_MODULESDIR} COMPONENT provider)
endif()
