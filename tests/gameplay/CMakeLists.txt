cairn_add_tests(gameplay)
target_sources(gameplay_tests PRIVATE queries/models.cpp queries/solids.cpp world/stage.cpp)
