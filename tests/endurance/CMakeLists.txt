cairn_add_tests(endurance)
target_sources(endurance_tests PRIVATE world/stage.cpp)
