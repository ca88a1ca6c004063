#include "history/carry_over/room_edit.h"

#include <algorithm>
#include <map>

#include "core/hash.h"
#include "history/carry_over/sequence_alignment.h"
#include "history/carry_over/step_match.h"
#include "sim/generation/composition.h"

namespace bestiary::history {
namespace {

class RoomCarrier {
public:
    RoomCarrier(const StoredRoom& room, std::size_t level, const NameTable& old, const NameTable& now,
                const Translation& translation, const Game& game, const Level& map)
        : was_(room),
          old_(old),
          now_(now),
          translation_(translation),
          game_(game),
          level_(map),
          rules_(game.levels[level]),
          room_{{static_cast<std::uint32_t>(level), level_.size_in_tiles, rules_.at.value_or(Point{})}} {}

    StoredRoom run() {
        const IndexMap placements = match_placements();
        for (std::size_t i = 0; i < placements.size(); ++i) carry_creature(was_.creatures[i], placements[i]);
        if (!rules_.remembers) return room_;
        if (!was_.level_variables.empty()) {
            translation_.carry_block(old_.kinds[old_.first_level_director() + was_.identity.level],
                                     was_.level_variables, game_.kind(rules_.director), room_.level_variables, shift_);
        }
        const IndexMap maps = was_.stamps.empty() ? IndexMap() : match_names(old_.rooms, now_.rooms);
        for (const auto& [map, at] : was_.stamps) {
            const Point moved{at.x + shift_.x.floor() / game_.tile_size, at.y + shift_.y.floor() / game_.tile_size};
            if (maps[map] && old_.tile_size == now_.tile_size)
                room_.stamps.push_back({static_cast<std::uint32_t>(*maps[map]), moved});
        }
        for (const TileChange change : was_.tile_changes) {
            const std::optional<std::uint32_t> cell = new_cell(change.cell), tile = translation_.tile(change.tile);
            if (cell && tile) room_.tile_changes.push_back({*cell, *tile});
        }
        for (std::uint32_t cell = 0; cell < was_.explored.size() * 8; ++cell) {
            if (const auto moved = was_.is_explored(cell) ? new_cell(cell) : std::nullopt) room_.explore(*moved);
        }
        return room_;
    }

private:
    const NameTable::Kind& old_kind(const StoredCreature& one) const {
        return old_.kinds[static_cast<std::size_t>(one.kind)];
    }
    const Kind& placed_kind(std::size_t placement) const { return game_.kinds[level_.placements[placement].kind + 1]; }

    // Pairs the records that have no pair yet with placements of the same kind and the same key.
    template <typename OldKey, typename NewKey>
    void pair_by(IndexMap& matches, OldKey old_key, NewKey new_key) const {
        pair_equal_keys(
            matches, level_.placements.size(),
            [&](std::size_t i) -> std::optional<std::uint64_t> {
                const StoredCreature& one = was_.creatures[i];
                if (one.origin == 0) return std::nullopt;
                return hash_string(old_kind(one).name, static_cast<std::uint64_t>(old_key(one)));
            },
            [&](std::size_t i) { return hash_string(placed_kind(i).name, static_cast<std::uint64_t>(new_key(i))); });
    }

    // Works out how far the room's contents have moved within it, which is not at all if its size is unchanged.
    // Otherwise it is the most common move of its remembered creatures. If there are none, the contents are assumed to
    // have stayed where they were in the world.
    Vec2 find_shift() const {
        if (was_.identity.size_in_tiles == level_.size_in_tiles) return {};
        constexpr std::size_t most_voters = 64;
        const auto pixels = [](std::int64_t length) {
            return static_cast<int>(std::clamp<std::int64_t>(length, -limits::level_side, limits::level_side));
        };
        const Point from = was_.identity.at, to = room_.identity.at;
        Value best = to_value(Vec2{pixels(std::int64_t{from.x} - to.x), pixels(std::int64_t{from.y} - to.y)});
        std::map<Value, int> votes;
        for (std::size_t voter = 0; voter < std::min(was_.creatures.size(), most_voters); ++voter) {
            const StoredCreature& one = was_.creatures[voter];
            for (std::size_t i = 0; one.origin != 0 && i < level_.placements.size(); ++i) {
                if (level_.editor_ids.of(i) == one.editor_id && placed_kind(i).name == old_kind(one).name)
                    ++votes[to_value(level_.placements[i].at - one.start)];
            }
        }
        int most = votes[best];
        for (const auto& [shift, count] : votes) {
            if (count > most) std::tie(best, most) = std::pair(shift, count);
        }
        return to_point(best);
    }

