cairn_add_tests(world)
