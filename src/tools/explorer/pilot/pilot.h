// Chooses and makes the explorer's moves. A move is what a player might decide on in an instant, such as to go to that
// coin or to strike that enemy, and lasts up to a few seconds. Moves are random: the search keeps those that turn out
// well.
#pragma once

#include <functional>
#include <set>

#include "sim/navigation/platformer/jump_search.h"
#include "tools/explorer/search/playthrough.h"
#include "tools/explorer/search/room_guide.h"

namespace bestiary::tools {

class Pilot {
public:
    struct Orders {
        std::uint64_t seed = 0;
        int ticks = 0;  // About how long to play. A run that has directions goes on while it gets nearer to their goal.
        const Sightings* known = nullptr;  // What all runs so far have seen.
        const Directions* directions = nullptr;
        bool scouts = false;  // It heads for places that no run has been to, and ends when none is near.
        std::function<void()> after_tick;
    };

    explicit Pilot(Playthrough& play) : play_(play) {}

    // Makes moves from where the playthrough went back to, until their time is up or it has ended.
    void fly(Orders orders);

private:
    // How a move uses a button as it goes.
    struct Trigger {
        std::optional<Action> button;
        Fixed range;     // The button is used only with a foe this near.
        int period = 0;  // It is pressed once in so many ticks, or is held if this is 0.
    };

    using TileKey = std::pair<int, int>;  // A tile's column and row.

    TileKey tile_key_at(Vec2 point) const {
        return {point.x.floor() / sim().game->tile_size, point.y.floor() / sim().game->tile_size};
    }
    Vec2 middle_of(TileKey key) const {
        return Vec2{Fixed(key.first) + 0.5, Fixed(key.second) + 0.5} * sim().game->tile_size;
    }
    const Simulation& sim() const { return play_.sim(); }
    const GameProfile& profile() const { return play_.mission.profile; }
    Vec2 position() const { return sim().creatures.position[avatar_]; }
    Fixed tile() const { return std::max(sim().game->tile_size, 8); }

    // These are in pilot.cpp. `step` returns false when the move must end.
    bool step(PlayerInput input);
    void make_move();
    void work_screen();
    void press_at_random(int ticks);
    void press_button();
    void interact();
    void tap();
    Trigger choose_trigger(int percent);
    void pull(const Trigger& trigger, PlayerInput& input);
    Point on_screen(Slot slot) const;
    void aim_at(Slot slot, PlayerInput& input) const;
    bool is_foe(Slot slot) const;
    std::optional<Slot> nearest_foe();
    std::optional<Slot> choose_target(const std::function<std::optional<Fixed>(Slot)>& distance_to);

    // These are in ground_moves.cpp, for a body that walks in any direction.
    PlayerInput heading_for(Vec2 offset, std::optional<Vec2> look) const;
    std::optional<Point> cell_near(Vec2 point) const;
    std::vector<Vec2> path_to(Point cell) const;
    void survey_paths(int effort);
    void follow(const std::vector<Vec2>& path, CreatureId target, const Trigger& trigger);
    void travel();
    void roam();
    std::vector<Vec2> path_to_a_new_place(Vec2 bias) const;
    void scout();
    void close_in(CreatureId target, const Trigger& trigger);
    void evade();
    void take_single_steps();
    std::map<TileKey, TileKey> tiles_within_reach() const;
    void push_something();
    void push(CreatureId thing, Vec2 offset);
    void make_ground_move();

    // These are in side_moves.cpp, for a platformer.
    bool walk_towards(Vec2 point, CreatureId target, const Trigger& trigger);
    bool leap(const std::function<double(const Landing&)>& cost_of_landing, const Trigger& trigger);
    bool leap_towards(Vec2 point, const Trigger& trigger);
    void leap_somewhere_new();
    void climb_walls();
    void lunge(Vec2 point);
    void make_side_move();

    // These are in directed_moves.cpp, for a run that has directions.
    std::optional<Slot> creature_at_goal() const;
    int ticks_to_goal() const { return orders_.directions->ticks_from(sim().centre_of(avatar_)); }
    void cross_the_ground();
    bool walk_by_directions(const Trigger& trigger);
    bool climb_by_directions();
    bool wait_for_a_while();
    void go_side_on();
    void make_directed_move();

    Playthrough& play_;
    Dice dice_{0};
    Orders orders_;
    int nearest_to_goal_ = 0;  // The least `ticks_to_goal` so far.
    int setbacks_ = 0;         // How many directed moves in a row have got no nearer.
    Slot avatar_ = 0;
    CreatureId foe_;  // The nearest foe, as it was found at `foe_tick_`.
    int foe_tick_ = 0;
    std::set<PlaceId> scouted_;  // The places that this run has set out for, whether or not it got there.
    DistanceField field_;
    JumpSearch jumps_;
};

}  // namespace bestiary::tools
