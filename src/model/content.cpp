#include <bestiary/content.h>

#include <fmt/core.h>

#include "model/game.h"

namespace bestiary {

using namespace model;

namespace {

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
int Content::level_count() const { return static_cast<int>(game_->package.levels.size()); }
const Atlas& Content::atlas() const { return *game_->package.atlas; }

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
