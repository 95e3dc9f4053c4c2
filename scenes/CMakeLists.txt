file(GLOB sources CONFIGURE_DEPENDS *.cpp)

add_library(cairn_scenes STATIC)
cairn_add_sources(cairn_scenes ${sources})
target_compile_options(cairn_scenes PRIVATE ${CAIRN_LIGHTLY_OPTIMISED})
cairn_configure(cairn_scenes)
target_include_directories(cairn_scenes PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(cairn_scenes PUBLIC cairn)
