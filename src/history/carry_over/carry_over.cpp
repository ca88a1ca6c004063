#include "history/carry_over/carry_over.h"

#include <map>

#include "history/carry_over/layout_match.h"
#include "history/carry_over/level_edit.h"
#include "history/carry_over/level_match.h"
#include "history/carry_over/room_edit.h"
#include "history/carry_over/step_match.h"
#include "history/carry_over/translation.h"
#include "history/save/state_check.h"
#include "sim/bodies/bodies.h"
#include "sim/collision/collision_map.h"
#include "sim/generation/placed_rooms.h"
#include "sim/rules/state_machines.h"
#include "sim/state/keys.h"
#include "sim/systems/animation.h"
#include "sim/systems/camera.h"
#include "sim/systems/levels.h"
#include "sim/systems/population.h"
#include "sim/systems/tiles.h"
#include "sim/ui/screens.h"

namespace bestiary::history {
namespace {

// Calls `change` on each item, which may modify it, and removes the items for which it returns false.
template <typename T, typename Change>
void carry_each(std::vector<T>& list, Change change) {
    std::vector<T> kept;
    for (T item : list) {
        if (change(item)) kept.push_back(item);
    }
    list = std::move(kept);
}

// Stores `found` in `value` if there is one, and returns whether there was.
template <typename T, typename Found>
bool assign_if_found(T& value, const std::optional<Found>& found) {
    if (found) value = *found;
    return found.has_value();
}

// Converts a copy of the saved state, which is already in `sim`, from the old game's ids and positions to the new
// game's.
class Carrier {
public:
    Carrier(const SaveContents& saved, const NameTable& now, const LevelEdit& edit, Simulation& sim)
        : old_(saved.names),
          was_(saved.state),
          notes_(saved.notes),
          edit_(edit),
          now_(now),
          sim_(sim),
          c_(sim.creatures),
          game_(*sim.game),
          translation_(old_, now, *sim.game, edit.shift),
          shift_(edit.shift),
          placements_(edit.placements) {}

    // `levels` has the new index of each old level.
    void run(const IndexMap& levels) {
        sim_.variables.clear();
        sim_.saved_block.clear();
        sim_.free_blocks.assign(game_.kinds.size(), -1);
        translation_.carry_block(old_.kinds.front(), was_.saved_block, game_.kinds.front(), sim_.saved_block);
        for (Slot slot = 0; slot < c_.slots(); ++slot) {
            if (c_.serial[slot] != 0) carry_creature(slot);
        }
        carry_queues();
        carry_level();
        carry_rooms(levels);
        carry_screens();
        if (!game_.platformer_kinds.empty()) sim_.platformer_states.resize(c_.slots());
        rebuild_kind_lists(sim_);
        rebuild_cells(sim_);

        // The remaining steps run rules and collision tests, which need every id to be converted already.
        sim_.for_each([&](Slot slot) { refit_clip(sim_, slot); });
        sim_.for_each([&](Slot slot) { refit_creature(slot); });
        for (const Slot slot : restarted_) enter_first_state(sim_, slot);
        place_new_creatures();
        if (shift_.moves_anything()) snap_camera(sim_);
        change_screens(sim_);
        evaluate_keys_of_records();
    }

private:
    // How the states, clips and steps of an old kind map to those of its new kind.
    struct Renaming {
        IndexMap states;
        IndexMap clips;
        std::map<StateId, StepMatch> steps;  // By old state. Each is added when a creature first needs it.
    };

    const NameTable::Kind& old_kind(Slot slot) const {
        return old_.kinds[static_cast<std::size_t>(was_.creatures.kind[slot])];
    }
    const NameTable::Kind& new_kind(Slot slot) const { return now_.kinds[static_cast<std::size_t>(c_.kind[slot])]; }

