cairn_add_tests(base)
