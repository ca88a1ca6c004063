# `cmake --install` and CPack. A runtime is installed if it has been built, as `./run package` sees to.
include(CMakePackageConfigHelpers)

set(layers core model language sim history render draw import bake platform host windowless_tools tools shipped commands
           all runtime windowless exported)
list(TRANSFORM layers PREPEND bestiary_)
install(TARGETS ${layers} EXPORT BestiaryTargets ARCHIVE DESTINATION lib/bestiary)
add_dependencies(bestiary bestiary_shipped)  # So that all that is installed has been built with the program.
install(TARGETS bestiary RUNTIME DESTINATION bin)
install(DIRECTORY include/ DESTINATION include)
foreach(kind web viewer desktop)
    install(DIRECTORY ${PROJECT_BINARY_DIR}/bestiary-${kind}/ DESTINATION lib/bestiary/${kind} OPTIONAL)
endforeach()
install(DIRECTORY docs stock examples DESTINATION share/doc/bestiary)
install(FILES README.md CHANGELOG.md LICENSE DESTINATION share/doc/bestiary)
install(FILES scripts/setup.sh DESTINATION share/doc/bestiary/scripts)

# A game with C++ of its own is compiled for the browser together with the engine, by whichever Emscripten it has.
install(FILES CMakeLists.txt LICENSE DESTINATION share/bestiary/source)
install(DIRECTORY cmake include src DESTINATION share/bestiary/source)
install(FILES apps/CMakeLists.txt DESTINATION share/bestiary/source/apps)
install(DIRECTORY apps/runtime DESTINATION share/bestiary/source/apps)

install(EXPORT BestiaryTargets NAMESPACE Bestiary:: DESTINATION lib/cmake/Bestiary)
write_basic_package_version_file(BestiaryConfigVersion.cmake COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)
install(FILES cmake/BestiaryConfig.cmake ${PROJECT_BINARY_DIR}/BestiaryConfigVersion.cmake DESTINATION lib/cmake/Bestiary)

set(CPACK_PACKAGE_NAME bestiary)
set(CPACK_PACKAGE_VENDOR Bestiary)
set(CPACK_PACKAGE_CONTACT Bestiary)
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "An engine for sprite games, built around their creatures")
set(CPACK_PACKAGE_DESCRIPTION "The program bestiary, its runtimes for exported games, and the C++ library.")
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_STRIP_FILES ON)
set(CPACK_GENERATOR TGZ)
if(EXISTS /etc/debian_version)
    list(APPEND CPACK_GENERATOR DEB)
endif()
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS_PRIVATE_DIRS ${PROJECT_BINARY_DIR}/bestiary-desktop/lib/spare)
# What a C++ program needs, to build against the library.
file(READ scripts/setup.sh setup)
string(REGEX MATCH "library_packages=\\(([^)]*)\\)" found "${setup}")
string(REGEX REPLACE "[ \n]+" ", " CPACK_DEBIAN_PACKAGE_RECOMMENDS "${CMAKE_MATCH_1}")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS emscripten)
include(CPack)