    // Returns a creature's new kind, and updates its `origin`. Returns nothing if its kind or its placement is gone. A
    // placement is an entry in the level's list of starting creatures. `origin` is its index plus 1, or 0 for a
    // creature that was spawned later. A director is the hidden creature that runs the rules of the game or of a level.
    std::optional<KindId> kind_for(Slot slot) {
        if (is_director(slot)) return slot == game_slot ? director_kind : game_.levels[sim_.globals.level].director;
        if (c_.origin[slot] == 0) return translation_.kind(c_.kind[slot]);
        const std::optional<std::size_t> placement = placements_[c_.origin[slot] - 1];
        if (!placement) {
            // In a world, a player whose start has moved to another room stays, as if it had travelled here.
            const std::optional<KindId> kind = translation_.kind(c_.kind[slot]);
            c_.origin[slot] = 0;
            return game_.has_rooms && kind && game_.kind(*kind).leads ? kind : std::nullopt;
        }
        c_.origin[slot] = static_cast<std::uint32_t>(*placement + 1);
        // The game's director is kind 0, so the kinds of creatures start at 1.
        return static_cast<KindId>(sim_.level().placements[*placement].kind + 1);
    }

    void carry_creature(Slot slot) {
        if (!assign_if_found(c_.kind[slot], kind_for(slot))) {
            Creatures::each_column(c_, [&](auto& column) { column[slot] = {}; });
            return sim_.free_slots.push_back(slot);
        }
        const Kind& kind = sim_.kind_of(slot);
        c_.block[slot] = static_cast<std::uint32_t>(sim_.variables.size());
        translation_.carry_block(old_kind(slot), std::span(was_.variables).subspan(was_.creatures.block[slot]), kind,
                                 sim_.variables);
        c_.team[slot] = kind.team != no_team ? kind.team : translation_.team(c_.team[slot]);
        if (kind.player) c_.player[slot] = static_cast<std::uint8_t>(keys_of(sim_, slot).whole(VariableId::player) - 1);
        sim_.write(slot, VariableId::player, Number(c_.player[slot] + 1).raw);
        c_.presses[slot] = translation_.controls.actions(c_.presses[slot]);
        carry_state(slot);
        if (!is_director(slot)) shift_body(slot);
    }

    void shift_body(Slot slot) {
        const Vec2 by = shift_.new_position(c_.position[slot]) - c_.position[slot];
        c_.position[slot] += by;
        c_.previous_position[slot] += by;
        c_.path_goal[slot] = shift_.new_position(c_.path_goal[slot]);
        if (slot >= sim_.platformer_states.size()) return;
        PlatformerState& body = sim_.platformer_states[slot];
        body.motion.at += by;
        body.motion.ledge = shift_.new_position(body.motion.ledge);
        body.platform_at = shift_.new_position(body.platform_at);
    }

    void carry_state(Slot slot) {
        const NameTable::Kind &was = old_kind(slot), &now = new_kind(slot);
        const auto [entry, is_new] = renamings_.try_emplace({&was, &now});
        if (is_new) entry->second = {match_names(was.states, now.states), match_names(was.clips, now.clips)};
        auto& [states, clips, steps] = entry->second;

        StateId& requested = c_.requested[slot];
        if (requested < states.size()) requested = static_cast<StateId>(states[requested].value_or(no_state));
        const StateId state = c_.state[slot];
        if (!states[state]) restarted_.push_back(slot);
        c_.state[slot] = static_cast<StateId>(states[state].value_or(sim_.kind_of(slot).start));
        // A creature that was playing its state's clip switches to the state's new clip, so an edit of `play` shows.
        const ClipId own = sim_.state_of(slot).clip;
        c_.clip[slot] =
            c_.clip[slot] == was.state_clips[state] ? own : static_cast<ClipId>(clips[c_.clip[slot]].value_or(own));
        if (state < was.steps.size() && !now.steps.empty())
            carry_steps(slot, steps.try_emplace(state, was.steps[state], now.steps[c_.state[slot]]).first->second);
    }

    void carry_steps(Slot slot, const StepMatch& match) {
        Value position = sim_.read(slot, VariableId::steps_position),
              lasting = sim_.read(slot, VariableId::steps_lasting);
        match.carry(position, lasting);
        sim_.write(slot, VariableId::steps_position, position);
        sim_.write(slot, VariableId::steps_lasting, lasting);
    }

    bool carry_value(VariableId& variable, Value& value) const {
        return assign_if_found(value, translation_.value(variable, value)) &&
               assign_if_found(variable, translation_.variable(variable));
    }

