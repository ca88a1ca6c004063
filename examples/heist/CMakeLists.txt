# cmake -S . -B build -G Ninja -DCMAKE_BUILD_TYPE=Release && cmake --build build
# Then use build/game in place of `bestiary`, with no game to name: build/game, build/game test, and so on.
cmake_minimum_required(VERSION 3.25)
project(Game LANGUAGES CXX)

find_package(Bestiary 0.1 REQUIRED)
add_executable(game main.cpp)
target_link_libraries(game PRIVATE Bestiary::Bestiary)
target_compile_definitions(game PRIVATE GAME_FOLDER="${PROJECT_SOURCE_DIR}")

# `build/game export` needs the target game-desktop or game-web.
bestiary_desktop_runtime(game)
bestiary_web_runtime(game)
