# enable_unity_build(TARGET)
#
# Compiles the sources of each directory as one translation unit. Most of a file's compile time goes
# to library headers, so a clean build and a clang-tidy run are several times faster. Names in
# anonymous namespaces must then be unique within a directory.
function(enable_unity_build target)
  set_target_properties(${target} PROPERTIES
    UNITY_BUILD ON UNITY_BUILD_MODE GROUP UNITY_BUILD_RELOCATABLE ON)
  get_target_property(sources ${target} SOURCES)
  foreach(source ${sources})
    cmake_path(GET source PARENT_PATH directory)
    cmake_path(RELATIVE_PATH directory BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
    string(MAKE_C_IDENTIFIER ${directory} group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()
