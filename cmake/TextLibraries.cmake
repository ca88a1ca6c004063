# bestiary_compile_text_libraries(TARGET)
#
# Compiles raqm and libunibreak into a native target, from the same sources as cmake/superbuild/Tools.cmake does. Debian
# 12's own are older and break some lines in other places, so a game would not bake the same here as on Windows or in
# the web editor.
include(${CMAKE_CURRENT_LIST_DIR}/DebianSource.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/Licences.cmake)
enable_language(C)

function(bestiary_compile_text_libraries target)
    bestiary_debian_source(libunibreak trixie unibreak)
    bestiary_debian_source(raqm trixie raqm)
    file(GLOB sources "${unibreak}/src/unibreak*.c" "${unibreak}/src/linebreak*.c" "${unibreak}/src/eastasianwidthdef.c"
         "${unibreak}/src/emojidef.c" "${raqm}/src/raqm.c")
    set(RAQM_VERSION_MAJOR 0)
    set(RAQM_VERSION_MINOR 10)
    set(RAQM_VERSION_MICRO 2)
    set(RAQM_VERSION 0.10.2)
    configure_file("${raqm}/src/raqm-version.h.in" raqm/raqm-version.h)
    target_sources(${target} PRIVATE ${sources})
    target_include_directories(${target} SYSTEM PRIVATE "${unibreak}/src" "${raqm}/src" "${CMAKE_CURRENT_BINARY_DIR}/raqm")
    set_source_files_properties(${sources} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS -w)
    set(bestiary_licences tools)
    bestiary_ship_licence(libunibreak "${unibreak}/LICENCE")
    bestiary_ship_licence(raqm "${raqm}/COPYING")
endfunction()
