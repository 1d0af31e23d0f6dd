# `cmake --install`: the CLI with its data and libraries, and the CMake package. Every path in
# the tree is relative, so it can be moved. docs/guide/cpp.md lists what goes where.
include(CMakePackageConfigHelpers)

cmake_path(GET PROJECT_BINARY_DIR PARENT_PATH build_root)
set(data_dir share/anyswipe)
set(package_dir lib/cmake/anyswipe)
# Bundled libraries are not put in lib/, where libstdc++ would replace the one that other programs in
# the prefix use.
set(bundled_library_dir lib/anyswipe)

install(CODE "
  if(NOT EXISTS [[${build_root}/site/index.html]] OR NOT EXISTS [[${build_root}/assets/lexicons]])
    message(FATAL_ERROR [[The site and the lexicons are not built yet: run ./run build first]])
  endif()")

# The CLI

# Otherwise CMake pads the built program's RPATH with empty entries, which mean the working directory.
set_target_properties(anyswipe PROPERTIES
  BUILD_WITH_INSTALL_RPATH ON
  INSTALL_RPATH_USE_LINK_PATH ON
  INSTALL_RPATH $ORIGIN/../${bundled_library_dir})
install(TARGETS anyswipe RUNTIME_DEPENDENCY_SET bundled_libraries DESTINATION bin)
# conda's compiler adds its own directory to every RPATH, unknown to CMake.
install(CODE "file(RPATH_SET FILE \"\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}/bin/anyswipe\"
  NEW_RPATH [[$ORIGIN/../${bundled_library_dir}]])")
# glibc is excluded, because it must match the system's dynamic loader.
install(RUNTIME_DEPENDENCY_SET bundled_libraries DESTINATION ${bundled_library_dir}
  PRE_EXCLUDE_REGEXES "^ld-linux" "^lib(c|dl|m|pthread|rt)\\.so")
install(DIRECTORY ${build_root}/assets ${build_root}/site DESTINATION ${data_dir})

include(${CMAKE_CURRENT_LIST_DIR}/notices.cmake)
install(FILES ${PROJECT_BINARY_DIR}/notices.txt DESTINATION share/doc/anyswipe)

# The CMake package

install(TARGETS anyswipe_core anyswipe_unicode anyswipe_host DESTINATION lib)

# The headers that the manual documents, and those that they include.
set(pending_headers
  core/base/error.h core/decoder/decoder.h core/decoder/model/model.h core/layout/layout_json.h
  core/lexicon/lexicon_file.h core/text/unicode.h native/loading.h native/utf8proc_unicode.h)
set(public_headers)
while(pending_headers)
  list(POP_FRONT pending_headers header)
  if(NOT header IN_LIST public_headers)
    list(APPEND public_headers ${header})
    file(STRINGS ${header} includes REGEX "^#include \"")
    list(TRANSFORM includes REPLACE "^#include \"(.*)\"$" "\\1")
    list(APPEND pending_headers ${includes})
    cmake_path(GET header PARENT_PATH directory)
    install(FILES ${header} DESTINATION include/anyswipe/${directory})
  endif()
endwhile()
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${public_headers})
# Public headers use nlohmann/json types, which differ between versions, so its headers are installed.
install(DIRECTORY ${JSON_INCLUDE_DIR}/nlohmann DESTINATION include/anyswipe)

configure_package_config_file(
  ${CMAKE_CURRENT_LIST_DIR}/anyswipe-config.cmake.in anyswipe-config.cmake
  INSTALL_DESTINATION ${package_dir}
  PATH_VARS data_dir bundled_library_dir
  NO_CHECK_REQUIRED_COMPONENTS_MACRO)
write_basic_package_version_file(anyswipe-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES
  ${PROJECT_BINARY_DIR}/anyswipe-config.cmake ${PROJECT_BINARY_DIR}/anyswipe-config-version.cmake
  DESTINATION ${package_dir})
