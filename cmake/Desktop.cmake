# bestiary_desktop_runtime(PROGRAM [SOURCES file...])
#
# Adds the target PROGRAM-desktop to a program whose `main` calls bestiary::run. The target builds the runtime that the
# program's `export --desktop` copies: a folder beside the program, with the same sources linked without the tools, and
# the shared libraries that they need.
function(bestiary_desktop_runtime program)
    if(EMSCRIPTEN)
        return()
    endif()
    cmake_parse_arguments(PARSE_ARGV 1 runtime "" "" "SOURCES")
    if(NOT runtime_SOURCES)
        set(runtime_SOURCES $<TARGET_PROPERTY:${program},SOURCES>)
    endif()
    set(player ${program}-player)
    add_executable(${player} EXCLUDE_FROM_ALL ${runtime_SOURCES})
    foreach(property INCLUDE_DIRECTORIES COMPILE_OPTIONS COMPILE_FEATURES LINK_OPTIONS LINK_DIRECTORIES)
        set_property(TARGET ${player} PROPERTY ${property} $<TARGET_PROPERTY:${program},${property}>)
    endforeach()
    # This defines BESTIARY_SHIPPED, with which bestiary::run calls none of the tools, so the linker leaves them out.
    target_link_libraries(${player} PRIVATE Bestiary::Shipped)
    cmake_language(EVAL CODE "cmake_language(DEFER CALL bestiary_link_like [[${player}]] [[${program}]])")
    if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
        # The system's own sound, window and driver libraries are preferred, so the copies in lib/spare come last.
        set_target_properties(${player} PROPERTIES BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH
            "$ORIGIN/lib;/usr/lib/${CMAKE_LIBRARY_ARCHITECTURE};/usr/lib64;/usr/lib;$ORIGIN/lib/spare")
        target_link_options(${player} PRIVATE LINKER:--disable-new-dtags,--as-needed,--strip-all)
    endif()
    add_custom_target(${program}-desktop
        COMMAND ${CMAKE_COMMAND} "-DPLAYER=$<TARGET_FILE:${player}>" "-DCOMPILER=${CMAKE_CXX_COMPILER}"
                "-DFOLDER=$<TARGET_FILE_DIR:${program}>/$<TARGET_FILE_BASE_NAME:${program}>-desktop"
                -P "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/GatherLibraries.cmake"
        DEPENDS ${player} COMMENT "Bringing the desktop runtime up to date" VERBATIM)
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
