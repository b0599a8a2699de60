# What is installed, and how it is packed into a .deb and a tarball.
include(GNUInstallDirs)

# The man page and the completion script come from the compiler's own table of flags.
add_custom_command(TARGET huecc POST_BUILD
  COMMAND huecc --help=man > huecc.1
  COMMAND huecc --help=bash > huecc.bash
  BYPRODUCTS huecc.1 huecc.bash)

install(TARGETS huecc)
install(FILES ${PROJECT_BINARY_DIR}/huecc.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${PROJECT_BINARY_DIR}/huecc.bash RENAME huecc
        DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)

# The back end, for find_package(huecc).
foreach(stage support ssa passes regalloc codegen linker)
  set_target_properties(huecc_${stage} PROPERTIES EXPORT_NAME ${stage})
  install(TARGETS huecc_${stage} EXPORT huecc-config)
  install(DIRECTORY ${stage} DESTINATION include/huecc FILES_MATCHING PATTERN *.h PATTERN *.def)
endforeach()
install(EXPORT huecc-config NAMESPACE huecc:: DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/huecc)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Self-contained optimizing C compiler for x86-64 Linux")
set(CPACK_PACKAGE_DESCRIPTION "It preprocesses, compiles, assembles and links in one process.")
set(CPACK_PACKAGE_CONTACT "The huecc project")
set(CPACK_PACKAGE_FILE_NAME huecc-${PROJECT_VERSION}-x86_64-linux)
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_DEPENDS libc6-dev)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
include(CPack)
