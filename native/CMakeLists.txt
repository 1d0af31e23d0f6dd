find_library(UTF8PROC_LIBRARY utf8proc REQUIRED)

add_library(anyswipe_unicode STATIC utf8proc_unicode.cpp)
target_link_libraries(anyswipe_unicode PUBLIC anyswipe_core PRIVATE ${UTF8PROC_LIBRARY})

# What a native program needs in addition to the core: file I/O, threads and ONNX Runtime.
find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)
find_package(miniz REQUIRED)
find_package(yaml-cpp REQUIRED)
find_package(pugixml REQUIRED)
# ONNX Runtime's own CMake target has the wrong include directory.
find_path(ONNXRUNTIME_INCLUDE_DIR onnxruntime_cxx_api.h
  PATH_SUFFIXES onnxruntime/core/session onnxruntime REQUIRED)
find_library(ONNXRUNTIME_LIBRARY onnxruntime REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "utf8proc_unicode")
add_library(anyswipe_host STATIC ${sources})
enable_unity_build(anyswipe_host)
target_include_directories(anyswipe_host SYSTEM PRIVATE ${ONNXRUNTIME_INCLUDE_DIR})
target_link_libraries(anyswipe_host
  PUBLIC anyswipe_unicode
  PRIVATE ${ONNXRUNTIME_LIBRARY} Threads::Threads ZLIB::ZLIB miniz::miniz
          yaml-cpp::yaml-cpp pugixml::pugixml)
