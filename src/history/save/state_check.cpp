#include "history/save/state_check.h"

#include <algorithm>

#include "core/limits.h"
#include "core/sort.h"
#include "history/recording/format.h"
#include "sim/systems/playback.h"

namespace bestiary::history {
namespace {

template <typename List, typename Test>
bool all_of(const List& list, Test test) {
    return std::all_of(list.begin(), list.end(), test);
}

template <typename Index, typename List>
bool is_index_of(Index index, const List& list) {
    return static_cast<std::uint64_t>(index) < list.size();
}

bool is_inside_level(Point cell, Size size_in_tiles) {
    return cell.x >= 0 && cell.y >= 0 && cell.x < size_in_tiles.width && cell.y < size_in_tiles.height;
}

// A jump may be simulated from the stored motion before the body next moves, with arithmetic that does not saturate.
bool is_valid_platformer(const PlatformerState& body) {
    const Motion& m = body.motion;
    return m.footing <= Footing::ladder && is_near_level(m.at) && abs(m.speed.y) <= limits::level_side / 4 &&
           body.plan.count <= body.plan.inputs.size();
}

bool is_valid_camera(const Camera& camera) {
    const auto is_zoom = [](Number zoom) { return zoom >= 0.25 && zoom <= 16; };
    const auto is_ticks = [](std::int32_t ticks) { return ticks >= 0 && ticks <= 60 * ticks_per_second; };
    return is_zoom(camera.zoom) && is_zoom(camera.previous_zoom) && is_zoom(camera.wanted_zoom) &&
           camera.zoom_speed >= -16 && camera.zoom_speed <= 16 && is_ticks(camera.zoom_ticks) &&
           is_ticks(camera.ease_ticks);
}

bool is_valid_transition(const ScreenTransition& transition) {
    const auto is_sign = [](int part) { return part >= -1 && part <= 1; };
    return transition.stage <= ScreenTransition::Stage::sliding && transition.style <= TransitionStyle::slide &&
           is_sign(transition.direction.x) && is_sign(transition.direction.y) && transition.age >= Time{} &&
           transition.length >= Time{} && transition.length <= Time::ms(10'000);
}

bool is_valid_slow_motion(const SlowMotion& slow) {
    return slow.speed >= 0.01 && slow.speed <= 1 && slow.phase >= 0 && slow.phase < 1;
}

// Implements `is_valid`. The name table is checked first, because the other checks rely on it.
class StateCheck {
public:
    StateCheck(const NameTable& names, const WorldState& state) : names_(names), state_(state), c_(state.creatures) {}

    bool passes() const {
        return has_valid_names() && has_valid_globals() && has_valid_creatures() && has_valid_queues() &&
               has_valid_tiles_and_screens() && has_valid_rooms() &&
               state_.saved_block.size() == names_.kinds[0].block_size &&
               is_valid_block(names_.kinds[0], state_.saved_block, 0);
    }

private:
    bool is_valid_value(VariableId id, Value held) const {
        if (!is_index_of(id, names_.variables)) return false;
        const Type type = names_.variables[static_cast<std::size_t>(id)].type;
        return type == Type::name     ? is_index_of(held, names_.names)
               : type == Type::flag   ? held == 0 || held == 1
               : type == Type::number ? held != INT64_MIN
                                      : true;
    }

    bool is_valid_write(const QueuedWrite& write) const {
        if (write.how > Assignment::divide) return false;
        if (write.variable >= VariableId::position) return true;
        if (!is_valid_value(write.variable, write.value)) return false;
        const Type type = names_.variables[static_cast<std::size_t>(write.variable)].type;
        return write.how == Assignment::set || type == Type::number || type == Type::point;
    }

    bool has_valid_names() const {
        const auto kind = [&](const NameTable::Kind& one) {
            return one.state_clips.size() == one.states.size() && one.block_size >= names_.data_words &&
                   all_of(one.variables, [&](const NameTable::KindVariable& variable) {
                       return is_valid_value(VariableId{variable.variable}, variable.initial) &&
                              variable.offset < std::int64_t{one.block_size};
                   });
        };
        return names_.kinds.size() > names_.levels.size() && all_of(names_.kinds, kind) &&
               names_.menu_sizes.size() == names_.screens.size() && names_.actions.size() <= max_actions &&
               names_.axes.size() <= max_axes && names_.size_in_tiles.width > 0 && names_.size_in_tiles.height > 0 &&
               names_.cell_count() <= limits::tiles;
    }

    bool has_valid_globals() const {
        const Globals& g = state_.globals;
        const auto tween = [](const Tween& one) { return one.age.raw >= 0 && one.length.raw >= 0; };
        return g.tick >= 0 && g.tick < max_tick && g.clock >= 0 && g.clock < max_tick && g.played >= 0 &&
               g.played < max_tick && is_index_of(g.level, names_.levels) &&
               is_index_of(g.destination, names_.levels) && g.level_change <= LevelChange::crossing &&
               is_index_of(g.music, names_.sounds) && recording::is_in_range(g.input) && tween(g.shake) &&
               is_valid_camera(g.camera) && is_valid_transition(g.transition) && is_valid_slow_motion(g.slow_motion) &&
               all_of(state_.waiting_input, recording::is_in_range) && tween(g.darkness);
    }

    bool is_valid_block(const NameTable::Kind& kind, const std::vector<Value>& values, std::size_t first) const {
        return first + kind.block_size <= values.size() &&
               all_of(kind.variables, [&](const NameTable::KindVariable& variable) {
                   return variable.offset < 0 ||
                          is_valid_value(VariableId{variable.variable},
                                         values[first + static_cast<std::size_t>(variable.offset)]);
               });
    }

    bool is_creature(KindId kind) const {
        return kind != KindId::none && static_cast<std::size_t>(kind) < names_.first_level_director();
    }

    bool is_valid_slot(Slot slot) const {
        if (c_.serial[slot] == 0) return !is_director(slot);
        const std::size_t director = slot == game_slot ? 0 : names_.first_level_director() + state_.globals.level;
        if (is_director(slot) ? c_.kind[slot] != static_cast<KindId>(director) : !is_creature(c_.kind[slot]))
            return false;
        const NameTable::Kind& kind = names_.kinds[static_cast<std::size_t>(c_.kind[slot])];
        const ColumnLimits limit{kind.states.size(), kind.clips.size(), names_.placements.size(), c_.slots(),
                                 is_director(slot)};
        return c_.is_within_bounds(slot, limit) && is_valid_block(kind, state_.variables, c_.block[slot]) &&
               (kind.body != NameTable::Body::platformer || slot < state_.platformer_states.size());
    }

    bool has_valid_creatures() const {
        if (c_.slots() <= level_slot) return false;
        std::vector<Slot> free, listed = state_.free_slots;
        for (Slot slot = 0; slot < c_.slots(); ++slot) {
            if (!is_valid_slot(slot)) return false;
            if (c_.serial[slot] == 0) free.push_back(slot);
        }
        compact_sort(listed.begin(), listed.end());
        return free == listed && all_of(state_.platformer_states, is_valid_platformer);
    }

    bool has_valid_queues() const {
        const auto message = [&](const Message& one) {
            // No number has the value that stands for no point.
            const bool may_lack_point =
                one.id == MessageId::noise || one.id == MessageId::help || one.id == MessageId::tap;
            return one.id < MessageId::first_named + names_.messages.size() &&
                   (one.detail != no_point || may_lack_point);
        };
        std::size_t initial_values = 0;
        const auto spawn = [&](const QueuedSpawn& one) {
            initial_values += one.initial_value_count;
            return is_creature(one.kind) && one.player < max_players &&
                   initial_values <= state_.initial_values.size() &&
                   std::size_t{one.first_initial_value} + one.initial_value_count <= state_.initial_values.size();
        };
        const auto write = [&](const QueuedWrite& one) { return is_valid_write(one); };
        const auto initial = [&](const InitialValue& one) { return is_valid_value(one.variable, one.value); };
        const auto hit = [&](const HitRecord& one) { return one.attacker_slot < c_.slots(); };
        return all_of(state_.messages, message) && all_of(state_.writes, write) &&
               all_of(state_.queued_spawns, spawn) && all_of(state_.initial_values, initial) &&
               all_of(state_.hit_records, hit);
    }

    bool is_valid_placed_room(PlacedRoom placed) const {
        const int reach = limits::level_side / std::max(names_.tile_size, 1);
        return is_index_of(placed.room, names_.rooms) && std::min(placed.at.x, placed.at.y) >= -reach &&
               std::max(placed.at.x, placed.at.y) <= reach;
    }

    bool has_valid_tiles_and_screens() const {
        const auto tile = [&](TileChange change) {
            return change.cell < names_.cell_count() && is_index_of(change.tile, names_.tiles);
        };
        const auto screen = [&](const OpenScreen& open) {
            return is_index_of(open.id, names_.screens) && open.selected < std::max(names_.menu_sizes[open.id], 1U) &&
                   open.age >= Time{} && open.scroll >= 0 && open.scroll <= static_cast<int>(limits::repeated_elements);
        };
        const auto order = [&](std::int32_t id) { return id == close_screen || is_index_of(id, names_.screens); };
        const auto room = [&](PlacedRoom placed) { return is_valid_placed_room(placed); };
        return state_.placed_rooms.size() + state_.queued_stamps.size() <= limits::stamps &&
               all_of(state_.placed_rooms, room) && all_of(state_.queued_stamps, room) &&
               all_of(state_.tile_changes, tile) && all_of(state_.tile_writes, tile) &&
               all_of(state_.screens, screen) && all_of(state_.screen_orders, order) &&
               (state_.explored.empty() || std::ssize(state_.explored) == names_.cell_count());
    }

    bool is_valid_room(const StoredRoom& room) const {
        const std::uint32_t level = room.level;
        const Size size = room.size_in_tiles;
        const auto creature = [&](const StoredCreature& one) {
            if (!is_creature(one.kind)) return false;
            const NameTable::Kind& kind = names_.kinds[static_cast<std::size_t>(one.kind)];
            return !one.id || (is_index_of(one.state, kind.states) && is_index_of(one.clip, kind.clips) &&
                               one.player < max_players && one.time >= Time{} && is_near_level(one.position) &&
                               is_valid_block(kind, room.variables, one.block));
        };
        const auto tile = [&](TileChange change) {
            return size.width > 0 && change.cell < std::int64_t{size.width} * size.height &&
                   is_index_of(change.tile, names_.tiles);
        };
        const auto stamp = [&](PlacedRoom placed) {
            return is_valid_placed_room(placed) && names_.rooms[placed.room].starts_with(stamp_prefix);
        };
        if (!is_index_of(level, names_.levels) || room.stamps.size() > limits::stamps || !all_of(room.stamps, stamp))
            return false;
        const NameTable::Kind& director = names_.kinds[names_.first_level_director() + level];
        return all_of(room.creatures, creature) && all_of(room.tile_changes, tile) &&
               (room.explored.empty() || size.width > 0) && std::ssize(room.explored) <= limits::tiles / 8 &&
               (room.level_variables.empty() || (room.level_variables.size() == director.block_size &&
                                                 is_valid_block(director, room.level_variables, 0)));
    }

    bool has_valid_rooms() const {
        std::int64_t previous = -1;
        const auto room = [&](const StoredRoom& one) {
            const Size size = one.size_in_tiles;
            return std::exchange(previous, one.level) < one.level && size.width > 0 && size.height > 0 &&
                   std::int64_t{size.width} * size.height <= limits::tiles && is_valid_room(one);
        };
        return all_of(state_.rooms, room) && is_valid_room(state_.arrivals);
    }

    const NameTable& names_;
    const WorldState& state_;
    const Creatures& c_;
};

// Returns whether the creature's clip, direction and step pick out a frame that its sprite has.
bool shows_a_frame(const Kind& kind, const Creatures& c, Slot slot) {
    const bool is_blank = c.clip[slot] == blank_clip;
    const Clip& playing = *kind.appearance.clips[c.clip[slot]];
    const Clip& shown = is_blank ? *kind.appearance.clips[kind.states[c.state[slot]].fallback_clip] : playing;
    if (!is_index_of(c.direction[slot], shown.directions)) return false;
    const Direction& direction = playing.directions[is_blank ? 0 : c.direction[slot]];
    // Advancing the animation must not overflow.
    constexpr std::int32_t room = Time::ticks(100).raw * Fixed::one;
    return c.step[slot] < Playback(playing, direction).length() && c.into_step[slot] >= 0 &&
           c.into_step[slot] < INT32_MAX - room && c.step_lasts[slot] >= 0;
}

// Returns whether the blocks of variables, both used and free, are in range and do not overlap.
bool has_separate_blocks(const Game& game, const WorldState& state) {
    std::vector<bool> taken(state.variables.size());
    const auto take = [&](std::uint64_t first, const Kind& kind) {
        if (first > taken.size() || kind.initial_block.size() > taken.size() - first) return false;
        for (std::size_t word = first; word < first + kind.initial_block.size(); ++word) {
            if (taken[word]) return false;
            taken[word] = true;
        }
        return true;
    };
    const Creatures& c = state.creatures;
    if (state.free_blocks.size() != game.kinds.size() || c.block[game_slot] != 0) return false;
    for (Slot slot = 0; slot < c.slots(); ++slot) {
        if (c.serial[slot] != 0 && !take(c.block[slot], game.kind(c.kind[slot]))) return false;
    }
    for (std::size_t kind = 0; kind < game.kinds.size(); ++kind) {
        for (std::int64_t free = state.free_blocks[kind]; free >= 0;
             free = state.variables[static_cast<std::size_t>(free)]) {
            if (!game.is_creature(static_cast<KindId>(kind)) ||
                !take(static_cast<std::uint64_t>(free), game.kinds[kind]))
                return false;
        }
    }
    return true;
}

bool is_valid_query(const SearchQuery& query, Size size_in_tiles, int tile_size) {
    const auto span = [](int tiles) { return tiles >= 0 && tiles <= max_body_span; };
    Size cells = size_in_tiles;
    if (query.is_fine()) {
        const auto body = [&](Fixed side) {
            return side.floor() / 2 >= query.cell_size && side <= max_body_span * tile_size;
        };
        if (query.cell_size < 0 || query.cell_size > tile_size || !body(query.body.x) || !body(query.body.y))
            return false;
        const Size field = field_size(query, size_in_tiles, tile_size);
        cells = {std::max(field.width, 1), std::max(field.height, 1)};
        if (std::int64_t{cells.width} * cells.height > max_fine_cells) return false;
    }
    return is_inside_level(query.goal, cells) && span(query.span.width) && span(query.span.height) &&
           (query.walker == nowhere || is_inside_level(query.walker, cells));
}

bool is_valid_distance_field(const DistanceField& distances, Size size_in_tiles, int tile_size) {
    const DistanceField::Progress& progress = distances.progress;
    const auto is_ring = [](int ring) { return ring >= 0 && ring <= 2 * limits::level_side; };
    if (progress.stage > DistanceField::Stage::finished || !is_valid_query(progress.query, size_in_tiles, tile_size) ||
        !is_ring(progress.ring) || !is_ring(progress.first_ring) || progress.begun < 0 || progress.begun >= max_tick)
        return false;
    if (progress.stage == DistanceField::Stage::unused
            ? progress.size != Size{} || progress.pages_used != 0
            : progress.size != field_size(progress.query, size_in_tiles, tile_size) ||
                  distances.page_of.size() != distances.blocks())
        return false;
    if (progress.pages_used > distances.pages.size()) return false;
    for (std::size_t number = 0; number < progress.pages_used; ++number) {
        const Page& page = distances.pages[number];
        if (!is_index_of(page.block, distances.page_of) || distances.page_of[page.block] != number + 1 ||
            std::ssize(page.cells) != std::ptrdiff_t{Page::side} * Page::side ||
            page.clearances.size() != (progress.query.is_fine() ? page.cells.size() : 0))
            return false;
    }
    return all_of(distances.page_of, [&](std::uint32_t number) { return number <= progress.pages_used; }) &&
           all_of(distances.open, [&](const Candidate& one) { return distances.holds(one.cell); });
}

bool is_valid_ledge_state(const LedgeState& state) {
    const auto is_time = [](std::int64_t clock) { return clock >= 0 && clock < max_tick; };
    const auto spot = [](const Spot& one) { return is_near_level(one.at) && one.footing <= Footing::ladder; };
    const auto link = [&](const LedgeLink& one) {
        return spot(one.to) && one.from < max_spots && one.plan.count <= one.plan.inputs.size();
    };
    const auto ledge = [&](const Ledge& one) {
        return is_time(one.last_used) && spot(one.first) && all_of(one.spots, is_near_level) && one.spot_count > 0 &&
               one.spot_count <= max_spots && one.low <= one.high &&
               std::uint64_t{one.first_link} + one.link_count <= state.links.size();
    };
    const auto fixture = [](const Fixture& one) {
        return is_near_level({one.box.x, one.box.y}) && is_near_level({one.box.right(), one.box.bottom()});
    };
    const auto route = [&](const Route& one) {
        return is_time(one.last_used) && is_time(one.planned) && one.count <= one.legs.size() && one.low <= one.high &&
               all_of(one.legs, [&](const RouteLeg& leg) { return spot(leg.from) && link(leg.link); });
    };
    return all_of(state.links, link) && all_of(state.ledges, ledge) && all_of(state.fixtures, fixture) &&
           all_of(state.routes, route);
}

bool has_valid_looks(const Game& game, const WorldState& state) {
    const auto is_timely = [&](const auto& one) {
        return one.began >= 0 && one.began <= state.globals.clock && one.life > Time{};
    };
    const auto afterimage = [&](const Afterimage& one) {
        if (!is_timely(one) || !game.is_creature(one.kind) || one.scale <= 0 || one.scale > 64 || one.alpha > 255)
            return false;
        const std::vector<const Clip*>& clips = game.kind(one.kind).appearance.clips;
        return is_index_of(one.clip, clips) && is_index_of(one.direction, clips[one.clip]->directions) &&
               is_index_of(one.frame, clips[one.clip]->directions[one.direction].frames);
    };
    const auto text = [&](const FloatingText& one) {
        if (!is_timely(one) || !is_index_of(one.element, game.interface.floating_texts)) return false;
        const Value* value = one.values.data();
        return all_of(game.interface.floating_texts[one.element].wording_for(*value).placeholders,
                      [&](const PlaceholderExpr& shown) {
                          ++value;
                          return shown.is_name ? is_index_of(*value, game.names) : *value != INT64_MIN;
                      });
    };
    return all_of(state.afterimages, afterimage) && all_of(state.floating_texts, text);
}

}  // namespace

bool is_valid(const NameTable& names, const WorldState& state) { return StateCheck(names, state).passes(); }

bool fits_unchanged(const Game& game, const WorldState& state, Size size_in_tiles) {
    const Creatures& c = state.creatures;
    for (Slot slot = 0; slot < c.slots(); ++slot) {
        if (c.serial[slot] != 0 && !shows_a_frame(game.kind(c.kind[slot]), c, slot)) return false;
    }
    return has_separate_blocks(game, state) && has_valid_looks(game, state) &&
           has_valid_navigation(state, size_in_tiles, game.tile_size) &&
           all_of(state.bursts, [&](const ParticleBurst& burst) {
               return is_index_of(burst.effect, game.particles) && burst.began >= 0 &&
                      burst.began <= state.globals.clock;
           });
}

bool has_valid_navigation(const WorldState& state, Size size_in_tiles, int tile_size) {
    const Navigation& navigation = state.navigation;
    const auto field = [&](const FlowField& one) {
        const auto fits = [&](const DistanceField& distances) {
            return distances.progress.stage == DistanceField::Stage::unused ||
                   distances.progress.query.has_grid_of(one.use.query);
        };
        return is_valid_query(one.use.query, size_in_tiles, tile_size) && one.use.last_tick < max_tick &&
               fits(one.near) && fits(one.far) && is_valid_distance_field(one.near, size_in_tiles, tile_size) &&
               is_valid_distance_field(one.far, size_in_tiles, tile_size);
    };
    const auto inside = [&](Point cell) { return is_inside_level(cell, size_in_tiles); };
    const auto path = [&](const Path& one) {
        return one.count <= one.waypoints.size() && one.next <= one.count &&
               one.walker.slot < state.creatures.slots() &&
               (one.query.is_fine() ? is_valid_query(one.query, size_in_tiles, tile_size)
                                    : all_of(std::span(one.waypoints).first(one.count), inside));
    };
    const auto request = [&](PathRequest one) {
        const bool follows = one.of >= PathRequest::Of::near && one.of <= PathRequest::Of::further;
        return one.of <= PathRequest::Of::new_field && static_cast<std::size_t>(one.field) < max_flow_fields &&
               (!follows || is_index_of(one.field, navigation.fields));
    };
    for (Slot slot = 0; slot < state.creatures.slots(); ++slot) {
        const std::uint32_t number = state.creatures.path[slot];
        if (number != 0 &&
            (number > navigation.paths.size() || navigation.paths[number - 1].walker != state.creatures.id(slot)))
            return false;
    }
    return navigation.fields.size() <= max_flow_fields && all_of(navigation.fields, field) &&
           is_valid_distance_field(navigation.path_search, size_in_tiles, tile_size) &&
           all_of(navigation.paths, path) && is_valid_ledge_state(navigation.platformers) &&
           all_of(state.creatures.path_request, request);
}

}  // namespace bestiary::history
