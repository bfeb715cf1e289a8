# Every algorithm by scheme, with neighbours that share the most code side by side, and the subset that this build uses.
set(PQC_ALGORITHMS "*" CACHE STRING
    "The algorithms to test and benchmark: names or patterns with *, or 'sample' for a few of each kind")

set(pqc_hqc_algorithms
    hqc-1-v5.1 hqc-3-v5.1 hqc-5-v5.1 hqc-1-oqs hqc-3-oqs hqc-5-oqs hqc-r4-128 hqc-r4-192 hqc-r4-256)

foreach(level i iii v)
  foreach(shape k b s)
    list(APPEND pqc_snova_algorithms snova-${level}-${shape} snova-${level}-${shape}-aes)
  endforeach()
endforeach()
foreach(shape 24-5-16-4 37-8-16-4 60-10-16-4 25-8-16-3 49-11-16-3 66-15-16-3 28-17-16-2 43-25-16-2 61-33-16-2)
  list(APPEND pqc_snova_algorithms snova-r1-${shape}-ssk snova-r1-${shape}-esk)
endforeach()

foreach(level 128 192 256)
  foreach(shape fast-3 fast-5 short-3 short-5)
    list(APPEND pqc_perk_algorithms perk-${level}-${shape})
  endforeach()
endforeach()

# For slow targets: every revision, rank, key format, key expansion and tree depth at least once.
set(pqc_sample_algorithms
    hqc-1-v5.1 hqc-3-oqs hqc-r4-128
    snova-i-k snova-v-s-aes snova-r1-24-5-16-4-ssk snova-r1-25-8-16-3-ssk snova-r1-28-17-16-2-esk
    perk-128-fast-3 perk-128-short-5)

# Sets `out` to those of the remaining arguments that PQC_ALGORITHMS selects.
function(pqc_select_algorithms out)
  string(REGEX REPLACE "[ ,]+" ";" patterns "${PQC_ALGORITHMS}")
  list(TRANSFORM patterns REPLACE "^sample$" "${pqc_sample_algorithms}")
  string(REPLACE "." "\\." patterns "${patterns}")
  string(REPLACE "*" ".*" patterns "${patterns}")
  string(REPLACE ";" "|" patterns "${patterns}")
  list(FILTER ARGN INCLUDE REGEX "^(${patterns})$")
  set(${out} ${ARGN} PARENT_SCOPE)
endfunction()

pqc_select_algorithms(pqc_algorithms ${pqc_hqc_algorithms} ${pqc_snova_algorithms} ${pqc_perk_algorithms})
if(NOT pqc_algorithms)
  message(FATAL_ERROR "PQC_ALGORITHMS='${PQC_ALGORITHMS}' matches no algorithm; cmake/algorithms.cmake lists them")
endif()
