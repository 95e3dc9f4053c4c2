cairn_add_tests(tree)
