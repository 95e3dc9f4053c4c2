cairn_add_tests(collision)
# Unoptimised, its brute force would take minutes under the sanitizers.
set_source_files_properties(collision/oracle.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON COMPILE_OPTIONS
                            $<$<AND:$<CONFIG:Debug>,$<NOT:$<CXX_COMPILER_ID:MSVC>>>:-O1>)
