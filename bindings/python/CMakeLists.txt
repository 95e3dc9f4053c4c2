# The extension modules of the package, for the stable ABI of Python 3.11 and later.
find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
if(NOT CMAKE_SIZEOF_VOID_P EQUAL 8)
  message(FATAL_ERROR "The Python package needs a 64-bit platform.")
endif()

set(generated ${CMAKE_CURRENT_BINARY_DIR}/generated)
file(GLOB_RECURSE inputs CONFIGURE_DEPENDS ../generate/*.py)
add_custom_command(
  OUTPUT ${generated}/stamp
  BYPRODUCTS ${generated}/tables.cpp ${generated}/_api.py ${generated}/_layouts.py
  COMMAND Python::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/../generate --python ${generated}
  COMMAND ${CMAKE_COMMAND} -E touch ${generated}/stamp
  DEPENDS ${inputs} ../api.json ../c/abi.json)
install(FILES ${generated}/_api.py ${generated}/_layouts.py DESTINATION cairn)

add_custom_target(cairn_python)

function(cairn_add_extension name)
  Python_add_library(${name} MODULE)
  cairn_configure(${name})
  cairn_make_embeddable(${name})
  target_compile_definitions(${name} PRIVATE Py_LIMITED_API=0x030B0000)
  target_include_directories(${name} PRIVATE native ${PROJECT_SOURCE_DIR}/src)
  if(NOT WIN32)
    set_target_properties(${name} PROPERTIES SUFFIX .abi3.so)
  endif()
  if(CMAKE_SYSTEM_NAME STREQUAL Linux)
    target_link_options(${name} PRIVATE LINKER:--exclude-libs,ALL)
  endif()
  add_dependencies(cairn_python ${name})
  install(TARGETS ${name} DESTINATION cairn)
endfunction()

cairn_add_extension(_native)
file(GLOB sources CONFIGURE_DEPENDS native/*.cpp)
cairn_add_sources(_native ${sources} OPTIONS ${CAIRN_OPTIMISED})
target_sources(_native PRIVATE ${generated}/stamp ${generated}/tables.cpp $<TARGET_OBJECTS:cairn_c>)
target_compile_definitions(_native PRIVATE CAIRN_BUILDS_C)
target_include_directories(_native PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(_native PRIVATE cairn)

find_package(nlohmann_json 3.11 QUIET)
find_package(draco QUIET)
find_package(meshoptimizer QUIET)
if(nlohmann_json_FOUND AND draco_FOUND AND meshoptimizer_FOUND)
  if(NOT TARGET cairn_io)
    add_subdirectory(${PROJECT_SOURCE_DIR}/src/io ${PROJECT_BINARY_DIR}/src/io)
  endif()
  cairn_add_extension(_importer)
  target_sources(_importer PRIVATE importer.cpp)
  target_compile_options(_importer PRIVATE ${CAIRN_LIGHTLY_OPTIMISED})
  target_link_libraries(_importer PRIVATE cairn_io)
else()
  message(WARNING "The package will not read glTF, which takes nlohmann-json, Draco and meshoptimizer.")
endif()

# The programs in C++ that the tests and the benchmark compare the package with.
add_executable(python_peer EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/tests/python/peer.cpp)
add_executable(python_batch_bench EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/bench/python/batch.cpp)
foreach(program IN ITEMS python_peer python_batch_bench)
  cairn_configure(${program})
  target_include_directories(${program} PRIVATE ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(${program} PRIVATE cairn)
  set_target_properties(${program} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
endforeach()
