/// The simulation. The same content, seed and inputs give the same world on every machine.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include <bestiary/content.h>
#include <bestiary/input.h>
#include <bestiary/math.h>
#include <bestiary/parallel.h>

namespace bestiary {

class Creature;

namespace detail {
struct Simulation;
struct WorldAccess;
struct WorldState;
}  // namespace detail

/// Names a creature. It is never reused, so an old one is safe to keep: it just stops being alive.
struct CreatureId {
    std::uint32_t slot = 0;
    std::uint32_t serial = 0;  ///< Counts creatures from 1 as they are spawned. 0 is no creature.

    explicit operator bool() const { return serial != 0; }
    bool operator==(const CreatureId&) const = default;
};

/// The values of the variables that game.toml says to `keep`, and the volumes. True is 1.
using Kept = std::map<std::string, Number>;

struct WorldDef {
    int level = 0;  ///< Less than `Content::level_count()`.
    std::uint64_t seed = 0;
    bool title = false;  ///< Starts with the screen `title` open.
    Kept kept;           ///< From an earlier run. Names that the game does not keep are ignored.
};

struct SpawnDef {
    KindId kind = KindId::none;
    Vec2 at;  ///< Moved into the level and, unless it is scenery, out of walls.
    Angle facing;
};

/// Text in these views lives as long as the content.
struct CreatureView {
    CreatureId id;
    std::string_view kind;
    Vec2 position;  ///< The centre of its footprint; in the side view, its feet.
    Angle facing;   ///< With art of four or more directions, the one that is drawn.
    std::string_view state;
    std::string_view clip;  ///< As the art names it; empty if there is no art.
    int frame = 0;
    Number health;
    CreatureId target;
};

struct VariableView {
    std::string_view name;
    std::variant<Number, bool, std::optional<Vec2>, CreatureId, std::string_view> value;  ///< The last is a name.
};

struct Event {
    enum class Type : std::uint8_t {
        spawn,     ///< `name` is the kind.
        state,     ///< `name` is the new state, `from` the old, and `rule` the text of the rule that chose it.
        frame,     ///< A frame with the event `name` began.
        finished,  ///< The clip `name` has played through once.
        hit,       ///< `creature` took `damage` from `by`.
        gone,      ///< `name` is the kind.
        sound,     ///< The sound `name` starts, `value` times as loud as usual; at `at`, if a creature made it.
        emit,      ///< A rule's `emit(name, value)`.
        level,     ///< The level `value` began. Every creature of the one before is gone, with no event of its own.
        open,      ///< The screen `name` opened.
        close,     ///< The screen `name` closed.
        quit,      ///< The player chose to leave.
        overload,  ///< The rules asked for more than a tick may do, and the rest was dropped. `name` is the limit.
        jump,      ///< A platformer jumped. `value` is 1 from the ground or a wall, and counts on in the air.
        land,      ///< It landed, at `value` pixels a second.
    };

    Type type = Type::spawn;
    CreatureId creature;
    std::string_view name;
    std::string_view from;
    std::string_view rule;  ///< Empty for a state that an action asked for with `go`.
    CreatureId by;
    Number damage;
    Number value;
    Vec2 at;
};

/// All of a world at one moment.
class Snapshot {
    friend class World;
    std::optional<Content> content_;
    std::shared_ptr<detail::WorldState> state_;  // Changed only while no copy shares it.
};

class World {
public:
    explicit World(Content content, const WorldDef& def = {});
    World(World&&) noexcept;
    World& operator=(World&&) noexcept;
    ~World();

    /// Plays one tick, which is 1/60 s.
    void step(const Input& input = {});
    /// Lets `step` share out large crowds; null takes them back. They must outlive that use. No result depends on it.
    void use_workers(Workers* workers);
    /// What happened in the last step, in order, led by what was done to the world just before it. It holds still
    /// until the next step, whatever you spawn or steer.
    const std::vector<Event>& events() const;

    /// Gives no creature if there are already a million.
    CreatureId spawn(const SpawnDef& def);
    /// To steer it, or to read and set its variables: see creature.h.
    Creature creature(CreatureId id);
    Creature game();  ///< What holds game.toml's variables and hears its messages.

    const Content& content() const;
    std::int64_t tick() const;  ///< How many have been played.
    int level() const;
    Vec2 camera() const;  ///< The place in the level's picture at the screen's top left corner, seen from above.

    std::string_view screen() const;  ///< The topmost that is open; empty if none is.
    std::string_view music() const;   ///< The sound that should be playing in a loop; empty for none.
    Number sound_volume() const;      ///< From 0 to 1.
    Number music_volume() const;      ///< From 0 to 1.
    Kept kept() const;

    bool alive(CreatureId creature) const;  ///< Until it is gone: so also while it dies.
    int count(KindId kind) const;
    std::vector<CreatureId> creatures() const;  ///< Oldest first.
    std::optional<CreatureView> view(CreatureId creature) const;
    std::vector<VariableView> variables(CreatureId creature) const;  ///< Those of its `vars`.
    std::vector<VariableView> game_variables() const;
    std::vector<VariableView> level_variables() const;

    /// Covers everything that can affect a later tick.
    std::uint64_t hash() const;
    Snapshot snapshot() const;
    /// Reuses its memory, which makes this about as quick as a copy of the bytes.
    void snapshot(Snapshot& into) const;
    /// Takes on the snapshot's content too. An empty snapshot is a mistake in the program.
    void restore(const Snapshot& snapshot);

private:
    friend struct detail::WorldAccess;

    std::unique_ptr<detail::Simulation> simulation_;
};

}  // namespace bestiary
