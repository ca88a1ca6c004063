add_executable(bestiary-embed embed/main.cpp)
bestiary_compile_options(bestiary-embed)
target_link_libraries(bestiary-embed PRIVATE bestiary_bake fmt::fmt)

file(GLOB games CONFIGURE_DEPENDS LIST_DIRECTORIES true ${PROJECT_SOURCE_DIR}/games/*)
list(FILTER games EXCLUDE REGEX "\\.[^/]*$")
file(GLOB_RECURSE game_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/games/*)
set(built_in_games ${PROJECT_BINARY_DIR}/generated/built_in_games.cpp)
add_custom_command(OUTPUT ${built_in_games} COMMAND bestiary-embed ${built_in_games} ${games}
                   DEPENDS bestiary-embed ${game_files} COMMENT "Baking the built-in games" VERBATIM)
set_source_files_properties(${built_in_games} PROPERTIES COMPILE_OPTIONS $<$<NOT:$<BOOL:${MSVC}>>:-Wno-overlength-strings>)

file(GLOB sources CONFIGURE_DEPENDS bestiary/*.cpp)
add_executable(bestiary ${sources} ${built_in_games})
bestiary_compile_options(bestiary)
set_target_properties(bestiary PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_compile_definitions(bestiary PRIVATE BESTIARY_VERSION="${PROJECT_VERSION}")
target_include_directories(bestiary PRIVATE bestiary)
target_link_libraries(bestiary PRIVATE Bestiary::Bestiary fmt::fmt CLI11::CLI11 nlohmann_json::nlohmann_json)
