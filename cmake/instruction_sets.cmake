# The compiler's macros decide which instruction sets have code: see src/base/processor.hpp. CMake's own name for the
# processor may be missing, or be one of several.

# Whether the options for AVX would mean anything to this compiler.
function(cairn_targets_x86 result)
  set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
  file(READ ${PROJECT_SOURCE_DIR}/src/base/processor.hpp macros)
  string(REPLACE "#pragma once" "" macros "${macros}")
  try_compile(compiles SOURCE_FROM_CONTENT x86.cpp "${macros}#ifndef CAIRN_X86\n#error\n#endif\n" NO_CACHE)
  set(${result} ${compiles} PARENT_SCOPE)
endfunction()

# Adds the folder's source for each instruction set. Kernels are always optimised: only inlining keeps their
# instructions out of functions that baseline code shares.
function(cairn_add_instruction_sets target folder)
  foreach(name IN ITEMS optimised scalar sse2 avx2 avx512 neon wasm)
    set(${name} "") # a parent project may use these names
  endforeach()
  cairn_targets_x86(is_x86)
  if(APPLE AND CMAKE_CXX_COMPILER_ID MATCHES "Clang")
    # One command may compile for several processors, and these reach only x86-64.
    set(avx2 -Qunused-arguments -Xarch_x86_64 -mavx2)
    set(avx512 -Qunused-arguments -Xarch_x86_64 -mavx512f -Xarch_x86_64 -mavx512dq)
  elseif(is_x86 AND CMAKE_CXX_COMPILER_ID STREQUAL "MSVC")
    set(avx2 /arch:AVX2)
    set(avx512 /arch:AVX512)
  elseif(is_x86)
    set(avx2 -mavx2)
    # g++ 12 warns about the undefined values in its own AVX-512 headers.
    set(avx512 -mavx512f -mavx512dq $<$<CXX_COMPILER_ID:GNU>:-Wno-uninitialized$<SEMICOLON>-Wno-maybe-uninitialized>)
    # g++ would copy a struct of lanes 16 bytes at a time, and each load of a lane would then wait for those stores.
    if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 12)
      list(APPEND avx2 -mmove-max=256 -mstore-max=256)
      list(APPEND avx512 -mmove-max=512 -mstore-max=512)
    endif()
  endif()
  set(scalar ${CAIRN_LIGHTLY_OPTIMISED}) # the reference for the others
  if(NOT MSVC)
    set(optimised $<$<NOT:$<CONFIG:Release,RelWithDebInfo,MinSizeRel>>:-O1>)
  endif()
  foreach(set IN ITEMS scalar sse2 avx2 avx512 neon wasm)
    target_sources(${target} PRIVATE ${folder}/${set}.cpp)
    set_property(SOURCE ${folder}/${set}.cpp PROPERTY COMPILE_OPTIONS ${optimised} ${${set}} ${CAIRN_KERNEL_OPTIONS})
  endforeach()
endfunction()
