// Finds the game that a command is about. In the `bestiary` program, the GAME argument names a folder, a bundle or a
// built-in game. In a game with its own C++, there is no such argument, and the game is always the program's own.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include <bestiary/program.h>
#include <bestiary/recording.h>

#include "reporting.h"

namespace bestiary::cli {

// The contents of some files, by their paths.
using FileContents = std::map<std::string, std::string>;

// The games and the templates that come with the program.
struct BuiltIns {
    std::vector<std::string> game_names;
    std::function<Result<Content>(const std::string& name)> load_game;
    std::function<Result<FileContents>(const std::string& name)> template_files;
};

// Returns the cache in $BESTIARY_CACHE, or else in the user's usual folder for caches. Its folder is empty if the
// environment names neither.
BakeCache user_cache();

class Games {
public:
    // The name of the menu, which is built in like a game but is not listed as one.
    static constexpr const char* menu = "menu";

    explicit Games(BuiltIns built_ins) : built_ins_(std::move(built_ins)) {}
    explicit Games(const Program& own) : program_(own), is_own_(true), allowed_(own.game.allow) {}

    // Lets every game include files from this path, even though it is outside the game's folder.
    void allow(std::filesystem::path path) { allowed_.push_back(std::move(path)); }
    // Returns the paths given to `allow`, and those that the program's own code allows.
    const std::vector<std::filesystem::path>& allowed() const { return allowed_; }

    // Whether the program is a game with its own C++. If it is, `find`, `source_of` and `recorded_as` ignore `name`.
    bool is_own() const { return is_own_; }
    std::string built_in_names() const;
    Result<FileContents> template_files(const std::string& name) const { return built_ins_.template_files(name); }

    // Whether `name` is a game's folder, a file or a built-in game.
    bool exists(const std::string& name) const { return is_built_in(name) || is_on_disk(name); }
    Result<Content> find(const std::string& name, const BakeCache& cache = user_cache()) const;
    Result<Content> find_built_in(const std::string& name) const;
    // Returns the name under which `find` finds the recording's game, if that game is on disk or is the program's own.
    std::optional<std::string> path_recorded(const Recording& recording) const;
    // Loads the recording's game. If it is not found, this tries each built-in game, which may rewind the recording.
    Result<Content> find_recorded(Recording& recording) const;
    // Returns what to bake, or nothing for a bundle or a built-in game.
    std::optional<GameSource> source_of(const std::string& name, const BakeCache& cache = user_cache()) const;
    // Returns a RecordingDef with the fields that let a replay find this game.
    RecordingDef recorded_as(const std::string& name) const;

    // The program's own C++. In the `bestiary` program, this has no extensions and no functions.
    const Program& program() const { return program_; }

private:
    bool is_built_in(const std::string& name) const;
    bool is_on_disk(const std::string& name) const;

    BuiltIns built_ins_;
    Program program_;
    bool is_own_ = false;
    std::vector<std::filesystem::path> allowed_;
};

}  // namespace bestiary::cli
