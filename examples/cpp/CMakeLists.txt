cmake_minimum_required(VERSION 4.4)
project(decode_swipe LANGUAGES CXX)

find_package(anyswipe 0.1 REQUIRED)

add_executable(decode_swipe decode_swipe.cpp)
target_link_libraries(decode_swipe PRIVATE anyswipe::host)
target_compile_definitions(decode_swipe PRIVATE ASSETS_DIR="${anyswipe_ASSETS_DIR}")
