#include "fuzz/subjects.h"

#include <bestiary/draw.h>
#include <bestiary/renderer.h>

#include "core/files.h"
#include "support/yard.h"

namespace bestiary::fuzz {

using namespace core;

namespace fs = std::filesystem;

std::vector<Subject> all_subjects() {
    std::vector<Subject> all;
    for (const auto& some : {art_subjects(), editor_subjects(), game_subjects(), generated_subjects(), sound_subjects(),
                             stored_subjects()})
        all.insert(all.end(), some.begin(), some.end());
    return all;
}

fs::path project_path(const std::string& path) { return fs::path(SOURCE_DIR) / path; }

std::string project_file(const std::string& path) { return read_file(project_path(path)).or_exit(); }

GameSource project_game(const std::string& folder) {
    GameSource game;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(project_path(folder))) {
        if (entry.is_regular_file())
            game.files[entry.path().lexically_relative(project_path(folder)).generic_string()] =
                read_file(entry.path()).or_exit();
    }
    return game;
}

void play_a_little(World& world, int ticks) {
    // Crowds and large screens are allowed, but would take the time of thousands of other inputs.
    for (; ticks > 0 && world.creatures().size() < 2000; --ticks) world.step(test::restless(world.tick() + 1));
    DrawList list;
    build_draw_list(world, {.between = 0.5F, .overlay = world.tick() % 2 == 0, .size = Size{96, 64}}, list);
    Image picture;
    SoftRenderer(world.content().atlas()).draw(list, picture);
}

bool plays(const Result<Content>& content, int ticks) {
    if (!content) return false;
    World world(*content);
    play_a_little(world, 0);
    play_a_little(world, ticks);
    return true;
}

}  // namespace bestiary::fuzz
