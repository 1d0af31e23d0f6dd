file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "(main|_test)\\.cpp$")
add_library(anyswipe_parsers OBJECT ${sources})
enable_unity_build(anyswipe_parsers)
target_compile_definitions(anyswipe_parsers PRIVATE ${source_directory_definition})
target_link_libraries(anyswipe_parsers PUBLIC anyswipe_collector)

# anyswipe_fuzz needs libFuzzer, so only the fuzz preset builds it.
add_executable(anyswipe_fuzz EXCLUDE_FROM_ALL main.cpp)
target_link_libraries(anyswipe_fuzz PRIVATE anyswipe_parsers)
target_link_options(anyswipe_fuzz PRIVATE -fsanitize=fuzzer)
add_dependencies(anyswipe_fuzz anyswipe_assets)
