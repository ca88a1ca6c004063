#include "language/tables/kind.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include <fmt/core.h>

#include "language/problems.h"
#include "language/rules/script.h"
#include "language/rules/vocabulary.h"
#include "language/tables/interface.h"
#include "language/tables/key_values.h"
#include "model/clip_names.h"
#include "model/key_settings.h"

namespace bestiary::language {
namespace {

constexpr std::size_t max_states = 4096;

// Returns the clip of ten empty frames that times a state which has no clip of its own.
const Clip& empty_clip() {
    static const Clip clip{.directions = {{.frames = std::vector<Frame>(10, Frame{.duration = Time::ms(50)})}}};
    return clip;
}

bool is_ever_solid(const CreatureDef& def) {
    const GivenKey* solid = def.find(VariableId::solid);
    return (solid != nullptr && (solid->is_expression || solid->value != 0)) ||
           std::any_of(def.states.begin(), def.states.end(),
                       [](const auto& state) { return state.value.solid.value_or(Solidity::no) != Solidity::no; });
}

Vec2 default_body_size(const CreatureDef& def, const Kind& kind, const Game& game) {
    const Vec2 tile{game.tile_size, game.tile_size};
    if (def.is_panel) return tile;
    if (game.is_grid || def.body.kind == BodyKind::grid) return is_ever_solid(def) && !def.team ? tile : tile * 0.75;
    const Sprite* sprite = kind.appearance.sprite;
    if (sprite == nullptr || sprite->figure.width <= 0 || sprite->figure.height <= 0) return tile * 0.75;
    const Vec2 figure = Vec2{sprite->figure.width, sprite->figure.height} * kind.appearance.scale;
    // The body must fit through a doorway that is one tile wide.
    if (game.view == View::first_person) return Vec2{1, 1} * std::min(figure.x, tile.x) * 0.75;
    // The isometric view draws a square on the ground twice as wide as its side.
    if (game.view == View::isometric) return Vec2{figure.x, figure.x} * 0.5;
    return game.view == View::side ? figure : Vec2{figure.x, std::min(figure.y, figure.x / 2)};
}

// A figure stands on its pivot, unless it is drawn around or below that, as a projectile is.
Number default_body_height(const Kind& kind) {
    const Sprite* sprite = kind.appearance.sprite;
    if (kind.appearance.is_panel) return key_variable(VariableId::body_height).range.max;
    if (sprite == nullptr || sprite->figure.height <= 0) return Number(kind.physics.box.height);
    const Rect& figure = sprite->figure;
    return Number(kind.appearance.scale * (-figure.y > figure.height / 2 ? -figure.y : figure.height));
}

// In the top view, attacks are drawn at chest height and would pass over a footprint, so the hurtbox is extended up to
// the top of the figure. In the other views, in a grid game, and without art, it is the collision box.
Box default_hurt_box(const Kind& kind, const Game& game) {
    if (kind.appearance.sprite == nullptr || game.view == View::side || game.is_flat()) return kind.physics.box;
    const Fixed top = std::min(kind.physics.box.y, kind.appearance.scale * kind.appearance.sprite->figure.y);
    return {kind.physics.box.x, top, kind.physics.box.width, kind.physics.box.bottom() - top};
}

// Returns the default hitbox, for a hit that has no shape and no hitbox in the art.
Box box_in_front(const Kind& kind, View view) {
    const Box& body = kind.physics.box;
    const Fixed length = body.width / 2 + std::max<Fixed>(8, body.width * 0.75);
    return view == View::side ? Box{0, body.y, length, body.height} : Box{0, -body.width / 2, length, body.width};
}

// Returns the hitbox for a grid or first-person game. These ignore heights above the ground, so the hitboxes in the art
// give only the reach of the attack.
Box box_as_far_as_drawn(const Kind& kind, const Clip& clip) {
    int reach = 0;
    for (const Direction& direction : clip.directions) {
        for (const Frame& frame : direction.frames) {
            for (const Rect& rect : frame.hit) reach = std::max({reach, -rect.x, rect.x + rect.width});
        }
    }
    Box box = box_in_front(kind, View::top);
    box.width = std::max(box.width, kind.appearance.scale * reach);
    return box;
}

bool has_hit_box(const Clip& clip, FrameRange range) {
    for (const Direction& direction : clip.directions) {
        const int last = std::min(range.last, static_cast<int>(direction.frames.size()) - 1);
        for (int frame = range.first; frame <= last; ++frame) {
            if (!direction.frames[static_cast<std::size_t>(frame)].hit.empty()) return true;
        }
    }
    return false;
}

void check_frames_exist(const HitDef& def, const Clip& clip, Problems& problems) {
    std::size_t frames = SIZE_MAX;
    for (const Direction& direction : clip.directions) frames = std::min(frames, direction.frames.size());
    if (static_cast<std::size_t>(def.frames->last) < frames) return;
    const std::string has = &clip == &empty_clip() ? "a state with no clip of its own counts"
                                                   : fmt::format("the clip \"{}\" has", clip.name);
    add_error(problems, def.place, "the hit is on frame {}, but {} only frames 0 to {}; use one of those",
              def.frames->last, has, frames - 1);
}

bool gives_shape(const ShapeDef& def) { return def.shape || def.box || def.radius || def.length; }

Shape compile_shape(const ShapeDef& def, Scope& scope, Problems& problems) {
    using Form = Shape::Form;
    std::vector<std::string> names{"box", "circle", "ray", "cross", "body"};
    Form form = def.radius ? Form::circle : def.length ? Form::ray : Form::box;
    if (def.shape) {
        const std::optional<std::size_t> own = scope.shapes.find(def.shape->text);
        if (own && *own < scope.kind.combat.shapes.size()) return scope.kind.combat.shapes[*own];
        const std::optional<std::size_t> found = position_in(names, lower_case(def.shape->text));
        if (!found) {
            names.insert(names.end(), scope.shapes.all().begin(), scope.shapes.all().end());
            add_error(problems, def.shape->place, "no shape \"{}\"{}", def.shape->text,
                      suggestion(def.shape->text, names));
            return {};
        }
        form = static_cast<Form>(*found);
    }
    const bool is_line = form == Form::ray || form == Form::cross;
    const char* lacks = form == Form::box && !def.box         ? "box = [x, y, width, height]"
                        : form == Form::circle && !def.radius ? "a radius"
                        : is_line && !def.length              ? "a length"
                                                              : nullptr;
    if (lacks != nullptr) add_error(problems, def.place, "this shape has no size; give it {}", lacks);
    const NumberOrExpr default_width{form == Form::cross ? Number(scope.game.tile_size) * 0.75 : Number(1)};
    // The y of a box or an offset is a height above the ground, which grid, isometric and first-person games ignore.
    Box box = def.box.value_or(Box{});
    Vec2 offset = def.at;
    if (scope.game.is_flat()) std::tie(box.y, offset.y) = std::pair(-box.height / 2, Fixed());
    return {.form = form,
            .box = box,
            .offset = offset,
            .length = compile_number(form == Form::circle ? def.radius : def.length, watched, scope, problems),
            .width = compile_number(def.width.value_or(default_width), watched, scope, problems),
            .arc = compile_number(def.arc, watched, scope, problems),
            .walls = def.walls.value_or(is_line),
            .walls_are_set = def.walls.has_value()};
}

void compile_teams(const std::vector<Located>& teams, const Scope& scope, Hit& hit, Problems& problems) {
    const std::string word = teams.size() == 1 ? lower_case(teams.front().text) : "";
    if (teams.empty() || word == "foes") return;
    hit.teams = word == "all" ? Hit::Teams::all : word == "others" ? Hit::Teams::others : Hit::Teams::listed;
    if (hit.teams != Hit::Teams::listed) return;
    for (const Located& name : teams) {
        if (const auto group = scope.resolve(Type::group, name, problems))
            hit.listed.push_back(static_cast<GroupId>(*group));
    }
}

void compile_beam(const HitDef& def, const Scope& scope, Hit& hit, Problems& problems) {
    if (def.beam.empty() || scope.art_failed) return;
    if (def.beam.size() > 2 || (hit.shape.form != Shape::Form::ray && hit.shape.form != Shape::Form::cross))
        return add_problem(problems, def.beam.front().place, R"("beam" is one clip or two, for a ray or a cross)");
    hit.beam = static_cast<ClipId>(scope.resolve(Type::clip, def.beam.front(), problems).value_or(blank_clip));
    hit.tip = static_cast<ClipId>(scope.resolve(Type::clip, def.beam.back(), problems).value_or(blank_clip));
}

// Returns the default of `walls` for a hit. Walls already stop a body, unless it rides on its owner, so a hit in the
// shape of the body needs no further test. A ghost that passes through walls also strikes through them.
bool is_stopped_by_walls(const Shape& shape, const Kind& kind) {
    if (shape.walls || shape.walls_are_set) return shape.walls;
    return (shape.form != Shape::Form::body || kind.physics.rides) && kind.physics.through != Through::everything;
}

Hit compile_hit(const HitDef& def, const Clip& clip, Scope& scope, Problems& problems) {
    Hit hit{.damage = compile_number(def.damage, {}, scope, problems),
            .knockback = compile_number(def.knockback, {}, scope, problems),
            .bounce = compile_number(def.bounce, {}, scope, problems),
            .stop = def.stop,
            .only_target = def.only.has_value(),
            .max_hits = compile_number(def.most, {}, scope, problems)};
    scope.kind.uses.targets |= hit.only_target;
    scope.symbols.has_launch |= def.bounce && (def.bounce->rule != nullptr || def.bounce->number > 0);
    if (def.z && scope.game.view == View::side) {
        add_problem(problems, def.z->place, side_view_height_error("hit.z"));
    } else if (def.z) {
        hit.z = def.z->heights;
        scope.game.has_height = true;
    }
    compile_teams(def.teams, scope, hit, problems);
    const bool drawn = has_hit_box(clip, def.frames.value_or(FrameRange{0, INT32_MAX}));
    if (def.frames) {
        hit.frames = Hit::Frames::range;
        hit.range = *def.frames;
        if (!scope.art_failed) check_frames_exist(def, clip, problems);
    } else {
        hit.frames = drawn ? Hit::Frames::drawn : gives_shape(def) ? Hit::Frames::all : Hit::Frames::middle;
    }
    if (gives_shape(def)) {
        hit.shape = compile_shape(def, scope, problems);
    } else if (drawn && scope.game.is_flat() && scope.game.view != View::isometric) {
        hit.shape = {.form = Shape::Form::box, .box = box_as_far_as_drawn(scope.kind, clip)};
    } else {
        hit.shape = {.form = drawn ? Shape::Form::drawn : Shape::Form::box,
                     .box = box_in_front(scope.kind, scope.game.view)};
    }
    hit.shape.follows_scale = !gives_shape(def);
    hit.shape.walls = def.walls.value_or(is_stopped_by_walls(hit.shape, scope.kind));
    compile_beam(def, scope, hit, problems);
    return hit;
}

// Emits the same expression as the rule `nearest(group, it.health > 0)`.
ExprId nearest_living(GroupId of, const Scope& scope) {
    const ExprId health = scope.emit(ExprOp::variable, {}, static_cast<Value>(VariableId::health));
    const ExprId its_health = scope.emit(ExprOp::member, {scope.emit(ExprOp::it), health});
    const ExprId living = scope.emit(ExprOp::less, {scope.emit(ExprOp::constant), its_health});
    return scope.emit(ExprOp::nearest, {scope.emit(ExprOp::constant, {}, of), living});
}

// Finds the clip that a state plays. If the sprite lacks it, this chooses a fallback clip, and reports that where the
// author can fix it.
void choose_clip(const Located& state_name, const StateDef& def, const Scope& scope, State& state, Problems& problems) {
    const Sprite* sprite = scope.kind.appearance.sprite;
    if (sprite == nullptr) return;
    const Located& wanted = def.play ? *def.play : state_name;
    std::string why_not;
    if (const std::optional<Value> clip = scope.resolve(Type::clip, wanted.text, why_not)) {
        state.clip = static_cast<ClipId>(*clip);
        return;
    }
    const std::size_t fallback_clip = fallback_clip_for(*sprite, wanted.text);
    state.fallback_clip = static_cast<ClipId>(fallback_clip + 1);
    // A grid body stands in the first frame of its walk, so it needs no idle clip.
    if (scope.game.is_grid && !def.play && wanted.text == "idle" && find_clip(*sprite, "walk")) return;
    if (is_stock(wanted.place) || (!def.play && (sprite->clips.size() == 1 || !state.visible))) return;
    // The fallback is the sprite's resting clip, whatever its name, so `play = "idle"` always works.
    if (def.play && wanted.text == "idle") return;
    // The state may be inherited from a file that has other art, or none.
    const std::string prefix = wanted.place.file == scope.file ? "" : fmt::format("for the art of {}, ", scope.file);
    if (def.play) {
        add_problem(problems, wanted.place, prefix + why_not);
    } else {
        add_warning(problems, wanted.place, R"({}this state shows "{}" unless it says play, since there is {})", prefix,
                    sprite->clips[fallback_clip].name, why_not);
    }
}

}  // namespace

const Sprite* baked_sprite(const Node* node, const Game& game, Problems& problems) {
    if (node == nullptr) return nullptr;
    const std::vector<Sprite>& sprites = game.package.sprites;
    const int index =
        form::whole(no_sprite, static_cast<int>(sprites.size()) - 1).read(*node, problems).value_or(no_sprite);
    return index == no_sprite ? nullptr : &sprites[static_cast<std::size_t>(index)];
}

void declare_creature(const CreatureDef& def, Scope& scope, Problems& problems) {
    Kind& kind = scope.kind;
    const Game& game = scope.game;
    const Sprite* sprite = baked_sprite(def.art, game, problems);
    kind.appearance.sprite = sprite;
    kind.appearance.is_panel = def.is_panel;
    scope.art_failed = def.art != nullptr && sprite == nullptr;
    const std::vector<Skin>& map_skins = game.package.map_skins;
    if (const auto index = static_cast<std::size_t>(scope.id) - 1;
        index < map_skins.size() && !map_skins[index].walk.directions.empty())
        kind.appearance.skin = &map_skins[index];
    for (const Skin& skin : game.skins) {
        if (skin.kind == kind.name) kind.appearance.skin = &skin;
    }
    declare_creature_keys(def, scope, problems);
    kind.physics.assumed_reachable = def.assume_reachable;
    const GivenKey* health = def.find(VariableId::health);
    kind.combat.starts_with_health = health == nullptr || health->is_expression || health->value > 0;

    const Vec2 size = def.body.size.value_or(default_body_size(def, kind, game));
    kind.physics.box = {-size.x / 2, game.view == View::side ? -size.y : -size.y / 2, size.x, size.y};
    kind.combat.hurt = def.hurt && !def.hurt->empty() ? *def.hurt : std::vector{default_hurt_box(kind, game)};
    kind.combat.hurt_follows_scale = !def.hurt || def.hurt->empty();
    kind.variables[static_cast<std::size_t>(VariableId::body_size)].initial = to_value(size);
    // A light inside a body that blocks light would be hidden by that body.
    const auto has_light = [](const Named<StateDef>& state) { return !state.value.light.empty(); };
    if (def.find(VariableId::blocks_light) == nullptr &&
        (std::max(size.x, size.y) < game.tile_size || !def.light.given.empty() ||
         std::any_of(def.states.begin(), def.states.end(), has_light)))
        kind.variables[static_cast<std::size_t>(VariableId::blocks_light)].initial = 0;
    if (const GivenKey* height = def.find(VariableId::body_height); height == nullptr || height->is_expression)
        kind.variables[static_cast<std::size_t>(VariableId::body_height)].initial = default_body_height(kind).raw;
    if (def.team) scope.symbols.closed[VariableId::body_crowd].names.add(lower_case(def.team->text));
    if (def.body.crowd) scope.symbols.closed[VariableId::body_crowd].names.add(*def.body.crowd);
    for (const auto& [name, shape] : def.shapes) scope.symbols.shapes.names.add(name.text);
    scope.usual = {.can_be_hurt = !def.hurt || !def.hurt->empty(), .visible = kind.appearance.visible};
}

void declare_states(const BehaviorDef& def, Scope& scope, Problems& problems) {
    Kind& kind = scope.kind;
    kind.appearance.clips = {&empty_clip()};
    if (kind.appearance.sprite != nullptr) {
        for (const Clip& clip : kind.appearance.sprite->clips) kind.appearance.clips.push_back(&clip);
    }
    for (const Located& name : def.removed_states) {
        if (name.text != "gone") scope.removed_states.emplace(name.text, name.place);
        // An inherited rule may still compare `state` with it.
        scope.symbols.states.names.add(name.text);
        scope.symbols.closed[VariableId::start].names.add(name.text);
    }
    const std::vector<Named<StateDef>> only_idle{{{"idle", {std::string(stock_folder)}}, {}}};
    for (const auto& [name, state_def] : def.states.empty() ? only_idle : def.states) {
        if (kind.states.size() == max_states) {
            add_error(problems, name.place, "a creature can have at most {} states", max_states);
            break;
        }
        if (name.text == "gone" || scope.states.find(name.text)) {
            add_error(problems, name.place, "the name \"{}\" is taken; rename this state", name.text);
        }
        const auto id = static_cast<StateId>(scope.states.add(name.text));
        State& state = kind.states.emplace_back();
        state.name = name.text;
        state.name_id = scope.symbols.name(name.text);
        scope.symbols.states.names.add(name.text);
        scope.symbols.closed[VariableId::start].names.add(name.text);
        state.visible = state_def.visible.value_or(scope.usual.visible);
        state.light = state_def.light;
        state.pace = state_def.pace.to_fixed();
        state.can_be_hurt = state_def.hurt.value_or(scope.usual.can_be_hurt);
        state.tint = state_def.tint;
        choose_clip(name, state_def, scope, state, problems);
        if (!state_def.hit) continue;
        if (scope.is_director()) {
            add_problem(problems, state_def.hit->place,
                        kind.name + " has no body to hit with; move this to a creature");
        }
        if (kind.combat.attack == no_state || name.text == "attack") kind.combat.attack = id;
    }
    const Located start = def.start.value_or(Located{scope.states.find("idle") ? "idle" : kind.states.front().name});
    if (const std::optional<std::size_t> state = scope.states.find(start.text)) {
        kind.start = static_cast<StateId>(*state);
        set_fixed_name(VariableId::start, start.text, scope);
    } else {
        add_error(problems, start.place, "no state \"{}\"{}", start.text, suggestion(start.text, scope.states.all()));
    }
}

void compile_creature_keys(const CreatureDef& def, Scope& scope, Problems& problems) {
    Kind& kind = scope.kind;
    const Solidity solid = KeyReader{kind}.flag(VariableId::solid) ? kind.physics.solid_when_set : Solidity::no;
    for (std::size_t i = 0; i < kind.states.size(); ++i) {
        const StateDef* own = i < def.states.size() ? &def.states[i].value : nullptr;
        kind.states[i].cone = own != nullptr && own->cone ? own->cone : kind.appearance.cone;
        kind.states[i].solid = own != nullptr ? own->solid.value_or(solid) : solid;
    }

    for (const auto& [name, shape] : def.shapes) {
        kind.combat.shapes.push_back(compile_shape(shape, scope, problems));
        kind.combat.shapes.back().name = scope.symbols.name(name.text);
        scope.shapes.add(name.text);
    }
    compile_key_expressions(def, scope, problems);
    compile_key_expressions(def.body, scope, problems);
    compile_key_expressions(def.senses, scope, problems);
    compile_key_expressions(def.light, scope, problems);
    kind.target_source = def.target;
    if (def.target != nullptr) kind.target = compile_expression(*def.target, Type::creature, {}, scope, problems);
}

void compile_behavior(const BehaviorDef& def, Scope& scope, Problems& problems) {
    Kind& kind = scope.kind;
    kind.script = compile_script(def, scope, problems);
    for (std::size_t i = 0; i < std::min(def.states.size(), kind.states.size()); ++i) {
        const StateDef& state_def = def.states[i].value;
        State& state = kind.states[i];
        scope.compiling = static_cast<StateId>(i);
        state.script = compile_script(state_def, scope, problems);
        if (!state_def.light.empty() && scope.is_director())
            problems.push_back(
                {def.states[i].name.place, kind.name + " has no place to shine from; set ambient in enter"});
        if (state_def.say != nullptr && scope.is_director())
            report(problems, *state_def.say, kind.name + " has no head to say this over; put a text in hud");
        if (state_def.say != nullptr && !state_def.say->text.empty() && !scope.is_director())
            state.speech =
                compile_element(speech_element(*state_def.say, scope.game.size), Anchor::centre, scope, problems);
        state.at_once = compile_number(state_def.at_once, watched, scope, problems);
        state.panel_open = compile_number(state_def.panel_open, watched, scope, problems);
        scope.kind.uses.targets |= state_def.at_once && !scope.is_director();
        if (state_def.hit) state.hit = compile_hit(*state_def.hit, *kind.appearance.clips[state.clip], scope, problems);
    }
    scope.compiling = no_state;
}

void give_default_targets(std::vector<Scope>& scopes) {
    // The words that are asked of a creature of any kind are gathered first, since there can be many.
    unsigned asked_of_any = 0;
    const auto ask = [](Kind& kind, unsigned properties) {
        kind.uses.targets |= (properties & needs_target) != 0;
        kind.uses.watches |= (properties & needs_sight) == needs_sight;
    };
    for (const auto& [kinds, properties] : scopes.front().symbols.asked_words) {
        if (kinds.empty()) asked_of_any |= properties;
        for (const KindId id : kinds) {
            if (Scope& scope = scopes[static_cast<std::size_t>(id)]; !scope.is_director()) ask(scope.kind, properties);
        }
    }
    for (Scope& scope : scopes) {
        Kind& kind = scope.kind;
        if (kind.team != no_team) ask(kind, asked_of_any);
        if (kind.target == no_expr && !scope.is_director() && (kind.team != no_team || kind.uses.targets))
            kind.target = nearest_living(prey_group, scope);
    }
}

}  // namespace bestiary::language
