#include "history/carry_over/carry_over.h"

#include <map>

#include "history/carry_over/level_edit.h"
#include "history/carry_over/level_match.h"
#include "history/carry_over/translation.h"
#include "history/save/parts.h"
#include "history/save/state_check.h"
#include "sim/bodies/bodies.h"
#include "sim/collision/collision_map.h"
#include "sim/rules/rules.h"
#include "sim/rules/state_machines.h"
#include "sim/systems/animation.h"
#include "sim/systems/camera.h"
#include "sim/systems/levels.h"
#include "sim/systems/population.h"
#include "sim/systems/tiles.h"
#include "sim/ui/screens.h"

namespace bestiary::history {
namespace {

// Keeps what `change` gives true for.
template <typename T, typename Change>
void carry_each(std::vector<T>& list, Change change) {
    std::vector<T> kept;
    for (T item : list) {
        if (change(item)) kept.push_back(item);
    }
    list = std::move(kept);
}

template <typename T, typename Found>
bool take(T& value, const std::optional<Found>& found) {
    if (found) value = *found;
    return found.has_value();
}

class Carrier {
public:
    Carrier(const NameTable& old, const WorldState& was, const NameTable& now, const LevelEdit& edit, Simulation& sim)
        : old_(old),
          was_(was),
          now_(now),
          sim_(sim),
          c_(sim.creatures),
          game_(*sim.game),
          words_(old, now, edit.shift),
          shift_(edit.shift),
          placements_(edit.placements) {}

    void run() {
        sim_.variables.clear();
        sim_.saved_block.clear();
        sim_.free_blocks.assign(game_.kinds.size(), -1);
        words_.carry_block(old_.kinds.front(), was_.saved_block, game_.kinds.front(), sim_.saved_block);
        for (Slot slot = 0; slot < c_.slots(); ++slot) {
            if (c_.serial[slot] != 0) carry_row(slot);
        }
        carry_queues();
        carry_level();
        carry_screens();
        if (!game_.platformer_kinds.empty()) sim_.platformer_states.resize(c_.slots());
        rebuild_roster(sim_);
        rebuild_cells(sim_);

        // Only now is the world whole enough for rules and bodies to look at.
        sim_.for_each([&](Slot slot) { refit_clip(sim_, slot); });
        sim_.for_each([&](Slot slot) { settle(slot); });
        for (const Slot slot : restarted_) enter_first_state(sim_, slot);
        place_new_creatures();
        if (shift_.moves_anything()) snap_camera(sim_);
        change_screens(sim_);
    }

private:
    struct Renaming {
        recording::Places states;
        recording::Places clips;
    };

    const NameTable::Kind& old_kind(Slot slot) const {
        return old_.kinds[static_cast<std::size_t>(was_.creatures.kind[slot])];
    }
    const NameTable::Kind& new_kind(Slot slot) const { return now_.kinds[static_cast<std::size_t>(c_.kind[slot])]; }

    // Nothing if its kind or its placement has been taken out of the game.
    std::optional<KindId> kind_for(Slot slot) {
        if (is_director(slot)) return slot == game_slot ? director_kind : game_.levels[sim_.globals.level].director;
        if (c_.origin[slot] == 0) return words_.kind(c_.kind[slot]);
        const std::optional<std::size_t> placement = placements_[c_.origin[slot] - 1];
        if (!placement) return std::nullopt;
        c_.origin[slot] = static_cast<std::uint32_t>(*placement + 1);
        return static_cast<KindId>(sim_.level().placements[*placement].kind + 1);
    }

    void carry_row(Slot slot) {
        if (!take(c_.kind[slot], kind_for(slot))) {
            Creatures::each_column(c_, [&](auto& column) { column[slot] = {}; });
            return sim_.free_slots.push_back(slot);
        }
        const Kind& kind = sim_.kind_of(slot);
        c_.block[slot] = static_cast<std::uint32_t>(sim_.variables.size());
        words_.carry_block(old_kind(slot), std::span(was_.variables).subspan(was_.creatures.block[slot]), kind,
                           sim_.variables);
        c_.team[slot] = kind.team != no_team ? kind.team : words_.team(c_.team[slot]);
        c_.player[slot] = static_cast<std::uint8_t>(kind.player.value_or(c_.player[slot]));
        c_.presses[slot] = words_.controls.actions(c_.presses[slot]);
        carry_state(slot);
        if (!is_director(slot)) shift_body(slot);
    }

    void shift_body(Slot slot) {
        const Vec2 by = shift_.new_position(c_.position[slot]) - c_.position[slot];
        c_.position[slot] += by;
        c_.previous_position[slot] += by;
        c_.path_goal[slot] = shift_.new_position(c_.path_goal[slot]);
        if (slot >= sim_.platformer_states.size()) return;
        PlatformerState& feet = sim_.platformer_states[slot];
        feet.motion.at += by;
        feet.motion.ledge = shift_.new_position(feet.motion.ledge);
        feet.deck_at = shift_.new_position(feet.deck_at);
    }

