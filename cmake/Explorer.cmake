# Bundles the page of --explore, and sets HUECC_PAGE to its path. Without Node or the packages of
# explorer/ the file is empty, and the compiler does all but write pages.
set(explorer ${PROJECT_SOURCE_DIR}/explorer)
find_program(NODE node)
file(GLOB packages CONFIGURE_DEPENDS ${explorer}/node_modules/.package-lock.json)
if(NODE AND packages)
  set(HUECC_PAGE ${PROJECT_BINARY_DIR}/explorer.html)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${explorer}/src/*)
  add_custom_command(OUTPUT ${HUECC_PAGE}
    COMMAND ${NODE} ${explorer}/build.mjs ${HUECC_PAGE}
    DEPENDS ${explorer}/build.mjs ${packages} ${sources}
    COMMENT "Bundling the explorer's page")
else()
  message(STATUS "Building without the page of --explore, which needs 'npm ci' in explorer/")
  set(HUECC_PAGE ${PROJECT_BINARY_DIR}/no_explorer.html)
  file(GENERATE OUTPUT ${HUECC_PAGE} CONTENT "")
endif()
