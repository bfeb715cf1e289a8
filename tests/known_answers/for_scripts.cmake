# What the scripts of tests/c and tests/python need for the known answers: a module, and `known_answer_environment`.
if(NOT TARGET known_answers_for_scripts)
  add_library(known_answers_for_scripts MODULE ${CMAKE_CURRENT_LIST_DIR}/for_scripts.cpp)
  target_link_libraries(known_answers_for_scripts PRIVATE pqc_support)
  set_target_properties(pqc_support PROPERTIES POSITION_INDEPENDENT_CODE ON)
endif()

set(built ${pqc_built_hybrids} ${pqc_algorithms})
set(whole ${built})
if(NOT PQC_ALL_RECORDS)
  set(whole "")
elseif(PQC_QUICK_BUILD)
  pqc_select_algorithms(whole ${pqc_sample_algorithms})
endif()
list(JOIN built "," built)
list(JOIN whole "," whole)
set(known_answer_environment PQC_KNOWN_ANSWERS=$<TARGET_FILE:known_answers_for_scripts> PQC_BUILT=${built}
                             PQC_WHOLE_FILES=${whole})
