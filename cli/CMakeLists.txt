find_package(CLI11 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/main.cpp$")

add_executable(cairn_cli main.cpp)
cairn_add_sources(cairn_cli ${sources})
cairn_configure(cairn_cli)
target_compile_options(cairn_cli PRIVATE ${CAIRN_LIGHTLY_OPTIMISED})
set_source_files_properties(main.cpp PROPERTIES COMPILE_OPTIONS "${CAIRN_UNOPTIMISED}")
target_link_libraries(cairn_cli PRIVATE cairn_io cairn_scenes CLI11::CLI11)
set_target_properties(cairn_cli PROPERTIES OUTPUT_NAME cairn RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/bin)
