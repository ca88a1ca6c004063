// The games that a command line can play: any that is named, or else the one that its program is.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <bestiary/program.h>
#include <bestiary/recording.h>

#include "outcomes.h"

namespace bestiary::cli {

// A game's bundle, or a file of a template.
struct BuiltIn {
    std::string_view name;
    std::string_view bytes;
};

// In $BESTIARY_CACHE, or the user's usual folder for caches.
BakeCache user_cache();

class Games {
public:
    // Built in like a game, but not listed as one.
    static constexpr const char* menu = "menu";

    Games(std::vector<BuiltIn> built_in, std::vector<BuiltIn> templates)
        : built_in_(std::move(built_in)), templates_(std::move(templates)) {}
    explicit Games(const Program& own) : own_(&own) {}

    // Lets every game ship files from this place outside its folder.
    void allow(std::filesystem::path place) { allowed_.push_back(std::move(place)); }
    // Those places, and the ones that the program's own code allows.
    std::vector<std::filesystem::path> allowed() const;

    // If so, every `name` is ignored.
    bool is_own() const { return own_ != nullptr; }
    std::string built_in_names() const;
    std::map<std::string, std::string> template_files(const std::string& name) const;

    // Whether it names a game's folder, a file, or a built-in game.
    bool exists(const std::string& name) const { return built_in(name) != nullptr || is_on_disk(name); }
    Result<Content> find(const std::string& name, const BakeCache& cache = user_cache()) const;
    Result<Content> find_built_in(const std::string& name) const;
    // The name of its game, if that is on the disk or the program's own.
    std::optional<std::string> path_recorded(const Recording& recording) const;
    Result<Content> find_recorded(Recording& recording) const;
    // Nothing for a bundle or a built-in game.
    std::optional<GameSource> source_of(const std::string& name, const BakeCache& cache = user_cache()) const;
    // Says in a recording where its game is.
    RecordingDef recorded_as(const std::string& name) const;

    // The program's own code, if it has any.
    Extensions extensions() const { return is_own() ? own_->game.extensions : Extensions(); }
    void start(World& world) const;
    void after_tick(World& world) const;

private:
    const BuiltIn* built_in(const std::string& name) const;
    bool is_on_disk(const std::string& name) const;

    std::vector<BuiltIn> built_in_;
    std::vector<BuiltIn> templates_;
    const Program* own_ = nullptr;
    std::vector<std::filesystem::path> allowed_;
};

}  // namespace bestiary::cli
