# A project of its own, which uses an installed huecc as a library. See docs/library.md.
cmake_minimum_required(VERSION 4.4)
project(calculator LANGUAGES CXX)

set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
find_package(huecc REQUIRED)
add_executable(calculator calculator.cpp)
target_link_libraries(calculator PRIVATE huecc::passes huecc::codegen huecc::linker)
