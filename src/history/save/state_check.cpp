#include "history/save/state_check.h"

#include <algorithm>
#include <ranges>

#include "core/limits.h"
#include "history/recording/format.h"
#include "sim/systems/playback.h"

namespace bestiary::history {
namespace {

using std::ranges::all_of;

// Over 500 years of play, and still a number of seconds that a rule can hold.
constexpr std::int64_t latest_tick = std::int64_t{1} << 40;
static_assert(latest_tick < INT64_MAX / 2 / Number::one);

template <typename Index, typename List>
bool is_in(Index index, const List& list) {
    return static_cast<std::uint64_t>(index) < list.size();
}

bool is_on(Point place, Size grid) {
    return place.x >= 0 && place.y >= 0 && place.x < grid.width && place.y < grid.height;
}

// A body can leave its level, but not by far.
bool is_near(Vec2 place) {
    constexpr Fixed margin = 4 * limits::image_side;
    return std::min(place.x, place.y) >= -margin && std::max(place.x, place.y) <= limits::level_side + margin;
}

class StateCheck {
public:
    StateCheck(const NameTable& name_table, const WorldState& state)
        : words_(name_table), state_(state), c_(state.creatures) {}

    bool passes() const {
        return name_table() && globals() && rows() && queues() && level() &&
               (state_.saved_block.size() == words_.kinds[0].block_size &&
                block(words_.kinds[0], state_.saved_block, 0));
    }

private:
    bool value(VariableId id, Value held) const {
        if (!is_in(id, words_.variables)) return false;
        const Type type = words_.variables[static_cast<std::size_t>(id)].type;
        return type == Type::name     ? is_in(held, words_.names)
               : type == Type::flag   ? held == 0 || held == 1
               : type == Type::number ? held != INT64_MIN
                                      : true;
    }

    bool change(const QueuedWrite& write) const {
        if (write.how > Assignment::divide) return false;
        if (write.variable >= VariableId::position) return true;
        if (!value(write.variable, write.value)) return false;
        const Type type = words_.variables[static_cast<std::size_t>(write.variable)].type;
        return write.how == Assignment::set || type == Type::number || type == Type::point;
    }

    bool name_table() const {
        const auto kind = [&](const NameTable::Kind& gloss) {
            return gloss.state_clips.size() == gloss.states.size() && gloss.block_size >= words_.data_words &&
                   all_of(gloss.variables, [&](const NameTable::Declared& own) {
                       return value(VariableId{own.variable}, own.initial) &&
                              own.offset < std::int64_t{gloss.block_size};
                   });
        };
        return words_.kinds.size() > words_.levels.size() && all_of(words_.kinds, kind) &&
               words_.menu_sizes.size() == words_.screens.size() && words_.actions.size() <= max_actions &&
               words_.axes.size() <= max_axes && words_.grid.width > 0 && words_.grid.height > 0 &&
               cells() <= limits::tiles;
    }

    bool globals() const {
        const Globals& g = state_.globals;
        const auto ramp = [](const Tween& one) { return one.age.raw >= 0 && one.length.raw >= 0; };
        return g.tick >= 0 && g.tick < latest_tick && g.clock >= 0 && g.clock < latest_tick &&
               is_in(g.level, words_.levels) && is_in(g.destination, words_.levels) &&
               g.level_change <= LevelChange::restart && is_in(g.music, words_.sounds) &&
               recording::is_in_range(g.input) && ramp(g.shake) && ramp(g.darkness);
    }

    bool block(const NameTable::Kind& kind, const std::vector<Value>& values, std::size_t first) const {
        return first + kind.block_size <= values.size() && all_of(kind.variables, [&](const NameTable::Declared& own) {
                   return own.offset < 0 ||
                          value(VariableId{own.variable}, values[first + static_cast<std::size_t>(own.offset)]);
               });
    }

    std::size_t first_director() const { return words_.kinds.size() - words_.levels.size(); }
    bool is_creature(KindId kind) const {
        return kind != KindId::none && static_cast<std::size_t>(kind) < first_director();
    }

    // The enums and flags of a footwork are looked at as bytes, since a wrong one must not be loaded as its type.
    bool feet(const PlatformerState& work) const {
        const auto is_flag = [](const bool& flag) { return *reinterpret_cast<const unsigned char*>(&flag) <= 1; };
        const auto are_flags = [&](const auto&... flags) { return (is_flag(flags) && ...); };
        const Motion& m = work.motion;
        const Orders& o = work.orders;
        return m.footing <= Footing::ladder && work.leap.count <= work.leap.strokes.size() &&
               all_of(work.leap.strokes, [&](const Stroke& stroke) { return is_flag(stroke.lets_go); }) &&
               are_flags(m.is_off_edge, m.has_coyote, m.can_cut, m.has_dashed, m.clings, o.steered, o.routed, o.jump,
                         o.drop, o.dash, work.answer_arrives, work.has_way);
    }

