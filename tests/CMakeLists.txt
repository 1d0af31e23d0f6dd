find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
# Defined per target, since the absolute path keeps clones from sharing cached objects.
set(source_directory_definition ANYSWIPE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

# Test code takes far longer to optimize than to run. The libraries under test stay optimized.
add_compile_options(-O0)
# rapidcheck uses std::aligned_storage, which C++23 deprecates.
add_compile_options(-Wno-deprecated-declarations)

add_subdirectory(fuzz)

file(GLOB sources CONFIGURE_DEPENDS support/*.cpp)
add_library(anyswipe_test_support STATIC ${sources})
enable_unity_build(anyswipe_test_support)
target_compile_definitions(anyswipe_test_support PRIVATE ${source_directory_definition})
target_link_libraries(anyswipe_test_support PUBLIC anyswipe_collector GTest::gmock_main rapidcheck)

# add_tests(PROGRAM DIRECTORY...)
function(add_tests program)
  list(TRANSFORM ARGN APPEND /*_test.cpp OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
  add_executable(${program} ${sources})
  enable_unity_build(${program})
  target_link_libraries(${program} PRIVATE anyswipe_test_support)
  add_dependencies(${program} anyswipe_assets)
endfunction()

add_tests(anyswipe_tests core fuzz stored)
target_link_libraries(anyswipe_tests PRIVATE anyswipe_parsers)
# Only these tests start threads, so only they are also built under ThreadSanitizer.
add_tests(anyswipe_server_tests collector native)
