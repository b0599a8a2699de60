# Builds runtime/ into the compiler, and makes the program `huecc`.

# The headers become string literals.
file(GLOB headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/runtime/include/*.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${headers})
set(rows "")
foreach(header IN LISTS headers)
  get_filename_component(name ${header} NAME)
  file(READ ${header} text)
  string(APPEND rows "{\"${name}\", R\"header(${text})header\"},\n")
endforeach()
file(CONFIGURE OUTPUT runtime_headers.cpp @ONLY CONTENT [[
#include "runtime/embedded.h"
namespace huecc::runtime {
constexpr frontend::EmbeddedHeader kHeaders[] = {@rows@};
std::span<const frontend::EmbeddedHeader> Headers() { return kHeaders; }
}
]])
target_sources(huecc_driver PRIVATE ${PROJECT_BINARY_DIR}/runtime_headers.cpp)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/runtime ${PROJECT_BINARY_DIR}/include/driver/runtime SYMBOLIC)

add_library(huecc_main OBJECT driver/main.cpp)
target_link_libraries(huecc_main PUBLIC huecc_driver)

# Loading libstdc++ and relocating the program would take longer than compiling a small file.
function(huecc_program name)
  add_executable(${name} runtime/library.cpp)
  target_link_libraries(${name} PRIVATE huecc_main)
  target_link_options(${name} PRIVATE -static-libstdc++ -static-libgcc -no-pie -Wl,--warn-unresolved-symbols)
endfunction()

huecc_program(huecc)
