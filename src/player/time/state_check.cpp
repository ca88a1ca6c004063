#include "player/time/state_check.h"

#include <algorithm>
#include <ranges>

#include "core/limits.h"
#include "player/recording/format.h"
#include "sim/playback.h"

namespace bestiary {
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
    StateCheck(const Glossary& glossary, const WorldState& state)
        : words_(glossary), state_(state), c_(state.creatures) {}

    bool passes() const {
        return glossary() && globals() && rows() && queues() && level() &&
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

    bool change(const Write& write) const {
        if (write.how > Assignment::divide) return false;
        if (write.variable >= VariableId::position) return true;
        if (!value(write.variable, write.value)) return false;
        const Type type = words_.variables[static_cast<std::size_t>(write.variable)].type;
        return write.how == Assignment::set || type == Type::number || type == Type::point;
    }

    bool glossary() const {
        const auto kind = [&](const Glossary::Kind& gloss) {
            return gloss.state_clips.size() == gloss.states.size() && gloss.block_size >= words_.data_words &&
                   all_of(gloss.variables, [&](const Glossary::Declared& own) {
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
        const auto ramp = [](const Ramp& one) { return one.age.raw >= 0 && one.length.raw >= 0; };
        return g.tick >= 0 && g.tick < latest_tick && g.clock >= 0 && g.clock < latest_tick &&
               is_in(g.level, words_.levels) && is_in(g.destination, words_.levels) && g.journey <= Journey::restart &&
               is_in(g.music, words_.sounds) && recording::is_in_range(g.input) && ramp(g.shake) && ramp(g.darkness);
    }

    bool block(const Glossary::Kind& kind, const std::vector<Value>& values, std::size_t first) const {
        return first + kind.block_size <= values.size() && all_of(kind.variables, [&](const Glossary::Declared& own) {
                   return own.offset < 0 ||
                          value(VariableId{own.variable}, values[first + static_cast<std::size_t>(own.offset)]);
               });
    }

    std::size_t first_director() const { return words_.kinds.size() - words_.levels.size(); }
    bool is_creature(KindId kind) const {
        return kind != KindId::none && static_cast<std::size_t>(kind) < first_director();
    }

    // The enums and flags of a footwork are looked at as bytes, since a wrong one must not be loaded as its type.
    bool feet(const Footwork& work) const {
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
        const Glossary::Kind& kind = words_.kinds[static_cast<std::size_t>(c_.kind[slot])];
        const StateId asked = c_.requested[slot];
        const Gridwork& work = c_.gridwork[slot];
        return is_in(c_.state[slot], kind.states) &&
               (is_in(asked, kind.states) || asked == no_state || (asked == gone_state && !is_director(slot))) &&
               is_in(c_.clip[slot], kind.clips) && c_.player[slot] < max_players &&
               c_.origin[slot] <= words_.placements.size() && block(kind, state_.variables, c_.block[slot]) &&
               !c_.has(slot, Flag::leaving) && (is_director(slot) || c_.target[slot].slot < c_.slots()) &&
               is_near(c_.position[slot]) && is_near(c_.previous[slot]) &&
               std::min({c_.time[slot], c_.lost[slot], c_.since_hit[slot], c_.stop[slot]}) >= Time{} &&
               c_.time_in_earlier_states[slot] >= 0 && c_.time_in_earlier_states[slot] < latest_tick * one_tick.raw &&
               std::max({work.course, work.next, work.latest, work.stopped}) <= Quarter::up &&
               (kind.body != Glossary::Body::platformer || slot < state_.footwork.size());
    }

    bool rows() const {
        if (c_.slots() < 2 || c_.slots() > limits::creatures + 2) return false;
        std::vector<Slot> dead, listed = state_.free_slots;
        for (Slot slot = 0; slot < c_.slots(); ++slot) {
            if (!row(slot)) return false;
            if (c_.serial[slot] == 0) dead.push_back(slot);
        }
        std::ranges::sort(listed);
        return dead == listed && all_of(state_.footwork, [&](const Footwork& work) { return feet(work); });
    }

    bool queues() const {
        const auto message = [&](const Message& one) {
            return one.id < MessageId::first_named + words_.messages.size();
        };
        const auto write = [&](const Write& one) { return change(one); };
        std::size_t gifts = 0;
        const auto birth = [&](const Birth& one) {
            gifts += one.gifts;
            return is_creature(one.kind) && one.player < max_players && gifts <= state_.gifts.size() &&
                   std::size_t{one.first_gift} + one.gifts <= state_.gifts.size();
        };
        return all_of(state_.messages, message) && all_of(state_.writes, write) && all_of(state_.births, birth) &&
               all_of(state_.gifts, [&](const Gift& gift) { return value(gift.variable, gift.value); }) &&
               all_of(state_.struck, [&](const Struck& one) { return one.attacker_slot < c_.slots(); });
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

    const Glossary& words_;
    const WorldState& state_;
    const Creatures& c_;
};

bool shows_a_frame(const Kind& kind, const Creatures& c, Slot slot) {
    const bool is_blank = c.clip[slot] == blank_clip;
    const Clip& playing = *kind.clips[c.clip[slot]];
    const Clip& shown = is_blank ? *kind.clips[kind.states[c.state[slot]].stand_in] : playing;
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
        if (first > taken.size() || kind.first_block.size() > taken.size() - first) return false;
        for (std::size_t word = first; word < first + kind.first_block.size(); ++word) {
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

bool is_sound_quest(const Quest& quest, Size grid) {
    const auto span = [](int tiles) { return tiles >= 0 && tiles <= widest_span; };
    return is_on(quest.goal, grid) && span(quest.span.width) && span(quest.span.height) &&
           (quest.walker == nowhere || is_on(quest.walker, grid));
}

bool is_sound_chart(const Chart& chart, Size grid) {
    const Chart::Progress& progress = chart.progress;
    const auto is_ring = [](int ring) { return ring >= 0 && ring <= 2 * limits::level_side; };
    if (progress.stage > Chart::Stage::finished || !is_sound_quest(progress.quest, grid) || !is_ring(progress.ring) ||
        !is_ring(progress.first_ring) || progress.begun < 0 || progress.begun >= latest_tick)
        return false;
    if (progress.stage == Chart::Stage::unused
            ? progress.places != Size{} || progress.pages_used != 0
            : progress.places != places_in(grid, progress.quest.span) || chart.page_of.size() != chart.blocks())
        return false;
    for (std::size_t number = 0; number < progress.pages_used; ++number) {
        if (!is_in(chart.pages[number].block, chart.page_of) || chart.page_of[chart.pages[number].block] != number + 1)
            return false;
    }
    return all_of(chart.page_of, [&](std::uint32_t number) { return number <= progress.pages_used; }) &&
           all_of(chart.open, [&](const Candidate& one) { return chart.holds(one.place); });
}

}  // namespace

bool is_sound(const Glossary& glossary, const WorldState& state) { return StateCheck(glossary, state).passes(); }

bool fits_as_it_is(const Game& game, const WorldState& state) {
    const Creatures& c = state.creatures;
    for (Slot slot = 0; slot < c.slots(); ++slot) {
        if (c.serial[slot] != 0 && !shows_a_frame(game.kind(c.kind[slot]), c, slot)) return false;
    }
    return has_blocks_apart(game, state) &&
           has_sound_navigation(state, game.package.levels[state.globals.level].grid) &&
           all_of(state.bursts, [&](const Burst& burst) {
               return is_in(burst.effect, game.particles) && burst.born >= 0 && burst.born <= state.globals.clock;
           });
}

bool has_sound_navigation(const WorldState& state, Size grid) {
    const Navigation& ways = state.navigation;
    const auto field = [&](const Field& one) {
        const auto fits = [&](const Chart& chart) {
            return chart.progress.stage == Chart::Stage::unused || chart.progress.quest.span == one.use.quest.span;
        };
        return is_sound_quest(one.use.quest, grid) && one.use.last_tick < latest_tick && fits(one.near) &&
               fits(one.far) && is_sound_chart(one.near, grid) && is_sound_chart(one.far, grid);
    };
    const auto route = [&](const Route& one) {
        return one.count <= one.places.size() && one.next <= one.count && one.walker.slot < state.creatures.slots() &&
               all_of(std::span(one.places).first(one.count), [&](Point place) { return is_on(place, grid); });
    };
    const auto need = [&](Need one) {
        const bool follows = one.of >= Need::Of::near && one.of <= Need::Of::further;
        return one.of <= Need::Of::new_field && static_cast<std::size_t>(one.field) < most_fields &&
               (!follows || is_in(one.field, ways.fields));
    };
    for (Slot slot = 0; slot < state.creatures.slots(); ++slot) {
        const std::uint32_t number = state.creatures.route[slot];
        if (number != 0 && (number > ways.routes.size() || ways.routes[number - 1].walker != state.creatures.id(slot)))
            return false;
    }
    return all_of(ways.fields, field) && is_sound_chart(ways.errand, grid) && all_of(ways.routes, route) &&
           all_of(ways.obstacles, [&](Obstacle one) { return one.cell < std::int64_t{grid.width} * grid.height; }) &&
           all_of(state.creatures.need, need);
}

}  // namespace bestiary
