file(GLOB_RECURSE sources CONFIGURE_DEPENDS base/*.cpp math/*.cpp geometry/*.cpp collision/*.cpp solver/*.cpp world/*.cpp)

add_library(cairn ${sources})
add_library(cairn::cairn ALIAS cairn)
cairn_configure(cairn)
target_include_directories(cairn PUBLIC ${PROJECT_SOURCE_DIR}/include PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
if(NOT MSVC)
  target_compile_options(cairn PRIVATE -fno-exceptions -fno-rtti)
endif()

find_package(Threads REQUIRED)
target_link_libraries(cairn PRIVATE Threads::Threads)