    bool row(Slot slot) const {
        if (c_.serial[slot] == 0) return !is_director(slot);
        const std::size_t director = slot == game_slot ? 0 : first_director() + state_.globals.level;
        if (is_director(slot) ? c_.kind[slot] != static_cast<KindId>(director) : !is_creature(c_.kind[slot]))
            return false;
        const NameTable::Kind& kind = words_.kinds[static_cast<std::size_t>(c_.kind[slot])];
        const StateId asked = c_.requested[slot];
        const GridBodyState& work = c_.grid_states[slot];
        return is_in(c_.state[slot], kind.states) &&
               (is_in(asked, kind.states) || asked == no_state || (asked == gone_state && !is_director(slot))) &&
               is_in(c_.clip[slot], kind.clips) && c_.player[slot] < max_players &&
               c_.origin[slot] <= words_.placements.size() && block(kind, state_.variables, c_.block[slot]) &&
               !c_.has(slot, Flag::leaving) && (is_director(slot) || c_.target[slot].slot < c_.slots()) &&
               is_near(c_.position[slot]) && is_near(c_.previous_position[slot]) &&
               std::min({c_.time[slot], c_.time_since_seen[slot], c_.time_since_hit[slot], c_.hit_stop[slot]}) >=
                   Time{} &&
               c_.time_in_earlier_states[slot] >= 0 && c_.time_in_earlier_states[slot] < latest_tick * one_tick.raw &&
               std::max({work.course, work.next, work.latest, work.stopped}) <= GridDirection::up &&
               (kind.body != NameTable::Body::platformer || slot < state_.platformer_states.size());
    }

    bool rows() const {
        if (c_.slots() < 2 || c_.slots() > limits::creatures + 2) return false;
        std::vector<Slot> dead, listed = state_.free_slots;
        for (Slot slot = 0; slot < c_.slots(); ++slot) {
            if (!row(slot)) return false;
            if (c_.serial[slot] == 0) dead.push_back(slot);
        }
        std::ranges::sort(listed);
        return dead == listed &&
               all_of(state_.platformer_states, [&](const PlatformerState& work) { return feet(work); });
    }

    bool queues() const {
        const auto message = [&](const Message& one) {
            return one.id < MessageId::first_named + words_.messages.size();
        };
        const auto write = [&](const QueuedWrite& one) { return change(one); };
        std::size_t initial_values = 0;
        const auto birth = [&](const QueuedSpawn& one) {
            initial_values += one.initial_value_count;
            return is_creature(one.kind) && one.player < max_players &&
                   initial_values <= state_.initial_values.size() &&
                   std::size_t{one.first_initial_value} + one.initial_value_count <= state_.initial_values.size();
        };
        return all_of(state_.messages, message) && all_of(state_.writes, write) &&
               all_of(state_.queued_spawns, birth) &&
               all_of(state_.initial_values,
                      [&](const InitialValue& initial_value) {
                          return value(initial_value.variable, initial_value.value);
                      }) &&
               all_of(state_.hit_records, [&](const HitRecord& one) { return one.attacker_slot < c_.slots(); });
    }

    std::int64_t cells() const { return std::int64_t{words_.grid.width} * words_.grid.height; }

    bool level() const {
        const auto tile = [&](TileChange change) { return change.cell < cells() && is_in(change.tile, words_.tiles); };
        const auto screen = [&](const OpenScreen& open) {
            return is_in(open.id, words_.screens) && open.selected < std::max(words_.menu_sizes[open.id], 1U) &&
                   open.age >= Time{};
        };
        const auto order = [&](std::int32_t id) { return id == close_screen || is_in(id, words_.screens); };
        return all_of(state_.tile_changes, tile) && all_of(state_.tile_writes, tile) &&
               all_of(state_.screens, screen) && all_of(state_.screen_orders, order) &&
               (state_.explored.empty() || std::ssize(state_.explored) == cells());
    }

