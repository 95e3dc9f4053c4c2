cairn_add_tests(scenes cairn_scenes)
