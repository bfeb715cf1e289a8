if(NOT Python3_FOUND)
  return()
endif()
foreach(way find_package pkg_config subdirectory fetch_content include_path cpack_archive)
  add_test(NAME packaging.${way}
           COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/test_ways_in.py WaysIn.test_${way})
  set_tests_properties(packaging.${way} PROPERTIES ENVIRONMENT "CXX=${CMAKE_CXX_COMPILER};CMAKE=${CMAKE_COMMAND}")
endforeach()
