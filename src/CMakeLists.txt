file(GLOB_RECURSE sources CONFIGURE_DEPENDS base/*.cpp math/*.cpp geometry/*.cpp collision/*.cpp solver/*.cpp world/*.cpp
     gameplay/*.cpp)
list(FILTER sources EXCLUDE REGEX "/solver/isa/|/world/[23]d/")
file(GLOB large_sources world/2d/*.cpp world/3d/*.cpp)

add_library(cairn STATIC ${large_sources})
cairn_add_sources(cairn ${sources})
set_source_files_properties(world/2d/world.cpp world/3d/world.cpp PROPERTIES COMPILE_OPTIONS
                            $<$<AND:$<CONFIG:Release>,$<NOT:$<CXX_COMPILER_ID:MSVC>>>:-O2>)
add_library(cairn::cairn ALIAS cairn)
cairn_make_embeddable(cairn)
cairn_configure(cairn)
target_include_directories(cairn PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_options(cairn PRIVATE ${CAIRN_CORE_OPTIONS})
if(NOT MSVC)
  target_compile_options(cairn PRIVATE -fno-exceptions -fno-rtti)
endif()

# The kernels, once for each instruction set of the target processor.
set(instruction_sets scalar)
if(EMSCRIPTEN)
  list(APPEND instruction_sets wasm)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$")
  list(APPEND instruction_sets sse2 avx2 avx512)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm64|ARM64)$")
  list(APPEND instruction_sets neon)
endif()
foreach(set IN LISTS instruction_sets)
  target_sources(cairn PRIVATE solver/isa/${set}.cpp)
  cairn_target_instruction_set(solver/isa/${set}.cpp ${set})
endforeach()
cairn_make_small(cairn)
set(CAIRN_INSTRUCTION_SETS ${instruction_sets} PARENT_SCOPE)

# In WebAssembly, threads are the whole program's choice, made with -pthread.
if(NOT EMSCRIPTEN)
  find_package(Threads REQUIRED)
  target_link_libraries(cairn PRIVATE Threads::Threads)
endif()
