# The flags of Cairn's own targets. None reaches a parent project.
function(cairn_configure target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF)
  if(MSVC)
    target_compile_options(${target} PRIVATE /W4 /fp:precise /utf-8)
  else()
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wshadow -fno-fast-math -ffp-contract=off -fno-math-errno)
    # g++ 12 fuses multiplies and adds in its auto-vectoriser despite -ffp-contract=off.
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-tree-vectorize>)
  endif()
endfunction()