    void carry_queues() {
        sim_.globals.input = translation_.controls.input(sim_.globals.input);
        for (Input& input : sim_.waiting_input) input = translation_.controls.input(input);
        carry_each(sim_.messages,
                   [&](Message& message) { return assign_if_found(message.id, translation_.message(message.id)); });
        carry_each(sim_.writes, [&](QueuedWrite& write) {
            // What is added to a point, or multiplies it, is not a place in the level, and must not move with the map.
            return write.how == Assignment::set
                       ? carry_value(write.variable, write.value)
                       : assign_if_found(write.variable, translation_.variable(write.variable));
        });
        for (Noise& noise : sim_.noises) {
            noise.friends = translation_.team(noise.friends);
            noise.at = shift_.new_position(noise.at);
            noise.about = translation_.point(noise.about);
        }
        sim_.initial_values.clear();
        carry_each(sim_.queued_spawns, [&](QueuedSpawn& spawn) {
            const auto first = static_cast<std::uint32_t>(sim_.initial_values.size());
            for (InitialValue initial_value :
                 std::span(was_.initial_values).subspan(spawn.first_initial_value, spawn.initial_value_count)) {
                if (carry_value(initial_value.variable, initial_value.value))
                    sim_.initial_values.push_back(initial_value);
            }
            spawn.first_initial_value = first;
            spawn.initial_value_count = static_cast<std::uint32_t>(sim_.initial_values.size()) - first;
            spawn.at = shift_.new_position(spawn.at);
            spawn.team = translation_.team(spawn.team);
            return assign_if_found(spawn.kind, translation_.kind(spawn.kind));
        });
    }

    void carry_level() {
        Globals& globals = sim_.globals;
        const std::optional<SoundId> own_music = game_.levels[globals.level].music;
        // A world that was playing its level's own music switches to the level's new music, if it has any.
        globals.music = globals.music == old_.music && own_music ? *own_music : translation_.sound(globals.music);
        sim_.bursts.clear();
        sim_.afterimages.clear();
        sim_.floating_texts.clear();
        for (auto* changes : {&sim_.tile_changes, &sim_.tile_writes}) {
            carry_each(*changes,
                       [&](TileChange& change) { return assign_if_found(change, translation_.tile_change(change)); });
            for (TileChange& change : *changes)
                change.tile = tile_to_place(sim_, change.cell, static_cast<std::uint16_t>(change.tile));
        }
        sim_.explored.assign(was_.explored.empty() ? 0 : sim_.level().cells.size(), 0);
        for (std::uint32_t cell = 0; cell < was_.explored.size(); ++cell) {
            if (const std::optional<std::uint32_t> match = translation_.cell(cell))
                sim_.explored[*match] = was_.explored[cell];
        }
        // Platformers' routes name creatures and rest on their bodies, any of which the edit may have changed.
        sim_.navigation.platformers = {};
        if (old_.tiles_hash != now_.tiles_hash || old_.size_in_tiles != now_.size_in_tiles || shift_.moves_anything() ||
            !has_valid_navigation(was_, now_.size_in_tiles, sim_.game->tile_size)) {
            sim_.navigation = {};
            c_.path_request.assign(c_.slots(), {});
            c_.path.assign(c_.slots(), 0);
        }
    }

    void carry_rooms(const IndexMap& levels) {
        const Versions versions{old_, now_, translation_, sim_.content};
        std::map<std::size_t, std::size_t> by_new_level;
        for (std::size_t i = 0; i < was_.rooms.size(); ++i) {
            if (const std::optional<std::size_t> level = levels[was_.rooms[i].level]) by_new_level[*level] = i;
        }
        sim_.rooms.clear();
        for (const auto& [level, i] : by_new_level) {
            CarriedRoom carried = carry_room(was_.rooms[i], notes_.rooms[i], level, versions);
            sim_.rooms.push_back(std::move(carried.room));
            edited_in_rooms_.push_back(std::move(carried.edited));
        }
        CarriedRoom arrivals = carry_arrivals(was_.arrivals, edit_, versions);
        sim_.arrivals = std::move(arrivals.room);
        edited_arrivals_ = std::move(arrivals.edited);
    }

