# pqc_registry: the object library behind tests/support/registry.hpp. Each algorithm is compiled once, several to a
# source file, so that the kernels that they share are compiled few times.
include(${CMAKE_CURRENT_LIST_DIR}/algorithms.cmake)

set(registry_dir ${PROJECT_BINARY_DIR}/registry)

# Writes the source of registry(), joining the tables of the given groups.
function(pqc_write_registry_index source)
  set(declarations "")
  set(tables "")
  foreach(group IN LISTS ARGN)
    list(LENGTH pqc_group_${group} count)
    string(APPEND declarations "extern const Table<${count}> ${group};\n")
    list(APPEND tables ${group})
  endforeach()
  list(JOIN tables ", " tables)
  configure_file(${PROJECT_SOURCE_DIR}/tests/support/registry_index.cpp.in ${source} @ONLY)
endfunction()

# Sets `out` to a line of C++ for each alias, which starts with `keywords` and names its pqc::any_algorithm.
function(pqc_for_each_alias out keywords)
  set(lines "")
  foreach(alias IN LISTS ARGN)
    string(APPEND lines "${keywords} const pqc::AnyAlgorithm& pqc::any_algorithm<pqc::${alias}>();\n")
  endforeach()
  set(${out} "${lines}" PARENT_SCOPE)
endfunction()

# Adds the scheme's source files to pqc_groups; pqc_group_<name> lists the algorithms of each.
macro(pqc_add_groups scheme per_file)
  set(scheme ${scheme})
  pqc_select_algorithms(waiting ${pqc_${scheme}_algorithms})
  set(number 0)
  while(waiting)
    math(EXPR number "${number} + 1")
    set(group ${scheme}_${number})
    list(SUBLIST waiting 0 ${per_file} pqc_group_${group})
    list(REMOVE_ITEM waiting ${pqc_group_${group}})
    list(APPEND pqc_groups ${group})

    list(LENGTH pqc_group_${group} count)
    string(REGEX REPLACE "[-.]" "_" aliases "${pqc_group_${group}}")
    pqc_for_each_alias(instantiations "template" ${aliases})
    list(JOIN aliases ", " aliases)
    configure_file(${PROJECT_SOURCE_DIR}/tests/support/registry_group.cpp.in ${registry_dir}/${group}.cpp @ONLY)
  endwhile()
endmacro()

set(pqc_groups "")
pqc_add_groups(hqc 9)
pqc_add_groups(snova 6)
pqc_add_groups(perk 6)

# The headers of tests/support, as "support/...".
add_library(pqc_support_headers INTERFACE)
target_include_directories(pqc_support_headers INTERFACE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(pqc_support_headers INTERFACE pqc_warnings)

# An object library with the given groups, and a registry() that lists them.
function(pqc_add_registry target)
  pqc_write_registry_index(${registry_dir}/${target}.cpp ${ARGN})
  list(TRANSFORM ARGN REPLACE ".+" "${registry_dir}/\\0.cpp" OUTPUT_VARIABLE sources)
  add_library(${target} OBJECT EXCLUDE_FROM_ALL ${sources} ${registry_dir}/${target}.cpp)
  target_link_libraries(${target} PUBLIC pqc_support_headers)
endfunction()

# No microcontroller holds them all: there, tests/known_answers makes a registry of each group.
if(NOT CMAKE_SYSTEM_NAME STREQUAL "Generic")
  pqc_add_registry(pqc_registry ${pqc_groups})

  string(REGEX REPLACE "[-.]" "_" aliases "${pqc_algorithms}")
  pqc_for_each_alias(extern_declarations "extern template" ${aliases})
  list(JOIN aliases ", " aliases)
  configure_file(${PROJECT_SOURCE_DIR}/tests/support/built_catalogue.hpp.in ${registry_dir}/built_catalogue.hpp @ONLY)
  target_include_directories(pqc_registry INTERFACE ${registry_dir})
endif()
