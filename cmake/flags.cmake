# The flags of Cairn's own targets. None reaches a parent project.
function(cairn_configure target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF)
  if(MSVC)
    target_compile_options(${target} PRIVATE /W4 /fp:precise /utf-8)
  else()
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wshadow -fno-fast-math -ffp-contract=off -fno-math-errno)
    # g++ 12 fuses multiplies and adds in its auto-vectoriser despite -ffp-contract=off.
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-tree-vectorize -Wno-psabi>)
  endif()
  if(EMSCRIPTEN)
    target_compile_options(${target} PRIVATE -msimd128)
  endif()
endfunction()

# For code that may go into a shared library, which then exports only what is marked.
function(cairn_make_embeddable target)
  if(NOT EMSCRIPTEN)
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden
                                               VISIBILITY_INLINES_HIDDEN ON)
  endif()
endfunction()

# For code that takes far longer to optimise fully than to run.
set(CAIRN_LIGHTLY_OPTIMISED $<$<AND:$<CONFIG:Release>,$<NOT:$<CXX_COMPILER_ID:MSVC>>>:-O1>)
set(CAIRN_UNOPTIMISED $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O0>)

# Compiles one source for an instruction set. Kernels are always optimised: only inlining keeps their instructions out
# of functions that baseline code shares.
function(cairn_target_instruction_set source set)
  if(MSVC)
    set(avx2 /arch:AVX2)
    set(avx512 /arch:AVX512)
    set_source_files_properties(${source} PROPERTIES COMPILE_OPTIONS "${${set}}")
  else()
    set(avx2 -mavx2)
    # g++ 12 warns about the undefined values in its own AVX-512 headers.
    set(avx512 -mavx512f -mavx512dq $<$<CXX_COMPILER_ID:GNU>:-Wno-uninitialized$<SEMICOLON>-Wno-maybe-uninitialized>)
    set_source_files_properties(${source} PROPERTIES COMPILE_OPTIONS "$<$<NOT:$<CONFIG:Release,RelWithDebInfo,MinSizeRel>>:-O1>;${${set}}")
  endif()
  set_property(SOURCE ${source} APPEND PROPERTY COMPILE_OPTIONS ${CAIRN_KERNEL_OPTIONS})
endfunction()
