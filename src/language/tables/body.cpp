// Chooses the type of a creature's body, and compiles the keys of a platformer, a grid body or a body with height.
#include <algorithm>

#include <fmt/core.h>

#include "language/problems.h"
#include "language/tables/key_values.h"
#include "language/tables/steps.h"
#include "model/clip_names.h"
#include "model/key_settings.h"

namespace bestiary::language {
namespace {

// Finds the clips for walking, jumping, climbing and so on, which a body plays automatically.
void find_movement_clips(Kind& kind) {
    if (kind.appearance.sprite == nullptr) return;
    const auto find = [&](const char* name, ClipId otherwise) {
        const std::optional<std::size_t> index = find_clip(*kind.appearance.sprite, name);
        return index ? static_cast<ClipId>(*index + 1) : otherwise;
    };
    MovementClips& clips = kind.appearance.movement_clips;
    clips.idle = find("idle", blank_clip);
    clips.walk = find("walk", blank_clip);
    clips.rise = find("jump", find("fall", blank_clip));
    clips.fall = find("fall", clips.rise);
    clips.climb = find("climb", blank_clip);
    clips.cling = find("cling", clips.fall);
    clips.dash = find("dash", blank_clip);
    for (State& state : kind.states) {
        state.uses_movement_clips =
            state.clip != blank_clip && !state.hit && (state.clip == clips.idle || state.clip == clips.walk);
    }
}

// Tells whether a creature in the side view is a platformer by default. It must have a team, or else walk and not be
// solid, and its body keys must allow it to fall and land. Coins, torches, lifts and shots therefore do not fall.
bool is_platformer_by_default(const CreatureDef& def, const Kind& kind) {
    const GivenKey* gravity = def.find(VariableId::gravity);
    if (!kind.physics.slides || kind.physics.through != Through::nothing || kind.physics.rides) return false;
    if (gravity != nullptr && !gravity->is_expression && gravity->value <= 0) return false;
    return def.team || (kind.uses.walks && !KeyReader{kind}.flag(VariableId::solid));
}

// Derives gravity from the jump's height and time, using height = gravity × time² / 2.
void derive_gravity(const CreatureDef& def, Scope& scope) {
    const KeyReader keys{scope.kind};
    const Number per_pixel = Number(2) / (keys.number(VariableId::jump_time) * keys.number(VariableId::jump_time));
    scope.kind.physics.derives_gravity = true;
    scope.kind.variables[static_cast<std::size_t>(VariableId::gravity)].initial =
        (Number::from_raw(keys.raw(VariableId::jump_height)) * per_pixel).raw;
    const GivenKey* given = def.find(VariableId::jump_height);
    if (given == nullptr || !given->is_expression) return;
    const ExprId height = scope.emit(ExprOp::variable, {}, static_cast<Value>(VariableId::jump_height));
    const ExprId gravity = scope.emit(ExprOp::multiply, {height, scope.emit(ExprOp::constant, {}, per_pixel.raw)});
    scope.kind.computed_keys.push_back({VariableId::gravity, gravity, given->node});
    scope.written.insert(VariableId::gravity);
}

void compile_platformer(const CreatureDef& def, const Node& source, Scope& scope, Problems& problems) {
    Kind& kind = scope.kind;
    const bool is_side = scope.game.view == View::side;
    if (def.body.kind == BodyKind::platformer &&
        (!is_side || !kind.physics.slides || kind.physics.through != Through::nothing || kind.physics.rides)) {
        return report(problems, *source.find("body")->find("kind"),
                      is_side ? R"(a platformer cannot ride, go through walls or stop dead at one; write "free")"
                              : R"(a platformer needs the side view; put view = "side" in game.toml)");
    }
    if (def.body.kind ? def.body.kind != BodyKind::platformer : !is_side || !is_platformer_by_default(def, kind)) {
        if (const std::optional<Located>& word = scope.platformer_word) {
            add_error(problems, word->place, R"("{}" needs a platformer body; set body.kind = "platformer"{})",
                      word->text, is_side ? "" : R"(, and view = "side")");
        }
        return;
    }
    if (std::max(kind.physics.box.width, kind.physics.box.height) > max_body_span * scope.game.tile_size) {
        return report(
            problems, source,
            fmt::format("a platformer can be at most {} tiles a side; give it a smaller body.size", max_body_span));
    }
    kind.physics.kind = BodyKind::platformer;
    const GivenKey* coyote = def.find(VariableId::coyote);
    if (coyote != nullptr && is_number_pair(*coyote->node))
        kind.physics.platformer.coyote_reach = to_vec2(*coyote->node);
    kind.physics.platformer = platformer_def_from({kind});
    if (def.find(VariableId::gravity) == nullptr) derive_gravity(def, scope);
    find_movement_clips(kind);
    if (kind.uses.steers) scope.symbols.action_uses.push_back({Action::jump, scope.id});
}

// Returns the reason why a kind cannot have a grid body, or null if it can.
const char* why_not_grid_body(const Kind& kind, const Game& game) {
    if (game.view == View::side) return "a grid body cannot be used in the side view";
    if (!kind.physics.slides || kind.physics.rides)
        return R"(a grid body cannot ride or stop dead at a wall; write "free")";
    if (std::max(kind.physics.box.width, kind.physics.box.height) > game.tile_size)
        return "a grid body must fit a tile; give it a smaller body.size";
    return nullptr;
}

// Returns the walk clip whose first frame doubles as the standing pose, if there is one. A sheet with a single clip
// always names it `idle`, so such a clip counts as a walk if it has at least four directions.
ClipId walk_sheet_of(const Kind& kind) {
    const MovementClips& clips = kind.appearance.movement_clips;
    if (clips.idle == blank_clip) return clips.walk;
    // The first of `clips` is always the blank clip, so a size of 2 means that the art has one clip.
    const bool is_walk = kind.appearance.clips.size() == 2 && kind.appearance.clips[clips.idle]->directions.size() >= 4;
    return is_walk ? clips.idle : blank_clip;
}

void compile_grid_body(const CreatureDef& def, const Node& source, Scope& scope, Problems& problems) {
    Kind& kind = scope.kind;
    const Game& game = scope.game;
    if (def.body.kind ? def.body.kind != BodyKind::grid : !game.is_grid || !kind.uses.walks) return;
    if (const char* why = why_not_grid_body(kind, game)) {
        if (def.body.kind) report(problems, *source.find("body")->find("kind"), why);
        return;
    }
    find_movement_clips(kind);
    kind.physics.kind = BodyKind::grid;
    kind.appearance.walk_sheet = walk_sheet_of(kind);
    if (const GivenKey* given = def.find(VariableId::corner_slip); given != nullptr && !given->is_expression) return;
    kind.physics.late_turn = Fixed(game.tile_size) * 0.375;
    kind.variables[static_cast<std::size_t>(VariableId::corner_slip)].initial = Number(kind.physics.late_turn).raw;
}

void compile_height_keys(const CreatureDef& def, Scope& scope, Problems& problems) {
    if (scope.game.view == View::side) {
        for (const VariableId id : {VariableId::z, VariableId::body_height}) {
            if (const GivenKey* key = def.find(id))
                report(problems, *key->node, side_view_height_error(key_variable(id).name));
        }
    } else if (scope.kind.uses.steers && def.find(VariableId::jump_height) != nullptr) {
        scope.lifts_itself = scope.kind.physics.jumps_by_button = true;
        scope.symbols.action_uses.push_back({Action::jump, scope.id});
    }
}

bool can_leave_ground(const Scope& scope) {
    const Kind& kind = scope.kind;
    const auto is_hit = [](MessageId id) { return id == MessageId::hit || id == MessageId::incoming; };
    const bool can_be_hit = kind.team != no_team || std::any_of(kind.hears.begin(), kind.hears.end(), is_hit);
    return scope.lifts_itself || scope.written.contains(VariableId::z) || KeyReader{kind}.raw(VariableId::z) != 0 ||
           (scope.symbols.has_launch && can_be_hit);
}

void give_height(Scope& scope) {
    using Id = VariableId;
    Kind& kind = scope.kind;
    kind.physics.has_height = true;
    kind.physics.platformer = platformer_def_from({kind});
    find_movement_clips(kind);
    scope.written.insert(Id::z);
    const Id last = kind.physics.jumps_by_button ? Id::z_can_cut : Id::z_air_jumps;
    for (Id id = Id::z_speed; id <= last; id = id + 1) {
        kind.variables[static_cast<std::size_t>(id)].declared = true;
        scope.written.insert(id);
    }
}

}  // namespace

void compile_heights(const std::vector<CreatureDef>& defs, std::vector<Scope>& scopes) {
    Game& game = scopes.front().game;
    if (game.view == View::side) return;
    for (std::size_t i = 0; i < defs.size(); ++i) game.has_height |= can_leave_ground(scopes[i + 1]);
    for (std::size_t i = 0; i < defs.size() && game.has_height; ++i) {
        Scope& scope = scopes[i + 1];
        const Physics& physics = scope.kind.physics;
        // A projectile flies level, unless its own rules throw it upward.
        if (defs[i].find(VariableId::gravity) == nullptr && (physics.slides || scope.lifts_itself))
            derive_gravity(defs[i], scope);
        if (physics.rides || can_leave_ground(scope)) give_height(scope);
    }
}

void compile_body(const CreatureDef& def, const Node& source, Scope& scope, Problems& problems) {
    compile_platformer(def, source, scope, problems);
    compile_grid_body(def, source, scope, problems);
    compile_height_keys(def, scope, problems);
    const std::vector<std::string> types = scope.symbols.closed[VariableId::body_kind].names.all();
    set_fixed_name(VariableId::body_kind, types[static_cast<std::size_t>(scope.kind.physics.kind)], scope);
}

}  // namespace bestiary::language
