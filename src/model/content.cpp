#include <bestiary/content.h>

#include <fmt/core.h>

#include "model/game.h"

namespace bestiary {

using namespace model;

namespace {

// Finds `name` in `known`, ignoring case. The first known name has the id `first`, and `what` names them in the error.
template <typename Id>
Result<Id> look_up(std::string_view name, const std::vector<std::string>& known, std::size_t first, const char* what) {
    for (std::size_t i = 0; i < known.size(); ++i) {
        if (lower_case(known[i]) == lower_case(name)) return static_cast<Id>(first + i);
    }
    return Problem{{}, fmt::format("no {} \"{:.60}\"{}", what, name, suggestion(name, known))};
}

}  // namespace

Content::Content(std::shared_ptr<const Game> game) : game_(std::move(game)) {}

const std::string& Content::name() const { return game_->name; }
Size Content::size() const { return game_->size; }
int Content::tile_size() const { return game_->tile_size; }
int Content::level_count() const { return static_cast<int>(game_->package.levels.size()); }
const Atlas& Content::atlas() const { return *game_->package.atlas; }

std::vector<KindView> Content::kinds() const {
    std::vector<KindView> kinds;
    for (std::size_t i = 1; i <= game_->package.creatures.size(); ++i) {
        // A map object that overrides a kind's keys adds a variant of it, with the same name. The name means the
        // original.
        const auto id = static_cast<KindId>(i);
        if (game_->named(game_->kind(id).name_id).kind == id) kinds.push_back({id, game_->kind(id).name});
    }
    return kinds;
}

std::vector<SoundView> Content::sounds() const {
    std::vector<SoundView> sounds;
    for (const Sound& sound : game_->package.sounds) sounds.push_back({sound.name, sound.file});
    return sounds;
}

Result<KindId> Content::kind(std::string_view name) const {
    std::vector<std::string> names;
    for (const Node& creature : game_->package.creatures) names.push_back(creature.key);
    return look_up<KindId>(name, names, 1, "creature");
}

Result<Action> Content::action(std::string_view name) const {
    return look_up<Action>(name, game_->controls.actions, 0, "action");
}

Result<Axis> Content::axis(std::string_view name) const { return look_up<Axis>(name, game_->controls.axes, 0, "axis"); }

}  // namespace bestiary
