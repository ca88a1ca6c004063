// What the fuzzer tries: each parser, followed by all that a game would do with what it accepts.
#pragma once

#include <algorithm>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include <bestiary/bake.h>
#include <bestiary/world.h>

namespace bestiary::fuzz {

using Inputs = std::vector<std::string>;

struct Subject {
    std::string_view name;
    bool is_text = false;
    Inputs (*seeds)() = nullptr;  // Made of the project's own files. Each is accepted.
    bool (*accepts)(const std::string& input) = nullptr;
};

std::vector<Subject> art_subjects();
std::vector<Subject> editor_subjects();
std::vector<Subject> game_subjects();
std::vector<Subject> generated_subjects();
std::vector<Subject> sound_subjects();
std::vector<Subject> stored_subjects();
std::vector<Subject> all_subjects();

// Paths are from the project's root.
std::filesystem::path project_path(const std::string& path);
std::string project_file(const std::string& path);
// A game's files, in memory.
GameSource project_game(const std::string& folder);

// One or more in each view, and quick to play.
std::vector<Content> small_games();

// Returns a valid game whose rules are chosen by these bytes. It starts with `crowd` creatures of the kind "mob".
GameSource generated_game(std::string_view choices, int crowd);
std::string random_choices(std::uint32_t seed);

// Steps it with restless input, and draws it.
void play_a_little(World& world, int ticks);
bool plays(const Result<Content>& content, int ticks);

}  // namespace bestiary::fuzz
