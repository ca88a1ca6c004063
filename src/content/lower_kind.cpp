#include "content/lower_kind.h"

#include <algorithm>

#include <fmt/core.h>

#include "content/clip_names.h"

namespace bestiary {
namespace {

constexpr std::size_t most_states = 4096;

const Clip& half_second_of_nothing() {
    static const Clip clip{.directions = {{.frames = std::vector<Frame>(10, Frame{.duration = Time::ms(50)})}}};
    return clip;
}

Vec2 default_body_size(const Kind& kind, const Game& game) {
    if (kind.sprite == nullptr || kind.sprite->figure.width <= 0 || kind.sprite->figure.height <= 0) {
        return Vec2{game.tile, game.tile} * 0.75;
    }
    const Vec2 figure = Vec2{kind.sprite->figure.width, kind.sprite->figure.height} * kind.scale;
    return game.view == View::side ? figure : Vec2{figure.x, std::min(figure.y, figure.x / 2)};
}

// Blows are drawn at chest height, where they would pass over a bare footprint.
Box default_hurt_box(const Kind& kind, View view) {
    if (kind.sprite == nullptr || view == View::side) return kind.body;
    const Fixed top = std::min(kind.body.y, kind.scale * kind.sprite->figure.y);
    return {kind.body.x, top, kind.body.width, kind.body.bottom() - top};
}

Box box_in_front(const Kind& kind, View view) {
    const Box& body = kind.body;
    const Fixed length = body.width / 2 + std::max<Fixed>(8, body.width * 0.75);
    return view == View::side ? Box{0, body.y, length, body.height} : Box{0, -body.width / 2, length, body.width};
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
    const std::string has = &clip == &half_second_of_nothing() ? "a state with no clip of its own counts"
                                                               : fmt::format("the clip \"{}\" has", clip.name);
    problems.push_back({def.place, fmt::format("the hit is on frame {}, but {} only frames 0 to {}", def.frames->last,
                                               has, frames - 1)});
}

Hit lower_hit(const HitDef& def, const Clip& clip, const Scope& scope, Problems& problems) {
    Hit hit{.box = def.box, .damage = def.damage, .knockback = def.knockback / ticks_per_second, .stop = def.stop};
    hit.only_target = def.only.has_value();
    const bool drawn = has_hit_box(clip, def.frames.value_or(FrameRange{0, INT32_MAX}));
    if (def.frames) {
        hit.frames = Hit::Frames::range;
        hit.range = *def.frames;
        if (!scope.art_failed) check_frames_exist(def, clip, problems);
    } else {
        hit.frames = drawn ? Hit::Frames::drawn : def.box ? Hit::Frames::all : Hit::Frames::middle;
    }
    if (!drawn && !def.box) hit.box = box_in_front(scope.kind, scope.game.view);
    return hit;
}

void choose_clip(const Located& state_name, const StateDef& def, const Scope& scope, State& state, Problems& problems) {
    const Sprite* sprite = scope.kind.sprite;
    if (sprite == nullptr) return;
    const Located& wanted = def.play ? *def.play : state_name;
    std::string why_not;
    if (const std::optional<Value> clip = scope.resolve(Type::clip, wanted.text, why_not)) {
        state.clip = static_cast<ClipId>(*clip);
        return;
    }
    const std::size_t stand_in = stand_in_clip(*sprite, wanted.text);
    state.stand_in = static_cast<ClipId>(stand_in + 1);
    if (is_stock(wanted.place) || (!def.play && sprite->clips.size() == 1)) return;
    if (def.play) {
        problems.push_back({wanted.place, why_not});
    } else {
        problems.push_back({wanted.place,
                            fmt::format(R"(this state shows "{}" unless it says play, since there is {})",
                                        sprite->clips[stand_in].name, why_not),
                            true});
    }
}

}  // namespace

void lower_figure(const CreatureDef& def, Scope& scope, Problems& problems) {
    Kind& kind = scope.kind;
    const Game& game = scope.game;
    if (def.sprite != nullptr) {
        const std::vector<Sprite>& sprites = game.package.sprites;
        const int last = static_cast<int>(sprites.size()) - 1;
        const int index = form::whole(no_sprite, last).read(*def.sprite, problems).value_or(no_sprite);
        scope.art_failed = index == no_sprite;
        if (!scope.art_failed) kind.sprite = &sprites[static_cast<std::size_t>(index)];
    }
    kind.scale = def.scale.to_fixed();
    kind.layer = def.layer;
    kind.tint = def.tint;
    kind.player = def.player - 1;
    kind.invulnerable = def.invulnerable;
    kind.drag = (def.body.drag / (ticks_per_second * ticks_per_second)).to_fixed();

    const Vec2 size = def.body.size.value_or(default_body_size(kind, game));
    kind.body = {-size.x / 2, game.view == View::side ? -size.y : -size.y / 2, size.x, size.y};
    kind.hurt = def.hurt.empty() ? std::vector{default_hurt_box(kind, game.view)} : def.hurt;
}

void lower_states(const BrainDef& def, Scope& scope, Problems& problems) {
    Kind& kind = scope.kind;
    kind.clips = {&half_second_of_nothing()};
    if (kind.sprite != nullptr) {
        for (const Clip& clip : kind.sprite->clips) kind.clips.push_back(&clip);
    }
    const std::vector<Named<StateDef>> only_idle{{{"idle", {std::string(stock_folder)}}, {}}};
    for (const auto& [name, state_def] : def.states.empty() ? only_idle : def.states) {
        if (kind.states.size() == most_states) {
            problems.push_back({name.place, fmt::format("a creature can have at most {} states", most_states)});
            break;
        }
        if (name.text == "gone" || scope.states.find(name.text)) {
            problems.push_back({name.place, fmt::format("the name \"{}\" is taken; rename this state", name.text)});
        }
        const auto id = static_cast<StateId>(scope.states.add(name.text));
        State& state = kind.states.emplace_back();
        state.name = name.text;
        state.name_id = static_cast<Value>(scope.symbols.state_names.add(name.text)) + 1;
        state.can_be_hurt = state_def.hurt;
        state.tint = state_def.tint;
        choose_clip(name, state_def, scope, state, problems);
        if (!state_def.hit) continue;
        if (scope.is_director) problems.push_back({state_def.hit->place, "game.toml has no body to hit with"});
        state.hit = lower_hit(*state_def.hit, *kind.clips[state.clip], scope, problems);
        if (kind.attack == no_state || name.text == "attack") kind.attack = id;
    }
    const Located start = def.start.value_or(Located{scope.states.find("idle") ? "idle" : kind.states.front().name});
    if (const std::optional<std::size_t> state = scope.states.find(start.text)) {
        kind.start = static_cast<StateId>(*state);
    } else {
        problems.push_back(
            {start.place, fmt::format("no state \"{}\"{}", start.text, suggestion(start.text, scope.states.all()))});
    }
}

}  // namespace bestiary
