cairn_add_tests(supports)
target_sources(supports_tests PRIVATE world/stage.cpp queries/models.cpp queries/solids.cpp)
