find_package(Catch2 2 REQUIRED)
add_library(catch_main STATIC unit/main.cpp)
target_link_libraries(catch_main PUBLIC Catch2::Catch2)
target_compile_definitions(catch_main PUBLIC CATCH_CONFIG_FAST_COMPILE)
target_compile_options(catch_main PUBLIC -O0) # the stages do the work; tests should build quickly

# Each folder unit/STAGE becomes the program STAGE_test.
file(GLOB folders CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/unit unit/*)
list(REMOVE_ITEM folders main.cpp)
foreach(stage IN LISTS folders)
  file(GLOB sources CONFIGURE_DEPENDS unit/${stage}/*.cpp)
  add_executable(${stage}_test ${sources})
  target_link_libraries(${stage}_test PRIVATE catch_main huecc_${stage})
  add_test(NAME unit/${stage} COMMAND ${stage}_test)
endforeach()

add_subdirectory(fuzz)

if(TARGET huecc)
  add_test(NAME files COMMAND python3 ${CMAKE_CURRENT_SOURCE_DIR}/run.py --huecc $<TARGET_FILE:huecc>)
  if(CMAKE_BUILD_TYPE STREQUAL Debug) # with sanitizers or without optimization, it is far slower
    set_tests_properties(files PROPERTIES ENVIRONMENT HUECC_TEST_SECONDS=900)
    # The interpreter allocates while it runs a handler, which is safe for the tests' own `raise`.
    set_property(TEST files APPEND PROPERTY ENVIRONMENT TSAN_OPTIONS=report_signal_unsafe=0)
  endif()
  if(NODE AND packages)
    add_test(NAME explorer COMMAND ${NODE} ${CMAKE_CURRENT_SOURCE_DIR}/explorer/run.mjs)
    set_tests_properties(explorer PROPERTIES ENVIRONMENT HUECC=$<TARGET_FILE:huecc>)
  endif()
endif()
