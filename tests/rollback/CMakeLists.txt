set(CAIRN_TEST_SEEDS 12 CACHE STRING "How many runs of random calls each property test of rollback makes")

cairn_add_tests(rollback)
target_sources(rollback_tests PRIVATE world/stage.cpp)
target_compile_definitions(rollback_tests PRIVATE CAIRN_FIXTURES="${CMAKE_CURRENT_LIST_DIR}/fixtures/"
                                                  CAIRN_TEST_SEEDS=${CAIRN_TEST_SEEDS})
