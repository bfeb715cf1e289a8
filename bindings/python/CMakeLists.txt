# The Python package. pyproject.toml makes a wheel of it; any other build lays it out in python/, for PYTHONPATH.
if(NOT TARGET pqc_formats)
  message(FATAL_ERROR "Building the Python package needs libsodium's headers and library: install libsodium-dev "
                      "(Fedora: libsodium-devel and libsodium-static; Homebrew: libsodium)")
endif()

find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir OUTPUT_VARIABLE nanobind_hint
                OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
find_package(nanobind CONFIG REQUIRED HINTS ${nanobind_hint})

# Optimised for size, as nanobind would have it, a key is zeroed and copied a byte at a time.
nanobind_add_module(pqc_python NOMINSIZE NB_DOMAIN pqc NB_SUPPRESS_WARNINGS module.cpp)
target_link_libraries(pqc_python PRIVATE pqc_catalogue pqc_formats)
target_compile_definitions(pqc_python PRIVATE "PQC_VERSION_TEXT=\"${PROJECT_VERSION}\"")
set(package ${PROJECT_BINARY_DIR}/python/pqc)
set_target_properties(pqc_python PROPERTIES OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY ${package})
pqc_export_only(pqc_python PyInit__core)

if(SKBUILD)
  if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    target_link_options(pqc_python PRIVATE -static-libstdc++ -static-libgcc)
  endif()
  install(TARGETS pqc_python LIBRARY DESTINATION pqc COMPONENT python)
else()
  file(GLOB files CONFIGURE_DEPENDS pqc/*.py pqc/*.pyi pqc/py.typed)
  foreach(file IN LISTS files)
    cmake_path(GET file FILENAME name)
    configure_file(${file} ${package}/${name} COPYONLY)
  endforeach()
endif()
