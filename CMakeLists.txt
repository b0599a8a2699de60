cmake_minimum_required(VERSION 4.4)
project(huecc VERSION 0.1.0 LANGUAGES CXX)

if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16)
  message(FATAL_ERROR "huecc needs GCC 16 or later, and this is ${CMAKE_CXX_COMPILER_VERSION}")
endif()

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS ON) # the standard library knows __int128 only in the GNU dialect
set(CMAKE_CXX_SCAN_FOR_MODULES OFF) # there are none, and a scanned file is left out of unity builds
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers)

include(cmake/Stages.cmake)
include(CTest)

# The stages, each with those that it may include.
huecc_stage(support)
huecc_stage(ssa support)
target_link_libraries(huecc_ssa PRIVATE libffi_pic.a) # for the interpreter; static, as abseil is
huecc_stage(frontend ssa)
huecc_stage(passes ssa)
huecc_stage(regalloc ssa)
huecc_stage(codegen regalloc)
huecc_stage(linker support)
target_link_libraries(huecc_linker PRIVATE libz.a) # for compressed debug sections
huecc_stage(driver frontend passes codegen linker)
include(cmake/Explorer.cmake)
include(cmake/Runtime.cmake)
include(cmake/Package.cmake)

if(BUILD_TESTING)
  add_subdirectory(tests)
endif()
