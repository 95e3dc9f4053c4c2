cmake_minimum_required(VERSION 3.25)
project(Cairn VERSION 0.1.0 LANGUAGES CXX)

option(CAIRN_BUILD_TOOLS "Build the glTF library and the command line" ${PROJECT_IS_TOP_LEVEL})
option(CAIRN_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})

include(cmake/flags.cmake)

add_subdirectory(src)
if(CAIRN_BUILD_TOOLS OR CAIRN_BUILD_TESTS)
  add_subdirectory(scenes)
endif()
if(CAIRN_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
