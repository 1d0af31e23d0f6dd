find_package(CLI11 REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(anyswipe ${sources})
enable_unity_build(anyswipe)
# CLI11 is slow to compile, so all files that include it share one translation unit.
set_source_files_properties(main.cpp PROPERTIES UNITY_GROUP cli_commands)
target_compile_definitions(anyswipe PRIVATE ANYSWIPE_VERSION="${PROJECT_VERSION}")
target_compile_options(anyswipe PRIVATE $<$<CONFIG:Release>:-Os>)
target_link_libraries(anyswipe PRIVATE anyswipe_collector CLI11::CLI11)
add_dependencies(anyswipe anyswipe_assets)
