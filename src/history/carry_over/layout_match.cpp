#include "history/carry_over/layout_match.h"

#include "history/carry_over/level_edit.h"
#include "model/generation/layout.h"
#include "sim/generation/placed_rooms.h"

namespace bestiary::history {

bool carry_layout(const NameTable& old, Simulation& sim) {
    const Package& package = sim.game->package;
    const std::vector<std::string> names = room_names(*sim.game);
    const IndexMap matches = match_names(old.rooms, names);
    bool fits = true;
    std::size_t creatures = 0;
    for (RoomLayout* list : {&sim.placed_rooms, &sim.queued_stamps}) {
        RoomLayout kept;
        bool has_stamp = list == &sim.queued_stamps;
        for (const auto& [room, at] : *list) {
            // Two levels can each have a room of one name, so a room that has not moved in the list is preferred.
            const std::optional<std::size_t> now = room < names.size() && names[room] == old.rooms[room]
                                                       ? std::optional<std::size_t>(room)
                                                       : matches[room];
            if (!now) {
                fits = fits && old.rooms[room].starts_with(stamp_prefix);
                continue;
            }
            fits = fits && (package.rooms[*now].is_stamp || !has_stamp);
            has_stamp = package.rooms[*now].is_stamp;
            if (list == &sim.placed_rooms) creatures += package.rooms[*now].map.placements.size();
            if (old.tile_size == sim.game->tile_size || !has_stamp)
                kept.push_back({static_cast<std::uint32_t>(*now), at});
        }
        *list = std::move(kept);
    }
    const std::span<const PlacedRoom> layout = generated_rooms(sim);
    // `creatures` includes those of stamps that lie outside the level and never spawn, so the limit has some slack.
    fits =
        fits && creatures <= 4 * std::size_t{limits::creatures} &&
        (package.levels[sim.globals.level].generator.exists() ? is_playable(package.rooms, layout, sim.game->tile_size)
                                                              : layout.empty());
    fits ? compose_rooms(sim) : clear_rooms(sim, false);
    return fits;
}

void shift_stamps(const NameTable& old, const LevelNotes& notes, Simulation& sim) {
    RoomLayout rooms = sim.placed_rooms;
    const std::size_t first_stamp = generated_rooms(sim).size();
    if (first_stamp == rooms.size() && sim.queued_stamps.empty()) return;
    // The level is aligned without its stamps, which still lie where they did and would hold it in place.
    sim.placed_rooms.resize(first_stamp);
    compose_rooms(sim);
    const LevelShift shift = find_level_edit(old, notes, *sim.game, sim.level()).shift;
    const auto move = [&](PlacedRoom& stamp) { stamp.at = shift.new_corner(stamp.at); };
    for (std::size_t i = first_stamp; i < rooms.size(); ++i) move(rooms[i]);
    for (PlacedRoom& stamp : sim.queued_stamps) move(stamp);
    sim.placed_rooms = std::move(rooms);
    compose_rooms(sim);
}

}  // namespace bestiary::history
