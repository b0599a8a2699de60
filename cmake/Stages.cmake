# abseil is linked statically: loading its shared libraries takes longer than compiling a small file.
foreach(name raw_hash_set hash city low_level_hash str_format_internal strings strings_internal
             int128 throw_delegate raw_logging_internal)
  find_library(ABSL_${name} libabsl_${name}.a REQUIRED)
  list(APPEND HUECC_ABSEIL ${ABSL_${name}})
endforeach()

# huecc_stage(NAME [DEPENDENCY...]) makes the library huecc_NAME from the folder NAME.
# The library sees its own folder and those of its dependencies, through links in the build tree,
# and nothing else: an #include that goes against the pipeline does not compile.
function(huecc_stage name)
  set(view ${PROJECT_BINARY_DIR}/include/${name})
  file(MAKE_DIRECTORY ${view})
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${name} ${view}/${name} SYMBOLIC)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*.cpp ${name}/*.h)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  add_library(huecc_${name} STATIC ${sources})
  # With CMAKE_UNITY_BUILD, each folder is one translation unit. Building and linting then read the
  # system's headers once for it, which makes both several times as fast.
  set_target_properties(huecc_${name} PROPERTIES UNITY_BUILD_MODE GROUP)
  foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(RELATIVE_PATH folder BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
    string(REPLACE / _ group ${folder})
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
  target_include_directories(huecc_${name} PUBLIC $<BUILD_INTERFACE:${view}>
                                                  $<INSTALL_INTERFACE:include/huecc>)
  target_compile_features(huecc_${name} PUBLIC cxx_std_23)
  # Debian's abseil is older than GCC 16: it forgets <cstdint>, and includes <ciso646>, which warns.
  target_compile_options(huecc_${name} PUBLIC $<INSTALL_INTERFACE:--include=cstdint> -Wno-cpp)
  # Each folder would otherwise spend a third of its time reading the same libraries' headers.
  if(name STREQUAL support)
    target_precompile_headers(huecc_support PRIVATE <cstdint> <algorithm> <array> <chrono> <functional> <memory>
      <optional> <span> <string> <vector> <absl/container/flat_hash_map.h>
      <absl/container/inlined_vector.h> <absl/strings/str_cat.h> <absl/strings/str_format.h>)
  else()
    target_precompile_headers(huecc_${name} REUSE_FROM huecc_support)
  endif()
  list(TRANSFORM ARGN PREPEND huecc_)
  target_link_libraries(huecc_${name} PUBLIC ${ARGN} ${HUECC_ABSEIL})
endfunction()
