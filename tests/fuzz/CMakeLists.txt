include_directories(${PROJECT_SOURCE_DIR})
add_compile_options(--include=cstdint) # for abseil: see cmake/Stages.cmake

# fuzzer(NAME STAGE [SOURCE...]) makes the program fuzz_name from the function NAME in STAGE.cpp.
function(fuzzer name stage)
  string(TOLOWER fuzz_${name} program)
  add_executable(${program} entry.cpp mutator.cpp ${stage}.cpp ${ARGN})
  target_compile_definitions(${program} PRIVATE HUECC_FUZZ_TARGET=${name})
  target_link_libraries(${program} PRIVATE huecc_${stage})
  target_link_options(${program} PRIVATE -fsanitize=fuzzer -Wl,--wrap=open,--wrap=stat)
endfunction()

if(HUECC_FUZZ)
  fuzzer(Preprocess frontend ${PROJECT_BINARY_DIR}/runtime_headers.cpp)
  fuzzer(Compile frontend ${PROJECT_BINARY_DIR}/runtime_headers.cpp)
  fuzzer(Ssa ssa)
  fuzzer(Link linker)
  fuzzer(Assemble codegen)
  fuzzer(Color regalloc)
else()
  # Other builds only compile the targets, so that these keep up with the stages.
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_library(fuzz_targets OBJECT ${sources})
  target_compile_definitions(fuzz_targets PRIVATE HUECC_FUZZ_TARGET=Compile)
  target_link_libraries(fuzz_targets PRIVATE huecc_frontend huecc_codegen huecc_linker)
endif()
