# Each example checks its own outcome, and so is a test as well.
function(cairn_add_example name test)
  add_executable(${name}_example ${name}/main.cpp)
  cairn_configure(${name}_example)
  target_link_libraries(${name}_example PRIVATE cairn::cairn)
  set_target_properties(${name}_example PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
  add_test(NAME Examples.${test} COMMAND ${name}_example)
endfunction()

cairn_add_example(rollback LaggingPeersRollBackAndEndAsWithoutLag)
cairn_add_example(asteroids AShipBreaksAsteroidsAtUnevenFrameTimes)
