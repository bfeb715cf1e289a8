# The algorithms of include/pqc/algorithms.inc by scheme, and the subset that this build uses.
set(PQC_ALGORITHMS "*" CACHE STRING
    "The algorithms to compile, test and benchmark: names or patterns with *, or 'sample' for a few of each kind")

set(pqc_list ${PROJECT_SOURCE_DIR}/include/pqc/algorithms.inc)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${pqc_list})
foreach(scheme hqc snova perk)
  string(TOUPPER "^PQC_LIST_${scheme}" start)
  file(STRINGS ${pqc_list} pqc_${scheme}_algorithms REGEX ${start})
  list(TRANSFORM pqc_${scheme}_algorithms REPLACE "^[^\"]*\"([^\"]*)\".*" "\\1")
endforeach()
file(STRINGS ${pqc_list} pqc_all_hybrids REGEX "^PQC_HYBRID")
list(TRANSFORM pqc_all_hybrids REPLACE "^[^\"]*\"([^\"]*)\".*" "\\1")

# For slow targets: every revision, rank, key format, key expansion and tree depth at least once.
set(pqc_sample_algorithms
    x25519-hqc-1-v5.1 hqc-1-v5.1 hqc-3-oqs hqc-r4-128
    snova-i-k snova-v-s-aes snova-r1-24-5-16-4-ssk snova-r1-25-8-16-3-ssk snova-r1-28-17-16-2-esk
    perk-128-fast-3 perk-128-short-5)

# The sets that have peers in the docs, and HQC v5.1.
set(pqc_headline_algorithms
    hqc-1-v5.1 hqc-3-v5.1 hqc-5-v5.1 hqc-1-oqs hqc-3-oqs hqc-5-oqs snova-i-k snova-i-s-aes snova-iii-b snova-v-k
    snova-r1-24-5-16-4-ssk snova-r1-25-8-16-3-ssk snova-r1-28-17-16-2-ssk snova-r1-60-10-16-4-esk
    perk-128-fast-3 perk-128-short-3 perk-256-fast-3)

# HQC v5.1 with its hybrids, and SNOVA Round 3.
set(pqc_current_algorithms *-v5.1 snova-i* snova-v*)

# Sets `out` to those of the remaining arguments that PQC_ALGORITHMS selects. A hybrid brings its key exchange.
function(pqc_select_algorithms out)
  string(REGEX REPLACE "[ ,]+" ";" patterns "${PQC_ALGORITHMS};${pqc_inside_hybrids}")
  list(TRANSFORM patterns REPLACE "^sample$" "${pqc_sample_algorithms}")
  list(TRANSFORM patterns REPLACE "^headline$" "${pqc_headline_algorithms}")
  list(TRANSFORM patterns REPLACE "^current$" "${pqc_current_algorithms}")
  string(REPLACE "." "\\." patterns "${patterns}")
  string(REPLACE "*" ".*" patterns "${patterns}")
  string(REPLACE "?" "." patterns "${patterns}")
  string(REPLACE "[!" "[^" patterns "${patterns}")
  string(REPLACE ";" "|" patterns "${patterns}")
  list(FILTER ARGN INCLUDE REGEX "^(${patterns})$")
  set(${out} ${ARGN} PARENT_SCOPE)
endfunction()

set(pqc_inside_hybrids "")
pqc_select_algorithms(pqc_hybrids ${pqc_all_hybrids})
list(TRANSFORM pqc_hybrids REPLACE "^x25519-" "" OUTPUT_VARIABLE pqc_inside_hybrids)

pqc_select_algorithms(pqc_algorithms ${pqc_hqc_algorithms} ${pqc_snova_algorithms} ${pqc_perk_algorithms})
if(NOT pqc_algorithms)
  message(FATAL_ERROR "PQC_ALGORITHMS='${PQC_ALGORITHMS}' matches no algorithm; ${pqc_list} lists them")
endif()

# Sets `out` to the C++ names of the remaining arguments.
function(pqc_aliases out)
  string(REGEX REPLACE "[-.]" "_" aliases "${ARGN}")
  set(${out} ${aliases} PARENT_SCOPE)
endfunction()

# Neighbours in the list share most of their code, so they are compiled together: pqc_groups names the groups, such as
# snova_2, and pqc_group_snova_2 lists its algorithms.
macro(pqc_add_groups scheme size)
  pqc_select_algorithms(waiting ${pqc_${scheme}_algorithms})
  set(number 0)
  while(waiting)
    math(EXPR number "${number} + 1")
    list(SUBLIST waiting 0 ${size} pqc_group_${scheme}_${number})
    list(REMOVE_ITEM waiting ${pqc_group_${scheme}_${number}})
    list(APPEND pqc_groups ${scheme}_${number})
  endwhile()
endmacro()

set(pqc_groups "")
pqc_add_groups(hqc 9)
pqc_add_groups(snova 6)
pqc_add_groups(perk 4)
