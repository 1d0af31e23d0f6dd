cmake_minimum_required(VERSION 4.4)
project(anyswipe VERSION 0.1.0 LANGUAGES CXX)

if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16)
  message(FATAL_ERROR "GCC 16 or later is needed, but this is ${CMAKE_CXX_COMPILER_VERSION}")
endif()

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
add_compile_options(-Wall -Wextra -fno-math-errno)
include(cmake/unity_build.cmake)

if(EMSCRIPTEN)
  add_compile_options(-msimd128 -fwasm-exceptions)
  add_link_options(-msimd128 -fwasm-exceptions)
  # conda-forge's Binaryen is too old for this Emscripten and fails at -O3, so npm's is used.
  set(CMAKE_CXX_LINKER_LAUNCHER
      ${CMAKE_COMMAND} -E env "EM_BINARYEN_ROOT=${PROJECT_SOURCE_DIR}/node_modules/binaryen")

  add_subdirectory(core)
  add_subdirectory(wasm)
else()
  set(CMAKE_POSITION_INDEPENDENT_CODE ON)
  # Without this, position-independent code cannot inline exported functions.
  add_compile_options(-fno-semantic-interposition)
  # Programs go to build/bin, and find their data in build/assets.
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/../bin)
  include(cmake/assets.cmake)

  add_subdirectory(core)
  add_subdirectory(native)
  add_subdirectory(collector)
  add_subdirectory(cli)
  add_subdirectory(tests)
  add_subdirectory(bench EXCLUDE_FROM_ALL)
  add_subdirectory(training/bindings EXCLUDE_FROM_ALL)
  include(cmake/install.cmake)
  include(cmake/checks.cmake)
endif()
