// Compiles the maps that are laid into levels during play, and the part of a level's key `generate` that is a rule.
#include "language/rules/script.h"
#include "language/tables/steps.h"
#include "model/generation/layout.h"

namespace bestiary::language {

void declare_stamps(const Game& game, Symbols& symbols) {
    for (const Room& room : game.package.rooms) {
        if (room.is_stamp) symbols.stamps.add(room.name);
    }
}

void compile_pool_rooms(std::vector<Scope>& scopes, Problems& problems) {
    Game& game = scopes.front().game;
    for (const Room& room : game.package.rooms) {
        game.rooms.push_back({.initial_values = compile_placed_values(room.map, scopes, problems)});
        const bool is_in_order = room.is_stamp == (game.rooms.size() <= scopes.front().symbols.stamps.all().size());
        if (!is_in_order || room.map.size_in_tiles != tiles_to_cover(room.map.size, game.tile_size))
            report(problems, game.package.game, "a room was baked for another game");
    }
}

void compile_generators(std::vector<Scope>& scopes, Problems& problems) {
    Game& game = scopes.front().game;
    for (std::size_t i = 0; i < game.levels.size(); ++i) {
        const Level& level = game.package.levels[i];
        if (!level.generator.exists()) continue;
        if (!is_playable(game.package.rooms, level.generator.fallback, game.tile_size))
            report(problems, level.definition, "this level's rooms were baked for another game");
        const Node* keys = level.definition.find("generate");
        const Node* count = keys != nullptr ? keys->find("count") : nullptr;
        if (count == nullptr || count->type != Node::Type::text) continue;
        Scope& scope = scopes[static_cast<std::size_t>(game.levels[i].director)];
        game.levels[i].room_count = compile_expression(*count, Type::number, {}, scope, problems);
    }
}

}  // namespace bestiary::language
