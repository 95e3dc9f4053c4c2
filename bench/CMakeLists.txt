find_package(Bullet REQUIRED)

add_executable(query_bench queries.cpp bullet_rival.cpp query_scenes.cpp)
cairn_configure(query_bench)
target_include_directories(query_bench PRIVATE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/src)
target_include_directories(query_bench SYSTEM PRIVATE ${BULLET_INCLUDE_DIRS})
target_link_libraries(query_bench PRIVATE cairn ${BULLET_COLLISION_LIBRARY} ${BULLET_MATH_LIBRARY})

foreach(name IN ITEMS growth netcode)
  add_executable(${name}_bench ${name}.cpp)
  cairn_configure(${name}_bench)
  target_include_directories(${name}_bench PRIVATE ${PROJECT_SOURCE_DIR})
  target_link_libraries(${name}_bench PRIVATE cairn_scenes)
endforeach()

set_target_properties(query_bench growth_bench netcode_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/bin)
