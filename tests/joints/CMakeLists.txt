cairn_add_tests(joints)
target_sources(joints_tests PRIVATE world/stage.cpp)
