// The constant tables that a world runs on. They are made afresh from a Package at each load, so they are free to
// change from release to release.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include <bestiary/content.h>

#include "content/keys.h"
#include "content/package.h"
#include "content/rules/program.h"
#include "core/buttons.h"

namespace bestiary {

enum class View : std::uint8_t { top, side };
enum class Fit : std::uint8_t { bars, cover, expand };

using ClipId = std::uint16_t;  // Within a kind.
// Half a second of empty frames, which times a state that has no clip of its own.
inline constexpr ClipId blank_clip = 0;

using TeamId = std::uint16_t;
inline constexpr TeamId no_team = 0;

using GroupId = std::uint32_t;

struct Hit {
    enum class Frames : std::uint8_t { range, drawn, middle, all };

    Frames frames = Frames::all;
    FrameRange range;
    std::optional<Box> box;  // Facing right. With none, the art's boxes strike.
    Number damage;
    Fixed knockback;  // Pixels a tick.
    Time stop;
    bool only_target = false;
};

struct State {
    std::string name;
    Value name_id = 0;  // Equal for states of the same name in all kinds.
    ClipId clip = blank_clip;
    ClipId stand_in = blank_clip;  // Shown while the blank clip plays.
    std::optional<Hit> hit;
    bool can_be_hurt = true;
    std::optional<Color> tint;
    Script script;
};

struct VariableSlot {
    Value initial = 0;
    std::int32_t offset = -1;  // In a creature's block of variables; -1 if nothing can change it.
    bool declared = false;
};

struct Kind {
    std::string name;
    TeamId team = no_team;
    int player = 0;

    const Sprite* sprite = nullptr;
    std::vector<const Clip*> clips;
    Fixed scale = 1;
    int layer = 0;
    std::optional<Color> tint;

    Box body;               // From the position.
    std::vector<Box> hurt;  // Facing right; for frames whose art has none.
    Fixed drag;             // Pixels a tick, lost each tick.
    Time invulnerable;

    ExprId target = no_expr;
    bool watches = false;
    bool moves = false;
    bool reads_presses = false;
    std::vector<MessageId> hears;  // Sorted.

    std::vector<VariableSlot> variables;  // By VariableId.
    std::vector<Value> first_block;

    Script script;
    std::vector<State> states;
    StateId start = 0;
    StateId attack = no_state;
};

struct Variable {
    std::string name;
    Type type = Type::number;
};

struct ButtonBinding {
    Button button{};
    Action action{};
    std::optional<int> player;  // With none: the first player, or on a gamepad its own.
};

struct StickBinding {
    Stick stick{};
    Axis axis{};
};

struct Controls {
    std::vector<std::string> actions;
    std::vector<std::string> axes;
    std::vector<ButtonBinding> buttons;
    std::vector<StickBinding> sticks;
};

struct Game {
    Package package;

    std::string name;
    View view = View::top;
    Size size;
    Fit fit = Fit::bars;
    bool smooth = false;
    int tile = 0;
    Color background;
    GroupId camera_follows = 0;
    Time camera_lag;
    int players = 1;
    Controls controls;

    std::vector<Kind> kinds;  // By KindId. The first is the director's.
    std::vector<Expr> expressions;
    std::vector<Variable> variables;
    std::vector<std::vector<KindId>> groups;
    std::vector<std::string> frame_events;  // Sorted; MessageId::first_named is the first.
    TeamId players_team = no_team;

    const Kind& kind(KindId id) const { return kinds[static_cast<std::size_t>(id)]; }
};

inline constexpr KindId director_kind = KindId::none;

inline MessageId operator+(MessageId first, std::size_t by) {
    return static_cast<MessageId>(static_cast<std::size_t>(first) + by);
}

// Checks every definition and rule. The package's own indices must be in range.
Result<Content> lower(Package package);

}  // namespace bestiary
