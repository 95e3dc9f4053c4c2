cairn_add_tests(gameplay)
