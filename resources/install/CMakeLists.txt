include(GNUInstallDirs)
include(CMakePackageConfigHelpers)
set(data ${CMAKE_INSTALL_DATADIR})
set(docs ${data}/doc/sandtable)

# The program. Examples and art are built into it.
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME program)
install(TARGETS sandtable)
install(FILES sandtable.desktop DESTINATION ${data}/applications)
install(FILES sandtable.xml DESTINATION ${data}/mime/packages)
install(FILES ../icons/sandtable.svg DESTINATION ${data}/icons/hicolor/scalable/apps)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION ${docs} RENAME copyright)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs/ DESTINATION ${docs})

# The program writes these from its command table.
set(generated ${CMAKE_CURRENT_BINARY_DIR})
install(CODE "
  foreach(topic man bash)
    execute_process(COMMAND \"$<TARGET_FILE:sandtable>\" reference \${topic}
                    OUTPUT_FILE \"${generated}/\${topic}\" COMMAND_ERROR_IS_FATAL ANY)
  endforeach()
  file(ARCHIVE_CREATE OUTPUT \"${generated}/sandtable.1.gz\" PATHS \"${generated}/man\"
       FORMAT raw COMPRESSION GZip)")
install(FILES ${generated}/sandtable.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${generated}/bash DESTINATION ${data}/bash-completion/completions RENAME sandtable)

# The core, for games. The package's config file finds the libraries that it links.
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME library)
set(headers ${CMAKE_INSTALL_INCLUDEDIR}/sandtable)
set(config ${CMAKE_INSTALL_LIBDIR}/cmake/Sandtable)
set_target_properties(core_embed PROPERTIES EXPORT_NAME core)
target_compile_features(core_embed INTERFACE cxx_std_20)
install(TARGETS core_embed core_sim core_formats core_level EXPORT Sandtable
        ARCHIVE DESTINATION ${CMAKE_INSTALL_LIBDIR}/sandtable INCLUDES DESTINATION ${headers})
foreach(module embed formats level sim)
  install(DIRECTORY ${PROJECT_SOURCE_DIR}/core/${module} DESTINATION ${headers}/core
          FILES_MATCHING PATTERN *.h)
endforeach()
install(EXPORT Sandtable NAMESPACE Sandtable:: FILE SandtableTargets.cmake DESTINATION ${config})
write_basic_package_version_file(SandtableConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES SandtableConfig.cmake ${PROJECT_SOURCE_DIR}/core/dependencies.cmake
              ${generated}/SandtableConfigVersion.cmake DESTINATION ${config})
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION ${data}/doc/libsandtable-dev
        RENAME copyright)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Sandtable project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Level editor and sandbox for 2D action and strategy games")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_NAME sandtable)
set(CPACK_DEBIAN_PROGRAM_DESCRIPTION "The editor, the player and the command-line tools.")
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SHLIBDEPS ON)
# Plug-ins and fonts are loaded at run time, so no scan of the program finds them.
set(CPACK_DEBIAN_PROGRAM_PACKAGE_DEPENDS "qt6-qpa-plugins, fonts-dejavu-core")
set(CPACK_DEBIAN_PROGRAM_PACKAGE_RECOMMENDS "qt6-image-formats-plugins")
set(CPACK_DEBIAN_LIBRARY_PACKAGE_NAME libsandtable-dev)
set(CPACK_DEBIAN_LIBRARY_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_LIBRARY_DESCRIPTION "The simulation as a static library, for games to link.")
string(JOIN ", " CPACK_DEBIAN_LIBRARY_PACKAGE_DEPENDS libfmt-dev libhwy-dev libmodpbase64-dev
       libcsv-dev libmuparser-dev libpugixml-dev libtbb-dev libxxhash-dev libzstd-dev
       pkgconf zlib1g-dev)
include(CPack)
