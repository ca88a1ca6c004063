#include "history/save/name_table.h"

#include <algorithm>
#include <map>

#include <fmt/core.h>

#include "core/hash.h"
#include "core/paths.h"
#include "history/recording/content_hash.h"
#include "sim/systems/tiles.h"

namespace bestiary::history {
namespace {

char letter_of(const ActionCall& call) {
    switch (call.op) {
        case ActionOp::wait: return 'w';
        case ActionOp::wait_until: return 'u';
        case ActionOp::go: return 'g';
        default: return call.lasts ? 'm' : '-';
    }
}

std::vector<NameTable::Step> steps_of(const State& state) {
    std::vector<NameTable::Step> steps;
    for (const Statement& statement : state.script.steps) {
        steps.push_back({hash_string(statement.source->text)});
        for (const ActionCall& call : statement.actions) steps.back().actions += letter_of(call);
    }
    return steps;
}

NameTable::Kind names_of_kind(const Kind& kind) {
    using enum NameTable::Body;
    NameTable::Kind names{.name = kind.name,
                          .team = kind.team,
                          .body = kind.is_platformer()  ? platformer
                                  : kind.is_grid_body() ? grid
                                                        : free,
                          .block_size = static_cast<std::uint32_t>(kind.initial_block.size())};
    for (const State& state : kind.states) {
        names.states.push_back(state.name);
        names.state_clips.push_back(state.clip);
        if (kind.uses.steps) names.steps.push_back(steps_of(state));
    }
    // The first clip is the blank one. The others get a prefix, so that an unnamed clip is not mistaken for it.
    for (const Clip* clip : kind.appearance.clips)
        names.clips.push_back(names.clips.empty() ? "" : "clip " + clip->name);
    for (std::size_t id = 0; id < kind.variables.size(); ++id) {
        const VariableSlot& slot = kind.variables[id];
        const InitialValueExpr* key = computed_key(kind, static_cast<VariableId>(id));
        if (slot.declared)
            names.variables.push_back(
                {static_cast<std::uint16_t>(id), slot.offset, slot.initial, key == nullptr ? "" : key->source->text});
    }
    return names;
}

}  // namespace

std::uint64_t PlacementHasher::hash(std::size_t index, const Move& move, const Move& move_fields) {
    const auto write_position = [&](Vec2 at) { out_.signed_varint(to_value(move(at))); };
    out_.clear();
    write_position(level_.placements[index].at);
    out_.varint(level_.placements[index].facing.raw);
    const std::vector<InitialValueDef>& all = level_.initial_values;
    const auto is_earlier = [&](const InitialValueDef& def) { return def.placement < index; };
    for (auto def = std::partition_point(all.begin(), all.end(), is_earlier);
         def != all.end() && def->placement == index; ++def) {
        const Node& value = def->value;
        out_.text(value.key);
        if (def->is_creature) {
            write_position(level_.placements[static_cast<std::size_t>(value.number.raw / Number::one)].at);
            continue;
        }
        if (const auto route = static_cast<std::size_t>(value.number.raw / Number::one - 1);
            value.key == "route" && route < level_.routes.size()) {
            for (const Vec2 point : level_.routes[route]) write_position(point);
            continue;
        }
        out_.text(value.text);
        out_.signed_varint(value.number.raw + (value.flag ? 1 : 0));
        if (value.children.size() != 2) {
            for (const Node& part : value.children) out_.signed_varint(part.number.raw);
            continue;
        }
        const Number x = value.children[0].number, y = value.children[1].number;
        const Vec2 point{x.to_fixed(), y.to_fixed()}, shift = move_fields(point) - point;
        out_.signed_varint((x + Number(shift.x)).raw);
        out_.signed_varint((y + Number(shift.y)).raw);
    }
    return hash_string(out_.bytes());
}

const InitialValueExpr* computed_key(const Kind& kind, VariableId variable) {
    for (const InitialValueExpr& key : kind.computed_keys) {
        if (key.variable == variable) return &key;
    }
    return nullptr;
}

std::vector<NameTable::Placement> placements_of(const Game& game, const Level& level) {
    std::vector<NameTable::Placement> placements;
    PlacementHasher hasher(level);
    // A placement's kind does not count the game's director, which is first in `game.kinds`.
    for (const Placement& placement : level.placements)
        placements.push_back(
            {game.kinds[placement.kind + 1].name, hasher.hash(placements.size(), PlacementHasher::no_move)});
    return placements;
}

std::vector<std::string> tile_names_of(const Game& game) {
    std::vector<std::string> names;
    for (const Value name : game.tile_names) names.push_back(game.named(name).text);
    return names;
}

std::vector<std::string> level_names(const Game& game) {
    std::vector<std::string> names;
    std::map<std::string, int> seen;
    for (const Level& level : game.package.levels) {
        const Node* map = level.definition.find("map");
        std::string path = map != nullptr ? map->text : "";
        if (!level.name.text.empty()) path = path.substr(0, path.rfind('#')) + "#" + level.name.text;
        names.push_back(seen[path]++ == 0 ? path : fmt::format("{} ({})", path, seen[path]));
    }
    return names;
}

std::vector<std::string> room_names(const Game& game) {
    std::vector<std::string> names;
    for (const Room& room : game.package.rooms)
        names.push_back(std::string(room.is_stamp ? stamp_prefix : "") +
                        std::string(without_outside_folders(room.name)));
    return names;
}

NameTable name_table_of(const Game& game, std::size_t level, const Level* played,
                        std::optional<std::uint64_t> content_hash) {
    const Level& map = played != nullptr ? *played : game.package.levels[level];
    NameTable name_table{.game_id = game.kept_id,
                         .content_hash = content_hash ? *content_hash : recording::content_hash(game.package),
                         .data_words = static_cast<std::uint32_t>(tables_of(game.extensions).initial_data.size()),
                         .messages = game.messages,
                         .tiles = tile_names_of(game),
                         .sounds = {""},
                         .actions = game.controls.actions,
                         .axes = game.controls.axes,
                         .levels = level_names(game),
                         .rooms = room_names(game),
                         .tile_size = game.tile_size,
                         .size_in_tiles = map.size_in_tiles,
                         .tiles_hash = collision_hash(game, map.size, map.cells),
                         .music = game.levels[level].music.value_or(no_sound),
                         .placements = placements_of(game, map)};
    for (const Kind& kind : game.kinds) name_table.kinds.push_back(names_of_kind(kind));
    for (const Variable& variable : game.variables) name_table.variables.push_back({variable.name, variable.type});
    for (const Name& name : game.names) name_table.names.push_back(name.text);
    for (const Sound& sound : game.package.sounds) name_table.sounds.push_back(sound.name);
    for (const Screen& screen : game.interface.screens) {
        name_table.screens.push_back(screen.exists ? screen.name : "");
        name_table.menu_sizes.push_back(static_cast<std::uint32_t>(screen.menu.size()));
        if (!screen.has_repeats) continue;
        NameTable::Menu& menu = name_table.table_menus.emplace_back(NameTable::Menu{screen.name});
        for (const Element& item : screen.menu) menu.items.push_back(item.name);
    }
    return name_table;
}

}  // namespace bestiary::history
