cairn_add_tests(collision)
# Unoptimised, its brute force would take minutes under the sanitizers.
target_sources(collision_tests PRIVATE collision/oracle.cpp)
set_source_files_properties(collision/oracle.cpp PROPERTIES COMPILE_OPTIONS $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O2>)
