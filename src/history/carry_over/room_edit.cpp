#include "history/carry_over/room_edit.h"

#include "history/carry_over/step_match.h"
#include "sim/generation/composition.h"

namespace bestiary::history {
namespace {

class RoomCarrier {
public:
    RoomCarrier(const StoredRoom& was, const LevelEdit& edit, const Versions& versions, CarriedRoom& carried)
        : was_(was),
          edit_(edit),
          old_(versions.old),
          now_(versions.now),
          game_(game_of(versions.content)),
          translation_(versions.translation.for_level(edit.shift, was.size_in_tiles, carried.room.size_in_tiles)),
          room_(carried.room),
          edited_(carried.edited) {}

    // `placements` are those of the new map, and `starts` are the positions of the old map's.
    void carry_creatures(std::span<const Placement> placements, std::span<const Vec2> starts) {
        for (StoredCreature one : was_.creatures) {
            const NameTable::Kind& was = old_.kinds[static_cast<std::size_t>(one.kind)];
            const std::size_t old = one.origin - 1;
            const std::optional<std::size_t> placement = old < starts.size() ? edit_.placements[old] : std::nullopt;
            const std::optional<KindId> kind = one.origin == 0 ? translation_.kind(one.kind) : std::nullopt;
            if (!placement && !kind) continue;
            one.kind = kind ? *kind : static_cast<KindId>(placements[*placement].kind + 1);
            one.position = edit_.shift.new_position(one.position);
            if (placement) {
                one.origin = static_cast<std::uint32_t>(*placement + 1);
                const Vec2 moved = one.position + (placements[*placement].at - edit_.shift.new_position(starts[old]));
                if (is_near_level(moved)) one.position = moved;
            }
            if (one.id) carry_state(one, was);
            room_.creatures.push_back(one);
        }
    }

    void carry_terrain() {
        if (!was_.level_variables.empty()) {
            translation_.carry_block(old_.kinds[old_.first_level_director() + was_.level], was_.level_variables,
                                     game_.kind(game_.levels[room_.level].director), room_.level_variables);
        }
        for (const TileChange change : was_.tile_changes) {
            if (const std::optional<TileChange> moved = translation_.tile_change(change))
                room_.tile_changes.push_back(*moved);
        }
        const auto cells = static_cast<std::uint32_t>(was_.size_in_tiles.width * was_.size_in_tiles.height);
        for (std::uint32_t cell = 0; cell < cells; ++cell) {
            if (const auto moved = was_.is_explored(cell) ? translation_.cell(cell) : std::nullopt)
                room_.explore(*moved);
        }
    }

private:
    void carry_state(StoredCreature& one, const NameTable::Kind& was) {
        const Kind& kind = game_.kind(one.kind);
        const NameTable::Kind& now = now_.kinds[static_cast<std::size_t>(one.kind)];
        const std::optional<std::size_t> state = match_names({was.states[one.state]}, now.states).front(),
                                         clip = match_names({was.clips[one.clip]}, now.clips).front();
        const bool plays_own_clip = !state || !clip || one.clip == was.state_clips[one.state];
        const StateId old_state = std::exchange(one.state, static_cast<StateId>(state.value_or(kind.start)));
        one.clip = plays_own_clip ? kind.states[one.state].clip : static_cast<ClipId>(*clip);
        one.team = kind.team != no_team ? kind.team : translation_.team(one.team);
        const std::span<const Value> block = std::span(was_.variables).subspan(one.block);
        one.block = static_cast<std::uint32_t>(room_.variables.size());
        translation_.carry_block(was, block, kind, room_.variables);
        if (has_edited_keys(was, kind, translation_)) edited_.push_back({room_.creatures.size(), {was, block}});
        if (!now.steps.empty()) {
            const StepMatch::Steps none;
            carry_steps(one, StepMatch(state && old_state < was.steps.size() ? was.steps[old_state] : none,
                                       now.steps[one.state]));
        }
    }

    void carry_steps(const StoredCreature& one, const StepMatch& match) {
        const auto stored = [&](VariableId id) -> Value& {
            const VariableSlot& slot = game_.kind(one.kind).variables[static_cast<std::size_t>(id)];
            return room_.variables[one.block + static_cast<std::size_t>(slot.offset)];
        };
        match.carry(stored(VariableId::steps_position), stored(VariableId::steps_lasting));
    }

    const StoredRoom& was_;
    const LevelEdit& edit_;
    const NameTable& old_;
    const NameTable& now_;
    const Game& game_;
    const Translation translation_;
    StoredRoom& room_;
    std::vector<EditedRecord>& edited_;
};

}  // namespace

CarriedRoom carry_room(const StoredRoom& room, const RoomNotes& notes, std::size_t level, const Versions& versions) {
    const Game& game = game_of(versions.content);
    const Level* map = &game.package.levels[level];
    const NameTable old_map{.tiles = versions.old.tiles,
                            .tile_size = versions.old.tile_size,
                            .size_in_tiles = room.size_in_tiles,
                            .placements = notes.placements};
    LevelEdit edit = find_level_edit(old_map, notes, game, *map);
    CarriedRoom carried{{static_cast<std::uint32_t>(level), map->size_in_tiles}};
    const bool remembers = game.levels[level].remembers;
    std::optional<ComposedLevel> stamped;
    if (remembers && !room.stamps.empty() && old_map.tile_size == game.tile_size) {
        const IndexMap maps = match_names(versions.old.rooms, versions.now.rooms);
        for (const auto& [stamp, at] : room.stamps) {
            if (maps[stamp])
                carried.room.stamps.push_back({static_cast<std::uint32_t>(*maps[stamp]), edit.shift.new_corner(at)});
        }
        // Now that the stamps' places are known, the creatures that they brought can be found again too.
        map = &stamped.emplace(stamped_level(versions.content, carried.room.level, carried.room.stamps)).level;
        edit = find_level_edit(old_map, notes, game, *map);
    }
    RoomCarrier carrier(room, edit, versions, carried);
    carrier.carry_creatures(map->placements, notes.starts);
    if (remembers) carrier.carry_terrain();
    return carried;
}

CarriedRoom carry_arrivals(const StoredRoom& arrivals, const LevelEdit& edit, const Versions& versions) {
    CarriedRoom carried{{.size_in_tiles = versions.now.size_in_tiles}};
    RoomCarrier(arrivals, edit, versions, carried).carry_creatures({}, {});
    return carried;
}

}  // namespace bestiary::history