    void evaluate_keys_of_records() {
        // The state is copied for each room that has such records, so the rooms are set aside meanwhile.
        std::vector<StoredRoom> rooms = std::exchange(sim_.rooms, {});
        for (std::size_t i = 0; i < rooms.size(); ++i)
            evaluate_edited_keys(sim_, rooms[i].level, rooms[i], edited_in_rooms_[i], translation_);
        evaluate_edited_keys(sim_, sim_.globals.level, sim_.arrivals, edited_arrivals_, translation_);
        sim_.rooms = std::move(rooms);
    }

    // Finds the selected and offered items of a menu again by their names, which hold those of their rows. If the
    // selected one is gone, its neighbour takes its place. Returns false if the menu has no such names.
    bool carry_table_menu(OpenScreen& open) const {
        const Screen& screen = game_.interface.screens[open.id];
        const auto is_it = [&](const NameTable::Menu& menu) { return menu.screen == screen.name; };
        const auto old = std::find_if(old_.table_menus.begin(), old_.table_menus.end(), is_it);
        if (old == old_.table_menus.end() || !screen.has_repeats) return false;
        const OpenScreen was = open;
        const auto last = static_cast<std::uint16_t>(screen.menu.size() - 1);
        open = {.age = was.age, .id = was.id, .selected = std::min(was.selected, last), .scroll = was.scroll};
        for (std::size_t i = 0; i < std::min(old->items.size(), limits::repeated_elements); ++i) {
            if (i != was.selected && !was.offers(i)) continue;
            const auto has_name = [&](const Element& item) { return item.name == old->items[i]; };
            const auto now = static_cast<std::uint16_t>(std::find_if(screen.menu.begin(), screen.menu.end(), has_name) -
                                                        screen.menu.begin());
            if (now > last) continue;
            if (was.offers(i)) open.offer(now);
            if (i != was.selected) continue;
            open.selected = now;
            if (was.announced == was.selected) open.announced = now;
        }
        return true;
    }

    // The first open screen whose menu cannot be matched with its old choices, or has gained or lost its `offer`, is
    // closed and opened again, and so is every screen above it.
    void carry_screens() {
        std::vector<std::int32_t> reopened;
        carry_each(sim_.screens, [&](OpenScreen& open) {
            const std::uint32_t menu_size = old_.menu_sizes[open.id];
            if (!assign_if_found(open.id, translation_.screen(open.id))) return false;
            const bool is_matched = carry_table_menu(open) || now_.menu_sizes[open.id] == menu_size;
            const bool offers = game_.interface.screens[open.id].offer > 0;
            if (!reopened.empty() || !is_matched || offers != open.has_offer()) reopened.push_back(open.id);
            return reopened.empty();
        });
        carry_each(sim_.screen_orders, [&](std::int32_t& order) {
            return order == close_screen ||
                   assign_if_found(order, translation_.screen(static_cast<std::size_t>(order)));
        });
        sim_.screen_orders.insert(sim_.screen_orders.begin(), reopened.begin(), reopened.end());
    }

    void evaluate_keys(Slot slot) {
        evaluate_edited_keys(
            sim_, slot, {old_kind(slot), std::span(was_.variables).subspan(was_.creatures.block[slot])}, translation_);
    }

    // Returns how far the author has moved a creature with `remember`, which keeps its state and moves along.
    Vec2 moved_in_editor(Slot slot) const {
        if (c_.origin[slot] == 0 || notes_.starts.empty() || !sim_.kind_of(slot).is_remembered ||
            sim_.kind_of(slot).leads)
            return {};
        return sim_.level().placements[c_.origin[slot] - 1].at -
               shift_.new_position(notes_.starts[was_.creatures.origin[slot] - 1]);
    }

    // Gives a creature a `home` if it has none, evaluates its edited keys, and places its body again if it is in a wall
    // or its type of body or the tile size has changed.
    void refit_creature(Slot slot) {
        if (is_director(slot)) return evaluate_keys(slot);
        const Kind& kind = sim_.kind_of(slot);
        if (sim_.read(slot, VariableId::home) == no_point)
            sim_.write(slot, VariableId::home, to_value(c_.position[slot]));
        evaluate_keys(slot);
        const CollisionMap walls(sim_, through_of(sim_, slot));
        const Vec2 at = c_.position[slot];
        if (const Vec2 moved = moved_in_editor(slot); moved != Vec2{}) return place_body(sim_, slot, at + moved);
        const bool is_stuck =
            !kind.physics.rides &&
            (walls.escape_from_walls(sim_.body_of(slot)) != Vec2{} ||
             (old_.size_in_tiles != now_.size_in_tiles && walls.keep_inside(kind.physics.box, at) != at));
        if (is_stuck || old_kind(slot).body != new_kind(slot).body || old_.tile_size != now_.tile_size)
            place_body(sim_, slot, at);
    }

