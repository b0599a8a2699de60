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

# huecc_program(NAME ARCHIVE PAGE) makes a compiler that links programs with the routines in ARCHIVE,
# and puts the recordings of --explore into PAGE.
function(huecc_program name archive page)
  set(source ${PROJECT_BINARY_DIR}/runtime/${name}_library.cpp)
  file(CONFIGURE OUTPUT ${source} @ONLY CONTENT [[
// ccache:disable, since it does not see what .incbin reads
#include "driver/explain/page.h"
#include "runtime/embedded.h"
asm(R"(.pushsection .rodata; .balign 16; library_begin: .incbin "@archive@"; library_end: .popsection)");
asm(R"(.pushsection .rodata; page_begin: .incbin "@page@"; page_end: .popsection)");
extern "C" const char library_begin[], library_end[], page_begin[], page_end[];
std::string_view huecc::runtime::Library() { return {library_begin, library_end}; }
std::string_view huecc::driver::explain::PageTemplate() { return {page_begin, page_end}; }
]])
  # A unity file would lose the dependency, and keep an old archive. Link-time optimization could
  # part the labels from their users.
  set_source_files_properties(${source} PROPERTIES OBJECT_DEPENDS "${archive};${page}"
                                                   SKIP_UNITY_BUILD_INCLUSION ON
                                                   COMPILE_OPTIONS -fno-lto)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE huecc_main)
  # Loading libstdc++ and relocating the program would take longer than compiling a small file.
  target_link_options(${name} PRIVATE -static-libstdc++ -static-libgcc -no-pie)
  target_link_options(${name} PRIVATE -Wl,--build-id) # by which -flto knows its own IR
endfunction()

# A first-stage compiler, which lacks only the helper routines, compiles them for the real one.
set(folder ${PROJECT_BINARY_DIR}/runtime)
file(GENERATE OUTPUT ${folder}/nothing CONTENT "")
huecc_program(huecc_stage1 ${folder}/nothing ${folder}/nothing)

file(GLOB routines CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/runtime/*.c)
list(TRANSFORM routines REPLACE ".*/(.*)c$" "\\1o" OUTPUT_VARIABLE objects)
add_custom_command(OUTPUT ${folder}/helpers.a
  COMMAND huecc_stage1 -O2 -fPIC -fno-semantic-interposition -Wall -c ${routines}
  COMMAND ${CMAKE_COMMAND} -E rm -f helpers.a
  COMMAND ${CMAKE_AR} rcsD helpers.a ${objects}
  DEPENDS huecc_stage1 ${routines} runtime/routines.h
  WORKING_DIRECTORY ${folder}
  COMMENT "Compiling the runtime's helper routines")
huecc_program(huecc ${folder}/helpers.a ${HUECC_PAGE})
