find_package(Qhull REQUIRED)
cairn_add_tests(geometry Qhull::qhull_r)
