# bestiary_desktop_runtime(PROGRAM [SOURCES file...])
#
# Adds targets to a program whose `main` calls bestiary::run. They build the runtimes that the program's
# `export --desktop` copies, into the folder PROGRAM-desktop beside it. A runtime, called the player, is the same sources
# linked without the tools.
#
#   PROGRAM-desktop   the player for this system
#   PROGRAM-windows   the player for Windows, which is cross-built on Linux
#
# A standalone player is built in a second configuration of the whole project, with static libraries from the superbuild.
include(${CMAKE_CURRENT_LIST_DIR}/Licences.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/SecondBuild.cmake)

cmake_host_system_information(RESULT distribution QUERY DISTRIB_ID)
string(COMPARE EQUAL "${distribution}" debian is_debian)
option(BESTIARY_STANDALONE_EXPORTS "Link exported games statically, with libraries built from Debian's sources" ${is_debian})

function(bestiary_desktop_runtime program)
    if(EMSCRIPTEN)
        return()
    endif()
    cmake_parse_arguments(PARSE_ARGV 1 runtime "" "" "SOURCES")
    if(NOT runtime_SOURCES)
        set(runtime_SOURCES $<TARGET_PROPERTY:${program},SOURCES>)
    endif()
    bestiary_add_player(${program} ${runtime_SOURCES})
    if(BESTIARY_SUPERBUILD)
        return()
    elseif(BESTIARY_STANDALONE_EXPORTS)
        bestiary_copy_player(${program} desktop linux)
        bestiary_copy_player(${program} windows windows)
    else()
        bestiary_copy_player(${program} desktop "")
    endif()
endfunction()

# Adds the target PROGRAM-player, which is linked as players/PROGRAM/player in the build folder.
function(bestiary_add_player program)
    set(player ${program}-player)
    add_executable(${player} EXCLUDE_FROM_ALL ${ARGN})
    foreach(property INCLUDE_DIRECTORIES COMPILE_OPTIONS COMPILE_FEATURES LINK_OPTIONS LINK_DIRECTORIES)
        set_property(TARGET ${player} PROPERTY ${property} $<TARGET_PROPERTY:${program},${property}>)
    endforeach()
    # WIN32_EXECUTABLE makes a program that opens no console window.
    set_target_properties(${player} PROPERTIES OUTPUT_NAME player WIN32_EXECUTABLE ON
                                               RUNTIME_OUTPUT_DIRECTORY "$<1:${CMAKE_BINARY_DIR}/players/${program}>")
    target_link_options(${player} PRIVATE $<$<BOOL:${MSVC}>:/ENTRY:mainCRTStartup>)
    # This defines BESTIARY_SHIPPED, with which bestiary::run calls none of the tools, so the linker leaves them out.
    target_link_libraries(${player} PRIVATE Bestiary::Shipped)
    cmake_language(EVAL CODE "cmake_language(DEFER CALL bestiary_link_like [[${player}]] [[${program}]])")
    if(WIN32)
        # An export replaces all of the player's resources, and takes its manifest from this file.
        configure_file("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/windows.manifest" "${CMAKE_BINARY_DIR}/players/${program}/player.exe.manifest" COPYONLY)
    endif()
    set(bestiary_licences player)
    bestiary_ship_licence(bestiary "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../LICENSE")
endfunction()

# Adds the target PROGRAM-SUFFIX, which builds the player and copies it and its licences into PROGRAM-desktop. `system`
# names the second configuration to build it in, or is empty for this one.
function(bestiary_copy_player program suffix system)
    set(built "${CMAKE_BINARY_DIR}/${system}")
    set(folder "$<TARGET_FILE_DIR:${program}>/$<TARGET_FILE_BASE_NAME:${program}>-desktop")
    set(licences player-licences)
    if(system STREQUAL "windows" OR WIN32)
        set(licences player.exe-licences)
    endif()
    if(system)
        bestiary_second_build(${system})
        set(first bestiary_configure_${system})
        set(build COMMAND ${CMAKE_COMMAND} --build "${built}" --target ${program}-player)
    else()
        set(first ${program}-player)
    endif()
    add_custom_target(${program}-${suffix} ${build}
        COMMAND ${CMAKE_COMMAND} -E copy_directory "${built}/players/${program}" "${folder}"
        COMMAND ${CMAKE_COMMAND} -E rm -rf "${folder}/${licences}"
        COMMAND ${CMAKE_COMMAND} -E copy_directory "${built}/licences/player" "${folder}/${licences}"
        COMMENT "Bringing the ${suffix} runtime up to date" USES_TERMINAL VERBATIM)
    add_dependencies(${program}-${suffix} ${first})
endfunction()

# Gives the player the program's libraries and C++ standard. The call is deferred to the end of the folder's
# CMakeLists.txt, so that it sees all of the program's settings.
function(bestiary_link_like player program)
    get_target_property(libraries ${program} LINK_LIBRARIES)
    target_link_libraries(${player} PRIVATE ${libraries})
    bestiary_hide_build_paths(${player} ${program})
    get_target_property(standard ${program} CXX_STANDARD)
    if(standard)
        set_target_properties(${player} PROPERTIES CXX_STANDARD ${standard})
    endif()
endfunction()

# The project's folders may name its maker, and a player's copy has no use for them. So the target `shipped` is compiled
# with "." in their place: in the definitions that it takes from `program`, such as GAME_FOLDER, and in __FILE__.
function(bestiary_hide_build_paths shipped program)
    get_property(definitions TARGET ${program} PROPERTY COMPILE_DEFINITIONS)
    foreach(folder "${CMAKE_BINARY_DIR}" "${CMAKE_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}")
        string(REPLACE "${folder}" "." definitions "${definitions}")
        if(MSVC)
            target_compile_options(${shipped} PRIVATE "/d1trimfile:${folder}")
        else()
            target_compile_options(${shipped} PRIVATE "-ffile-prefix-map=${folder}=.")
        endif()
    endforeach()
    set_property(TARGET ${shipped} PROPERTY COMPILE_DEFINITIONS "${definitions}")
endfunction()