    // Returns the present placement of each record. Those with no id in the editor are matched by position, and any
    // that are left over in order, since they have probably been moved.
    IndexMap match_placements() const {
        IndexMap matches(was_.creatures.size());
        const auto by_id_or_position = [](std::uint64_t id, Vec2 at) {
            return id != 0 ? static_cast<Value>(id) : to_value(at);
        };
        const auto position = [&](std::size_t i) { return to_value(level_.placements[i].at); };
        pair_by(
            matches, [&](const StoredCreature& one) { return by_id_or_position(one.editor_id, one.start + shift_); },
            [&](std::size_t i) { return by_id_or_position(level_.editor_ids.of(i), level_.placements[i].at); });
        pair_by(matches, [&](const StoredCreature& one) { return to_value(one.start + shift_); }, position);
        pair_by(matches, [&](const StoredCreature& one) { return to_value(one.start); }, position);
        pair_by(
            matches, [&](const StoredCreature& one) { return one.editor_id; },
            [&](std::size_t i) { return level_.editor_ids.of(i); });
        return matches;
    }

    void carry_creature(StoredCreature one, std::optional<std::size_t> placement) {
        const NameTable::Kind& was = old_kind(one);
        Vec2 moved = shift_;
        if (one.origin != 0) {
            if (!placement) return;
            moved = level_.placements[*placement].at - one.start;
            one.start += moved;
            one.editor_id = level_.editor_ids.of(*placement);
            one.origin = static_cast<std::uint32_t>(*placement + 1);
            one.kind = static_cast<KindId>(level_.placements[*placement].kind + 1);
        } else if (const std::optional<KindId> kind = translation_.kind(one.kind)) {
            one.kind = *kind;
        } else {
            return;
        }
        if (one.id) {
            const Kind& kind = game_.kind(one.kind);
            const NameTable::Kind& now = now_.kinds[static_cast<std::size_t>(one.kind)];
            const std::optional<std::size_t> state = match_names({was.states[one.state]}, now.states).front(),
                                             clip = match_names({was.clips[one.clip]}, now.clips).front();
            const bool plays_own_clip = !state || !clip || one.clip == was.state_clips[one.state];
            const StateId old_state = std::exchange(one.state, static_cast<StateId>(state.value_or(kind.start)));
            one.clip = plays_own_clip ? kind.states[one.state].clip : static_cast<ClipId>(*clip);
            one.team = kind.team != no_team ? kind.team : translation_.team(one.team);
            if (is_near_level(one.position + moved)) one.position += moved;
            const std::span<const Value> block = std::span(was_.variables).subspan(one.block);
            one.block = static_cast<std::uint32_t>(room_.variables.size());
            translation_.carry_block(was, block, kind, room_.variables, shift_);
            if (!now.steps.empty()) {
                const StepMatch::Steps none;
                carry_steps(one, StepMatch(state && old_state < was.steps.size() ? was.steps[old_state] : none,
                                           now.steps[one.state]));
            }
        }
        room_.creatures.push_back(one);
    }

    void carry_steps(const StoredCreature& one, const StepMatch& match) {
        const auto stored = [&](VariableId id) -> Value& {
            const VariableSlot& slot = game_.kind(one.kind).variables[static_cast<std::size_t>(id)];
            return room_.variables[one.block + static_cast<std::size_t>(slot.offset)];
        };
        match.carry(stored(VariableId::steps_position), stored(VariableId::steps_lasting));
    }

    std::optional<std::uint32_t> new_cell(std::uint32_t old) const {
        const int width = was_.identity.size_in_tiles.width, index = static_cast<int>(old);
        const int x = index % width + shift_.x.floor() / game_.tile_size,
                  y = index / width + shift_.y.floor() / game_.tile_size;
        const Size size = level_.size_in_tiles;
        if (x < 0 || y < 0 || x >= size.width || y >= size.height) return std::nullopt;
        return y * size.width + x;
    }

    const StoredRoom& was_;
    const NameTable& old_;
    const NameTable& now_;
    const Translation& translation_;
    const Game& game_;
    const Level& level_;
    const LevelRules& rules_;
    StoredRoom room_;
    Vec2 shift_ = find_shift();
};

}  // namespace

StoredRoom carry_room(const StoredRoom& room, std::size_t level, const NameTable& old, const NameTable& now,
                      const Translation& translation, const Content& content) {
    const Game& game = game_of(content);
    StoredRoom carried = RoomCarrier(room, level, old, now, translation, game, game.package.levels[level]).run();
    if (carried.stamps.empty()) return carried;
    // Now that the stamps' places are known, the creatures that they brought can be found again too.
    ComposedLevel stamped = compose_level(content, static_cast<std::uint32_t>(level), {});
    for (const PlacedRoom stamp : carried.stamps) add_stamp(stamped, stamp);
    StoredRoom whole = RoomCarrier(room, level, old, now, translation, game, stamped.level).run();
    whole.stamps = std::move(carried.stamps);
    return whole;
}

}  // namespace bestiary::history
