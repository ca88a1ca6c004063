// Plays one level, or a world of rooms, for the explorer, and watches for its end and for faults. It can go back to any
// moment that it kept.
#pragma once

#include <map>
#include <memory>
#include <unordered_map>
#include <unordered_set>

#include <bestiary/program.h>

#include "tools/explorer/search/progress.h"

namespace bestiary::tools {

// A condition from a scenario that must hold in all play of one level. In a world of rooms, those of the level that
// play starts in must hold everywhere.
struct Invariant {
    ExprId condition = no_expr;
    bool must_be = true;
    const Node* line = nullptr;
    int level = 0;
};

// What to explore. It outlives all that works on it.
struct Mission {
    const Program& program;
    Content content;
    const GameProfile& profile;
    WorldDef start;
    ExprId goal = no_expr;  // If set, this condition finishes the level, in place of the level's own end.
    std::vector<Invariant> invariants;
};

// The inputs of a run. Runs that begin alike share that part.
class Trail {
public:
    std::int64_t ticks() const { return ticks_; }
    std::vector<PlayerInput> inputs() const;
    // Returns this trail, followed by these inputs.
    Trail with(std::span<const PlayerInput> more) const;
    // Returns the first ticks of this trail. They must include all but its last part.
    Trail up_to(std::int64_t ticks) const;

private:
    struct Part {
        std::shared_ptr<const Part> before;
        std::int64_t first_tick = 0;
        std::vector<std::pair<PlayerInput, int>> repeats;
    };

    std::shared_ptr<const Part> last_;
    std::int64_t ticks_ = 0;
};

// A moment that play can go on from.
struct Moment {
    Snapshot world;
    std::size_t bytes = 0;
    Progress progress;
    Situation situation;
    Vec2 at;  // Where the player is.
    Trail trail;
    std::uint32_t held = 0;  // The buttons that are down.
    bool had_avatar = false;
    int overloads = 0;  // How many ticks of the run have gone over a limit.
};

// Something that no play should bring about.
struct Fault {
    enum class Type : std::uint8_t { in_wall, out_of_level, overload, broken };

    Type type = Type::in_wall;
    std::string subject;  // The kind of creature, the limit that was reached, or the text of the invariant.
    int level = 0;
    Vec2 at;
    Trail trail;
    const Node* line = nullptr;  // The invariant, or the rule that is likely to blame.
    std::string cause;           // For an overload: the creatures that are likely to blame.
};

// All that has been seen in many runs. It is the same in whatever order they are added.
struct Sightings {
    struct Level {
        PlaceGrid grid;
        std::vector<bool> reached;  // By Creatures::origin: whether the player has come up to that objective.
    };

    // What has come of the attacks on one kind.
    struct Harm {
        bool was_hit = false;      // A hit has landed, though perhaps with no damage.
        bool was_hurt = false;     // A hit has done damage.
        std::string_view refusal;  // The text of a rule that has refused a hit, if any has.
    };

    // Takes over the other's counts of visits, deaths and misses, and adds what it has reached.
    void take_places_from(Sightings& other);
    // Adds the rules, states, clips and harm that the other has seen.
    void add_coverage_of(const Sightings& other);
    bool has_reached(int level, std::size_t origin) const;
    std::uint32_t visits_to(PlaceId place) const;
    // Whether no run has been there, and scouts have not given up on it.
    bool is_worth_scouting(PlaceId place) const;

    std::unordered_set<const Node*> rules;
    std::vector<std::vector<bool>> states;              // By kind, and then by StateId.
    std::vector<std::vector<bool>> clips;               // By kind, and then by ClipId.
    std::vector<Harm> harm;                             // By kind.
    std::map<int, Level> levels;                        // Those that the player has been in.
    std::unordered_map<PlaceId, std::uint32_t> visits;  // How often the player was seen there.
    std::unordered_map<PlaceId, std::uint32_t> deaths;
    std::unordered_map<PlaceId, std::uint32_t> misses;  // How often a scout followed a path there and did not arrive.
};

class Playthrough final : private Observer {
public:
    // `restarted` means that the level or the game began again although the player lived. `left` is any other end that
    // is neither a win nor a death, such as quitting.
    enum class Outcome : std::uint8_t { playing, finished, died, restarted, left };

    // It plays the level of the moment `later` if there is one, and otherwise that of the mission.
    explicit Playthrough(const Mission& explored, const Moment* later = nullptr);
    Playthrough(const Playthrough&) = delete;
    Playthrough& operator=(const Playthrough&) = delete;

    const Simulation& sim() const { return simulation_of(world_); }
    const World& world() const { return world_; }
    std::optional<Slot> avatar() const;
    // Returns where the player is, or last was.
    Vec2 last_position() const { return last_at_; }
    Outcome outcome() const { return outcome_; }
    // Whether a level began in the last tick. Unless the outcome is still `playing`, nothing more may be played then.
    bool has_changed_level() const { return level_change_ != LevelChange::none; }
    // Returns how many ticks have been played since `go_back_to`.
    int ticks() const { return static_cast<int>(inputs_.size()); }
    const PlayerInput& last_input() const { return inputs_.back(); }
    // Returns the trail up to this tick.
    Trail trail() const { return start_.with(inputs_); }

    // Starts the level again, so that the rules which run as it begins are seen to. Go back to a moment afterwards.
    void watch_the_start();
    void go_back_to(const Moment& moment);
    // Plays one tick with the actions of `input.held` down. An action in `input.pressed` is pressed anew even if it
    // was.
    void step(PlayerInput input);
    // Ends the run, as if the player had quit.
    void give_up() { end_as(Outcome::left); }
    Situation look();
    // Returns the moment that `look` last saw, without its trail.
    Moment keep(const Situation& situation) const;

    const Mission& mission;
    PlaceGrid grid;
    Sightings sightings;
    std::vector<Fault> faults;  // The first of each type and subject since `go_back_to`.
    // The health that the player has lost since `go_back_to`, by the kind of creature that took it.
    std::map<std::string, double> damage;

private:
    Playthrough(const Mission& explored, World world);

    void end_as(Outcome outcome);
    void note_level();
    void note(const Event& event);
    void note_level_change(int level);
    void note_overload(std::string_view limit);
    void note_hit(const Event& event);
    void note_fate(Number health_before);
    void note_objectives_reached();
    void survey();
    void check_bodies();
    void report(Fault::Type type, std::string_view subject, Vec2 at, const Node* line = nullptr);

    void tick_begins() override { level_change_ = sim().globals.level_change; }
    void system_ends(const char* name) override;
    void runs(const Statement& statement) override { sightings.rules.insert(statement.source); }
    void changes_state(StateId next, const Transition* rule) override;

    World world_;
    std::vector<bool>* reached_ = nullptr;  // The entry of `sightings` for the present level.
    Progress progress_;
    Trail start_;
    std::vector<PlayerInput> inputs_;
    CreatureId avatar_;
    Vec2 last_at_;
    std::uint32_t held_ = 0;
    bool had_avatar_ = false;
    bool was_on_title_ = false;
    int level_before_ = 0;  // The level in which the last tick began.
    int overloads_ = 0;
    int ticks_without_avatar_ = 0;
    Number health_lost_to_hits_;
    Outcome outcome_ = Outcome::playing;
    LevelChange level_change_ = LevelChange::none;
    // For each creature that was in a wall or out of the level at the last check, how many checks in a row found that.
    std::map<std::uint32_t, int> misplaced_;
};

}  // namespace bestiary::tools
