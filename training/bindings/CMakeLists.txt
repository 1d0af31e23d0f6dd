find_package(Python 3.12 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
pybind11_add_module(anyswipe_native NO_EXTRAS ${sources})
enable_unity_build(anyswipe_native)
target_compile_options(anyswipe_native PRIVATE $<$<CONFIG:Release>:-Os>)
target_link_libraries(anyswipe_native PRIVATE anyswipe_core anyswipe_unicode)
set_target_properties(anyswipe_native PROPERTIES LIBRARY_OUTPUT_DIRECTORY
                                                 ${PROJECT_BINARY_DIR}/python)
