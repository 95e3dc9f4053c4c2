cairn_add_tests(collision)
