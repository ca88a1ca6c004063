#include "language/tables/surroundings.h"

#include "language/tables/kind.h"

namespace bestiary::language {

Surroundings lower_surroundings(const SettingDef& own, const SettingDef& usual, Color background, const Game& game,
                                Problems& problems) {
    const auto finish = [&](const Node* SettingDef::* key, SurfaceLook otherwise) -> SurfaceLook {
        const Node* node = own.*key != nullptr ? own.*key : usual.*key;
        if (node == nullptr) return otherwise;
        if (is_art(node)) return {baked_sprite(node, game, problems)};
        if (node->type == Node::Type::flag && !node->flag) return {};
        return {.color = form::color().read(*node, problems)};
    };
    return {.floor = finish(&SettingDef::floor, {.color = Color{70, 66, 78, 255}}),
            .ceiling = finish(&SettingDef::ceiling, {}),
            .sky = finish(&SettingDef::sky, {}),
            .fog = own.fog.value_or(usual.fog.value_or(background)),
            .fog_distance = own.fog_distance.value_or(usual.fog_distance.value_or(16 * game.tile_size)),
            .side_light = own.side_light.value_or(usual.side_light.value_or(Number(0.75))).to_fixed()};
}

}  // namespace bestiary::language
