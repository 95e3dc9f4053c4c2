cairn_add_tests(queries)
