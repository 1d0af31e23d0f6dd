# The core uses only header-only libraries, so that it also builds for WebAssembly.
find_path(JSON_INCLUDE_DIR nlohmann/json.hpp NO_CMAKE_FIND_ROOT_PATH REQUIRED)
find_path(FMT_INCLUDE_DIR fmt/format.h NO_CMAKE_FIND_ROOT_PATH REQUIRED)
find_path(UTFCPP_INCLUDE_DIR utf8.h PATH_SUFFIXES utf8cpp NO_CMAKE_FIND_ROOT_PATH REQUIRED)

# Their directory also holds native system headers, which would shadow Emscripten's. Only symbolic
# links to these libraries are put on the include path.
set(link_directory ${PROJECT_BINARY_DIR}/include)
file(MAKE_DIRECTORY ${link_directory})
foreach(path ${JSON_INCLUDE_DIR}/nlohmann ${FMT_INCLUDE_DIR}/fmt ${UTFCPP_INCLUDE_DIR}/utf8.h
             ${UTFCPP_INCLUDE_DIR}/utf8)
  cmake_path(GET path FILENAME name)
  file(CREATE_LINK ${path} ${link_directory}/${name} SYMBOLIC)
endforeach()
add_library(anyswipe_core_headers INTERFACE)
target_include_directories(anyswipe_core_headers INTERFACE ${PROJECT_SOURCE_DIR})
target_include_directories(anyswipe_core_headers SYSTEM INTERFACE ${link_directory})
target_compile_definitions(anyswipe_core_headers INTERFACE FMT_HEADER_ONLY)

# Code that does not run for each swipe is optimized for size, since every visitor downloads it.
file(GLOB cold_sources CONFIGURE_DEPENDS
  base/*.cpp corpus/evaluation/*.cpp corpus/prompts/*.cpp corpus/text_entry/*.cpp
  decoder/model/model.cpp decoder/model/onnx_metadata.cpp layout/*.cpp layout_tools/formats/*.cpp
  lexicon/composition/affix_learning.cpp lexicon/context/context_file.cpp
  lexicon/context/context_vocabulary.cpp lexicon/personal/*.cpp lexicon/word_lists/*.cpp
  text/hangul.cpp text/substitute_letters.cpp text/tap_composition.cpp)
add_library(anyswipe_core_cold OBJECT ${cold_sources})
enable_unity_build(anyswipe_core_cold)
target_compile_options(anyswipe_core_cold PRIVATE $<$<CONFIG:Release>:-Os>)
target_link_libraries(anyswipe_core_cold PRIVATE anyswipe_core_headers)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(REMOVE_ITEM sources ${cold_sources})
add_library(anyswipe_core STATIC ${sources})
enable_unity_build(anyswipe_core)
target_sources(anyswipe_core PRIVATE $<TARGET_OBJECTS:anyswipe_core_cold>)
target_link_libraries(anyswipe_core PUBLIC anyswipe_core_headers)
# Sanitizer presets are unoptimized, but set this so that tests which decode do not take minutes.
target_compile_options(anyswipe_core PRIVATE ${ANYSWIPE_CORE_OPTIONS})
