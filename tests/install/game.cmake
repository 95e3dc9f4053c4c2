# The CMakeLists.txt of a game that gets Cairn in the way that WAY names.
cmake_minimum_required(VERSION 3.25)
project(Game LANGUAGES CXX)

function(describe_flags result)
  get_directory_property(options COMPILE_OPTIONS)
  get_directory_property(definitions COMPILE_DEFINITIONS)
  set(${result} "${CMAKE_CXX_FLAGS}|${CMAKE_BUILD_TYPE}|${CMAKE_CXX_STANDARD}|${options}|${definitions}" PARENT_SCOPE)
endfunction()

describe_flags(before)
if(WAY STREQUAL find_package)
  find_package(cairn 0.1 REQUIRED)
elseif(WAY STREQUAL FetchContent)
  include(FetchContent)
  FetchContent_Declare(cairn GIT_REPOSITORY ${URL} GIT_TAG ${TAG})
  FetchContent_MakeAvailable(cairn)
else()
  # The copy that FetchContent left, so that it need not be compiled twice.
  add_subdirectory(${CMAKE_BINARY_DIR}/_deps/cairn-src _deps/cairn-build)
endif()
describe_flags(after)
get_target_property(passed_on cairn::cairn INTERFACE_COMPILE_OPTIONS)
if(passed_on OR NOT before STREQUAL after)
  message(FATAL_ERROR "Cairn changed the game's flags from ${before} to ${after}, with ${passed_on}")
endif()

add_executable(game game.cpp)
target_link_libraries(game PRIVATE cairn::cairn)
