find_package(Threads REQUIRED)
find_package(SQLite3 REQUIRED)
find_library(SODIUM_LIBRARY sodium REQUIRED)
find_package(ZLIB REQUIRED)
# Beast and Asio are header-only, and conda-forge's package of the headers has no CMake files.
find_path(BOOST_INCLUDE_DIR boost/beast.hpp REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(anyswipe_collector STATIC ${sources})
enable_unity_build(anyswipe_collector)
# Its run time is dominated by SQLite and the disk, so -O3 would only slow the build.
target_compile_options(anyswipe_collector PRIVATE $<$<CONFIG:Release>:-O2>)
# GCC misreports the allocator that Asio uses for coroutine frames, once it is inlined.
target_compile_options(anyswipe_collector PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-mismatched-new-delete>)
target_include_directories(anyswipe_collector SYSTEM PRIVATE ${BOOST_INCLUDE_DIR})
target_link_libraries(anyswipe_collector
  PUBLIC anyswipe_host ${SQLite3_LIBRARIES} Threads::Threads
  PRIVATE ${SODIUM_LIBRARY} ZLIB::ZLIB)
