# Builds the program `bestiary`, its command line, and the runtimes that it exports games with.
if(BESTIARY_PLAYER_ONLY)
    add_executable(bestiary runtime/main.cpp)
    bestiary_compile_options(bestiary)
    target_link_libraries(bestiary PRIVATE Bestiary::Bestiary)
    bestiary_desktop_runtime(bestiary SOURCES runtime/main.cpp)
    if(EMSCRIPTEN)
        bestiary_web_runtime(bestiary)
        add_executable(bestiary_viewer runtime/viewer.cpp)
        bestiary_compile_options(bestiary_viewer)
        target_link_libraries(bestiary_viewer PRIVATE bestiary_tools)
        bestiary_link_for_page(bestiary_viewer)
    endif()
    return()
endif()

# The command line, for the program `bestiary` and for a game's own.
file(GLOB sources CONFIGURE_DEPENDS commands/*.cpp)
add_library(bestiary_commands STATIC ${sources})
bestiary_compile_options(bestiary_commands)
target_include_directories(bestiary_commands PRIVATE ../include)
target_link_libraries(bestiary_commands PRIVATE fmt::fmt CLI11::CLI11 nlohmann_json::nlohmann_json PkgConfig::httplib
                                        INTERFACE $<LINK_ONLY:bestiary_editor>)
target_link_libraries(bestiary_all INTERFACE $<LINK_ONLY:bestiary_commands>)

if(BESTIARY_WASM_TOOLS)
    file(GLOB sources CONFIGURE_DEPENDS wasm/*.cpp)
    add_executable(bestiary ${sources})
    bestiary_compile_options(bestiary)
    target_include_directories(bestiary PRIVATE commands)
    target_link_libraries(bestiary PRIVATE Bestiary::Bestiary bestiary_core)
    bestiary_link_wasm_tools(bestiary)
    return()
endif()

add_executable(bestiary-embed EXCLUDE_FROM_ALL embed/main.cpp)
bestiary_compile_options(bestiary-embed)
target_link_libraries(bestiary-embed PRIVATE bestiary_bake fmt::fmt)

file(GLOB games CONFIGURE_DEPENDS LIST_DIRECTORIES true ${PROJECT_SOURCE_DIR}/games/*)
list(FILTER games EXCLUDE REGEX "\\.[^/]*$")
list(APPEND games ${CMAKE_CURRENT_SOURCE_DIR}/menu)
file(GLOB_RECURSE game_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/games/* menu/*)
list(FILTER game_files EXCLUDE REGEX "/tests/[^/]*$")
file(GLOB_RECURSE template_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/templates/*)
# A cross build cannot run bestiary-embed, so it is given the pack of a native build.
set(BESTIARY_PACK "" CACHE FILEPATH "A ready pack of the built-in games and templates, to use in place of baking them")
set(pack "${BESTIARY_PACK}")
if(NOT pack)
    set(pack ${PROJECT_BINARY_DIR}/generated/built_in.pack)
    add_custom_command(OUTPUT ${pack} COMMAND bestiary-embed ${pack} ${PROJECT_SOURCE_DIR}/templates ${games}
                       DEPENDS bestiary-embed ${game_files} ${template_files} COMMENT "Baking the built-in games" VERBATIM)
endif()

add_executable(bestiary bestiary/main.cpp)
set_source_files_properties(bestiary/main.cpp PROPERTIES OBJECT_DEPENDS "${pack}" COMPILE_DEFINITIONS "BESTIARY_PACK=\"${pack}\""
                                                         SKIP_UNITY_BUILD_INCLUSION ON)
# A project that only links the library need not wait for the sample games.
set_target_properties(bestiary PROPERTIES EXCLUDE_FROM_ALL $<NOT:$<BOOL:${PROJECT_IS_TOP_LEVEL}>>)
bestiary_compile_options(bestiary)
set_target_properties(bestiary PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_include_directories(bestiary PRIVATE commands)
target_link_libraries(bestiary PRIVATE Bestiary::Bestiary bestiary_core)
if(WIN32)
    configure_file(bestiary/resources.rc.in resources.rc @ONLY)
    set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/resources.rc PROPERTIES OBJECT_DEPENDS "${pack}")
    target_sources(bestiary PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/resources.rc)
endif()

# The engine's own Windows configuration also builds bestiary.exe and the tests.
bestiary_second_build(windows -DBESTIARY_PLAYER_ONLY=$<NOT:$<BOOL:${PROJECT_IS_TOP_LEVEL}>> "-DBESTIARY_PACK=${pack}")
bestiary_web_runtime(bestiary)
bestiary_page_folder(bestiary viewer bestiary_viewer)
bestiary_desktop_runtime(bestiary SOURCES runtime/main.cpp)
