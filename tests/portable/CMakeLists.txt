# Not a test of its own: tools/compare-platforms runs one build of it for each platform.
file(GLOB sources CONFIGURE_DEPENDS portable/*.cpp)
add_executable(portable_probe)
cairn_add_sources(portable_probe ${sources})
target_compile_options(portable_probe PRIVATE ${CAIRN_LIGHTLY_OPTIMISED})
cairn_configure(portable_probe)
target_include_directories(portable_probe PRIVATE ${PROJECT_SOURCE_DIR}/src ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(portable_probe PRIVATE cairn_scenes)