    void carry_state(Slot slot) {
        const NameTable::Kind &was = old_kind(slot), &now = new_kind(slot);
        const auto [entry, is_new] = renamings_.try_emplace({&was, &now});
        if (is_new)
            entry->second = {recording::places_of(was.states, now.states), recording::places_of(was.clips, now.clips)};
        const auto& [states, clips] = entry->second;

        StateId& asked = c_.requested[slot];
        if (asked < states.size()) asked = static_cast<StateId>(states[asked].value_or(no_state));
        const StateId state = c_.state[slot];
        if (!states[state]) restarted_.push_back(slot);
        c_.state[slot] = static_cast<StateId>(states[state].value_or(sim_.kind_of(slot).start));
        // One that shows its state's own clip follows an edit of `play`.
        const ClipId own = sim_.state_of(slot).clip;
        c_.clip[slot] =
            c_.clip[slot] == was.state_clips[state] ? own : static_cast<ClipId>(clips[c_.clip[slot]].value_or(own));
    }

    bool carry_value(VariableId& variable, Value& value) const {
        return take(value, words_.value(variable, value)) && take(variable, words_.variable(variable));
    }

    void carry_queues() {
        sim_.globals.input = words_.controls.input(sim_.globals.input);
        carry_each(sim_.messages, [&](Message& message) { return take(message.id, words_.message(message.id)); });
        carry_each(sim_.writes, [&](QueuedWrite& write) { return carry_value(write.variable, write.value); });
        for (Noise& noise : sim_.noises) {
            noise.friends = words_.team(noise.friends);
            noise.at = shift_.new_position(noise.at);
            noise.about = words_.point(noise.about);
        }
        sim_.initial_values.clear();
        carry_each(sim_.queued_spawns, [&](QueuedSpawn& birth) {
            const auto first = static_cast<std::uint32_t>(sim_.initial_values.size());
            for (InitialValue initial_value :
                 std::span(was_.initial_values).subspan(birth.first_initial_value, birth.initial_value_count)) {
                if (carry_value(initial_value.variable, initial_value.value))
                    sim_.initial_values.push_back(initial_value);
            }
            birth.first_initial_value = first;
            birth.initial_value_count = static_cast<std::uint32_t>(sim_.initial_values.size()) - first;
            birth.at = shift_.new_position(birth.at);
            birth.team = words_.team(birth.team);
            return take(birth.kind, words_.kind(birth.kind));
        });
    }

    void carry_level() {
        Globals& globals = sim_.globals;
        const std::optional<SoundId> own_music = game_.levels[globals.level].music;
        globals.music = globals.music == old_.music && own_music ? *own_music : words_.sound(globals.music);
        sim_.bursts.clear();
        for (auto* changes : {&sim_.tile_changes, &sim_.tile_writes})
            carry_each(*changes, [&](TileChange& change) { return take(change, words_.tile_change(change)); });
        sim_.explored.assign(was_.explored.empty() ? 0 : sim_.level().cells.size(), 0);
        for (std::uint32_t cell = 0; cell < was_.explored.size(); ++cell) {
            if (const std::optional<std::uint32_t> place = words_.cell(cell))
                sim_.explored[*place] = was_.explored[cell];
        }
        // A platformer's remembered answer is the number of a link, which a new body may number otherwise.
        for (PlatformerState& feet : sim_.platformer_states) feet.question = 0;
        if (old_.ground != now_.ground || old_.grid != now_.grid || shift_.moves_anything() ||
            !has_sound_navigation(was_, now_.grid))
            forget_paths(sim_);
    }

    // From the first screen whose menu has changed, they open again.
    void carry_screens() {
        std::vector<std::int32_t> reopened;
        carry_each(sim_.screens, [&](OpenScreen& open) {
            const std::uint32_t menu_size = old_.menu_sizes[open.id];
            if (!take(open.id, words_.screen(open.id))) return false;
            const bool offers = game_.interface.screens[open.id].offer > 0;
            if (!reopened.empty() || now_.menu_sizes[open.id] != menu_size || offers != (open.offered != 0))
                reopened.push_back(open.id);
            return reopened.empty();
        });
        carry_each(sim_.screen_orders, [&](std::int32_t& order) {
            return order == close_screen || take(order, words_.screen(static_cast<std::size_t>(order)));
        });
        sim_.screen_orders.insert(sim_.screen_orders.begin(), reopened.begin(), reopened.end());
    }