    // Spawns the creatures of the placements that the edit added.
    void place_new_creatures() {
        const std::vector<Placement>& all = sim_.level().placements;
        std::vector<bool> is_new(all.size(), true);
        for (const std::optional<std::size_t>& match : placements_) {
            if (match) is_new[*match] = false;
        }
        // If the player has travelled here, a start that the edit has added must not spawn a second player.
        for (std::size_t i = 0; i < all.size() && !sim_.arrivals.creatures.empty(); ++i)
            is_new[i] = is_new[i] && !game_.kinds[all[i].kind + 1].leads;
        const std::vector<PlacedInitialValue>& values = sim_.level_rules().initial_values;
        const std::vector<CreatureId> placed = place_creatures(sim_, is_new);
        // The edit may have renumbered routes, moved a doorway's destination, or replaced a creature that another
        // refers to. Refresh those values.
        for (const auto& [value, placement, variable, is_placement] : values) {
            const auto referred = static_cast<std::size_t>(value);
            const bool is_renewed = is_placement
                                        ? is_new[referred]
                                        : variable == VariableId::route || translation_.is_in_named_level(variable);
            if (placed[placement] && is_renewed)
                sim_.write(placed[placement].slot, variable, is_placement ? to_value(placed[referred]) : value);
        }
    }

    const NameTable& old_;
    const WorldState& was_;  // The saved state, which is not modified.
    const LevelNotes& notes_;
    const LevelEdit& edit_;
    const NameTable& now_;
    Simulation& sim_;
    Creatures& c_;
    const Game& game_;
    const Translation translation_;
    const LevelShift& shift_;
    const IndexMap& placements_;
    std::map<std::pair<const NameTable::Kind*, const NameTable::Kind*>, Renaming> renamings_;
    std::vector<std::vector<EditedRecord>> edited_in_rooms_;  // For each of WorldState::rooms.
    std::vector<EditedRecord> edited_arrivals_;
    std::vector<Slot> restarted_;  // The creatures whose state is gone, and which must enter their start state.
};

}  // namespace

CarriedOver carry_over(const SaveContents& saved, Simulation& sim) {
    const auto& [names, notes, state] = saved;
    const Game& game = *sim.game;
    const std::size_t same_index = std::min<std::size_t>(state.globals.level, game.levels.size() - 1);
    NameTable now = name_table_of(game, same_index);
    const IndexMap levels = match_levels(names, notes, state.globals.level, now, game);
    const std::size_t level = levels[state.globals.level].value_or(same_index);

    static_cast<WorldState&>(sim) = state;
    sim.events.clear();
    sim.last_events.clear();
    sim.globals.level = static_cast<std::uint32_t>(level);
    // A generated level whose rooms no longer fit together is treated as another level, which begins anew.
    const bool same = levels[state.globals.level] && carry_layout(names, sim);
    if (!same) clear_rooms(sim, false);
    if (level != same_index || !sim.placed_rooms.empty()) now = name_table_of(game, level, &sim.level());
    if (same && now == names && level == state.globals.level && fits_unchanged(game, state, now.size_in_tiles)) {
        rebuild_kind_lists(sim);
        rebuild_cells(sim);
        return CarriedOver::exactly;
    }
    sim.globals.destination = static_cast<std::uint32_t>(
        state.globals.level_change == LevelChange::none ? 0 : levels[state.globals.destination].value_or(0));
    shift_stamps(names, notes, sim);
    if (!sim.placed_rooms.empty()) now = name_table_of(game, level, &sim.level());
    const LevelEdit edit =
        same ? find_level_edit(names, notes, game, sim.level()) : unrelated_level(names, game, sim.level());
    Carrier(saved, now, edit, sim).run(levels);
    if (same) return CarriedOver::by_name;
    replace_level(sim);
    return CarriedOver::to_another_level;
}

}  // namespace bestiary::history
