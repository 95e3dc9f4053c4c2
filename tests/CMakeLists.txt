set(CAIRN_GOOGLETEST_SOURCE "" CACHE PATH "GoogleTest's source, to build in place of an installed copy")
set(CAIRN_TEST_FOLDERS "*" CACHE STRING "The folders of tests to build, as a list of patterns")

if(CAIRN_GOOGLETEST_SOURCE)
  add_subdirectory(${CAIRN_GOOGLETEST_SOURCE} googletest EXCLUDE_FROM_ALL SYSTEM)
else()
  find_package(GTest REQUIRED)
endif()
include(GoogleTest)

# One program for each folder of tests.
function(cairn_add_tests folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_executable(${folder}_tests ${sources})
  cairn_configure(${folder}_tests)
  target_include_directories(${folder}_tests PRIVATE ${PROJECT_SOURCE_DIR}/src ${CMAKE_CURRENT_SOURCE_DIR}
                                                     ${PROJECT_SOURCE_DIR})
  target_link_libraries(${folder}_tests PRIVATE cairn GTest::gtest_main ${ARGN})
  gtest_discover_tests(${folder}_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 PROPERTIES LABELS ${folder})
endfunction()

list(TRANSFORM CAIRN_TEST_FOLDERS APPEND /CMakeLists.txt OUTPUT_VARIABLE patterns)
file(GLOB folders CONFIGURE_DEPENDS ${patterns})
foreach(list IN LISTS folders)
  include(${list})
endforeach()