    const NameTable& words_;
    const WorldState& state_;
    const Creatures& c_;
};

bool shows_a_frame(const Kind& kind, const Creatures& c, Slot slot) {
    const bool is_blank = c.clip[slot] == blank_clip;
    const Clip& playing = *kind.appearance.clips[c.clip[slot]];
    const Clip& shown = is_blank ? *kind.appearance.clips[kind.states[c.state[slot]].stand_in] : playing;
    if (!is_in(c.direction[slot], shown.directions)) return false;
    const Direction& direction = playing.directions[is_blank ? 0 : c.direction[slot]];
    constexpr std::int32_t room = Time::ticks(100).raw * Fixed::one;
    return c.step[slot] < Playback(playing, direction).length() && c.into_step[slot] >= 0 &&
           c.into_step[slot] < INT32_MAX - room && c.step_lasts[slot] >= 0;
}

// No two blocks, living or free, share a word.
bool has_blocks_apart(const Game& game, const WorldState& state) {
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

bool is_sound_quest(const SearchQuery& query, Size grid) {
    const auto span = [](int tiles) { return tiles >= 0 && tiles <= max_body_span; };
    return is_on(query.goal, grid) && span(query.span.width) && span(query.span.height) &&
           (query.walker == nowhere || is_on(query.walker, grid));
}

bool is_sound_chart(const DistanceField& chart, Size grid) {
    const DistanceField::Progress& progress = chart.progress;
    const auto is_ring = [](int ring) { return ring >= 0 && ring <= 2 * limits::level_side; };
    if (progress.stage > DistanceField::Stage::finished || !is_sound_quest(progress.query, grid) ||
        !is_ring(progress.ring) || !is_ring(progress.first_ring) || progress.begun < 0 || progress.begun >= latest_tick)
        return false;
    if (progress.stage == DistanceField::Stage::unused
            ? progress.places != Size{} || progress.pages_used != 0
            : progress.places != places_in(grid, progress.query.span) || chart.page_of.size() != chart.blocks())
        return false;
    for (std::size_t number = 0; number < progress.pages_used; ++number) {
        if (!is_in(chart.pages[number].block, chart.page_of) || chart.page_of[chart.pages[number].block] != number + 1)
            return false;
    }
    return all_of(chart.page_of, [&](std::uint32_t number) { return number <= progress.pages_used; }) &&
           all_of(chart.open, [&](const Candidate& one) { return chart.holds(one.place); });
}

}  // namespace

bool is_sound(const NameTable& name_table, const WorldState& state) { return StateCheck(name_table, state).passes(); }

bool fits_as_it_is(const Game& game, const WorldState& state) {
    const Creatures& c = state.creatures;
    for (Slot slot = 0; slot < c.slots(); ++slot) {
        if (c.serial[slot] != 0 && !shows_a_frame(game.kind(c.kind[slot]), c, slot)) return false;
    }
    return has_blocks_apart(game, state) &&
           has_sound_navigation(state, game.package.levels[state.globals.level].size_in_tiles) &&
           all_of(state.bursts, [&](const ParticleBurst& burst) {
               return is_in(burst.effect, game.particles) && burst.born >= 0 && burst.born <= state.globals.clock;
           });
}

bool has_sound_navigation(const WorldState& state, Size grid) {
    const Navigation& ways = state.navigation;
    const auto field = [&](const FlowField& one) {
        const auto fits = [&](const DistanceField& chart) {
            return chart.progress.stage == DistanceField::Stage::unused ||
                   chart.progress.query.span == one.use.query.span;
        };
        return is_sound_quest(one.use.query, grid) && one.use.last_tick < latest_tick && fits(one.near) &&
               fits(one.far) && is_sound_chart(one.near, grid) && is_sound_chart(one.far, grid);
    };
    const auto route = [&](const Path& one) {
        return one.count <= one.places.size() && one.next <= one.count && one.walker.slot < state.creatures.slots() &&
               all_of(std::span(one.places).first(one.count), [&](Point place) { return is_on(place, grid); });
    };
    const auto need = [&](PathRequest one) {
        const bool follows = one.of >= PathRequest::Of::near && one.of <= PathRequest::Of::further;
        return one.of <= PathRequest::Of::new_field && static_cast<std::size_t>(one.field) < max_flow_fields &&
               (!follows || is_in(one.field, ways.fields));
    };
    for (Slot slot = 0; slot < state.creatures.slots(); ++slot) {
        const std::uint32_t number = state.creatures.path[slot];
        if (number != 0 && (number > ways.paths.size() || ways.paths[number - 1].walker != state.creatures.id(slot)))
            return false;
    }
    return all_of(ways.fields, field) && is_sound_chart(ways.path_search, grid) && all_of(ways.paths, route) &&
           all_of(ways.obstacles, [&](Obstacle one) { return one.cell < std::int64_t{grid.width} * grid.height; }) &&
           all_of(state.creatures.path_request, need);
}

}  // namespace bestiary::history