    // The value of an expression is not known to be untouched, so an edit of one always counts. Only a wound outlasts
    // it.
    void work_out_edited_keys(Slot slot) {
        const Kind& kind = sim_.kind_of(slot);
        const auto held = [&](VariableId id) {
            const auto own = std::ranges::find(old_kind(slot).variables, static_cast<std::uint16_t>(id),
                                               &NameTable::Declared::variable);
            if (own == old_kind(slot).variables.end()) return Value{0};
            return own->offset < 0 ? own->initial
                                   : was_.variables[was_.creatures.block[slot] + static_cast<std::size_t>(own->offset)];
        };
        for (const NameTable::Declared& was : old_kind(slot).variables) {
            const std::optional<VariableId> id = words_.variable(VariableId{was.variable});
            if (!id) continue;
            const auto key = std::ranges::find(kind.computed_keys, *id, &InitialValueExpr::variable);
            const bool is_formula = key != kind.computed_keys.end();
            if (was.formula == (is_formula ? key->source->text : "")) continue;
            const Value value = is_formula ? evaluate(sim_, key->value, lane_of(slot))
                                           : kind.variables[static_cast<std::size_t>(*id)].initial;
            const bool is_health = *id == VariableId::health;
            if (is_health) sim_.write(slot, VariableId::max_health, value);
            if (!is_health || held(VariableId::health) == held(VariableId::max_health)) sim_.write(slot, *id, value);
        }
    }

    // What a birth would have given it, and a place where its body fits.
    void settle(Slot slot) {
        if (is_director(slot)) return;
        const Kind& kind = sim_.kind_of(slot);
        if (sim_.read(slot, VariableId::home) == no_point)
            sim_.write(slot, VariableId::home, to_value(c_.position[slot]));
        work_out_edited_keys(slot);
        const CollisionMap terrain(sim_, kind.physics.through);
        const Vec2 at = c_.position[slot];
        const bool is_stuck =
            !kind.physics.rides && (terrain.escape_from_walls(sim_.body_of(slot)) != Vec2{} ||
                                    (old_.grid != now_.grid && terrain.keep_inside(kind.physics.box, at) != at));
        if (is_stuck || old_kind(slot).body != new_kind(slot).body || old_.tile != now_.tile)
            place_body(sim_, slot, at);
    }

    void place_new_creatures() {
        const std::vector<Placement>& all = sim_.level().placements;
        std::vector<bool> is_new(all.size(), true);
        for (const std::optional<std::size_t>& place : placements_) {
            if (place) is_new[*place] = false;
        }
        const std::vector<PlacedInitialValue>& values = game_.levels[sim_.globals.level].initial_values;
        const std::vector<CreatureId> placed = place_creatures(sim_, is_new);
        // Those that stay must still mean the same routes and creatures.
        for (const auto& [value, placement, variable, is_placement] : values) {
            const auto meant = static_cast<std::size_t>(value);
            if (placed[placement] && (is_placement ? is_new[meant] : variable == VariableId::route))
                sim_.write(placed[placement].slot, variable, is_placement ? to_value(placed[meant]) : value);
        }
    }

    const NameTable& old_;
    const WorldState& was_;
    const NameTable& now_;
    Simulation& sim_;
    Creatures& c_;
    const Game& game_;
    const Translation words_;
    const LevelShift& shift_;
    const recording::Places& placements_;
    std::map<std::pair<const NameTable::Kind*, const NameTable::Kind*>, Renaming> renamings_;
    std::vector<Slot> restarted_;  // Their states are gone.
};

}  // namespace

CarriedOver carry_over(const NameTable& name_table, const LevelNotes& notes, const WorldState& state, Simulation& sim) {
    const Game& game = *sim.game;
    const std::size_t same_index = std::min<std::size_t>(state.globals.level, game.levels.size() - 1);
    NameTable now = name_table_of(game, same_index);
    const recording::Places levels = match_levels(name_table, notes, state.globals.level, now, game);
    const std::optional<std::size_t> same = levels[state.globals.level];
    const std::size_t level = same.value_or(same_index);
    if (level != same_index) now = name_table_of(game, level);

    static_cast<WorldState&>(sim) = state;
    sim.events.clear();
    sim.last_events.clear();
    if (now == name_table && level == state.globals.level && fits_as_it_is(game, state)) {
        rebuild_roster(sim);
        rebuild_cells(sim);
        return CarriedOver::exactly;
    }
    sim.globals.level = static_cast<std::uint32_t>(level);
    sim.globals.destination = static_cast<std::uint32_t>(
        state.globals.level_change == LevelChange::none ? 0 : levels[state.globals.destination].value_or(0));
    const LevelEdit edit =
        same ? find_level_edit(name_table, notes, game, level) : unrelated_level(name_table, game, level);
    Carrier(name_table, state, now, edit, sim).run();
    if (same) return CarriedOver::by_name;
    set_out(sim, LevelChange::onward, static_cast<std::int64_t>(level));
    travel(sim);
    return CarriedOver::to_another_level;
}

}  // namespace bestiary::history
