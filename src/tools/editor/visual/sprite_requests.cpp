// Answers the sprite editor's request for a clip of a creature.
#include <fmt/core.h>

#include "bake/creature_files.h"
#include "model/clip_names.h"
#include "sim/collision/shapes.h"
#include "sim/systems/playback.h"
#include "tools/editor/visual/handlers.h"
#include "tools/editor/visual/shape_list.h"
#include "tools/editor/visual/studio.h"

namespace bestiary::tools::editor {
namespace {

// An entry in the list of clips. A clip that several states strike with has one for each, since their hitboxes differ.
struct ClipChoice {
    std::string name;
    std::size_t clip = 0;  // An index into Sprite::clips.
    const State* attack = nullptr;
};

ClipId clip_shown_in(const State& state) { return state.clip != blank_clip ? state.clip : state.fallback_clip; }

std::vector<ClipChoice> clip_choices(const Kind& kind) {
    std::vector<ClipChoice> choices;
    const std::vector<Clip>& clips = kind.appearance.sprite->clips;
    for (std::size_t clip = 0; clip < clips.size(); ++clip) {
        choices.push_back({clips[clip].name, clip});
        for (const State& state : kind.states) {
            if (clip_shown_in(state) != clip + 1 || !state.hit) continue;
            if (choices.back().attack != nullptr)
                choices.push_back({fmt::format("{} ({})", clips[clip].name, state.name), clip});
            choices.back().attack = &state;
        }
    }
    return choices;
}

// Lists the states that show a clip, and the movements for which the body plays it.
Json roles_of(const Kind& kind, std::size_t clip) {
    Json roles = Json::array();
    const auto add = [&](const std::string& role, ClipId id) {
        if (id == clip + 1 && std::find(roles.begin(), roles.end(), role) == roles.end()) roles.push_back(role);
    };
    for (const State& state : kind.states) add(state.name, clip_shown_in(state));
    const MovementClips& moves = kind.appearance.movement_clips;
    for (const auto& [role, id] : {std::pair("walk", moves.walk),
                                   {"rise", moves.rise},
                                   {"fall", moves.fall},
                                   {"climb", moves.climb},
                                   {"cling", moves.cling},
                                   {"dash", moves.dash}})
        add(role, id);
    return roles;
}

// Returns an area's corners in the picture, as x and y in turn.
Json outline_of(const Simulation& sim, const char* role, const Area& area) {
    Json outline;
    outline["role"] = role;
    const auto add = [&](Vec2 corner) {
        const Vec2 shown = sim.level().projection().vector_shown(corner);
        for (const Fixed number : {shown.x, shown.y}) outline["points"].push_back(number.to_double());
    };
    if (area.form == Area::Form::sector) {
        constexpr int segments = 48;
        const auto& [centre, radius, heading, half_arc] = area.sector;
        for (int i = -segments / 2; i <= segments / 2; ++i)
            add(centre + unit_vector(rotated(heading, half_arc * 2 * i / segments)) * radius);
        if (half_arc < Sector().half_arc) add(centre);
        return outline;
    }
    const auto [centre, half, axis] = area.form == Area::Form::box ? area.box : turned(area.body, {}, {});
    const Vec2 along = axis * half.x, across = perpendicular(axis) * half.y;
    for (const Vec2 corner : {Vec2{} - along - across, along - across, along + across, across - along})
        add(centre + corner);
    return outline;
}

// Returns the areas that the simulation would test on the frame that the creature shows.
Json outlines_of(const Simulation& sim, Slot slot, const ClipChoice& choice) {
    Json outlines = Json::array();
    const auto add_box = [&](const char* role, const Box& box) {
        outlines.push_back(outline_of(sim, role, {.box = turned(box, {}, {})}));
    };
    const Kind& kind = sim.kind_of(slot);
    add_box("body", kind.physics.box);
    if (std::ranges::any_of(kind.states, &State::can_be_hurt))
        each_hurtbox(sim, slot, [&](const Box& box) { add_box("hurt", box); });
    const Pose pose = pose_of(sim, slot);
    Hit hit = choice.attack != nullptr ? *choice.attack->hit : Hit{};
    hit.shape.walls = false;
    // A state with no clip of its own strikes by its own clock, whichever frame of the fallback clip is shown then.
    const bool ignores_frames = choice.attack != nullptr && choice.attack->clip == blank_clip;
    if (ignores_frames || is_active_frame(hit, pose.direction, pose.index)) {
        each_hit_area(sim, slot, hit, pose, sim.creatures.heading[slot],
                      [&](const Area& area) { outlines.push_back(outline_of(sim, "hit", area)); });
    }
    return outlines;
}

}  // namespace

Result<Json> creature_clip(EditedGame& game, const Json& arguments) {
    if (!game.content) return not_baked_yet();
    const std::string file = arguments.at("file"), name = std::filesystem::path(file).stem().string();
    const Result<KindId> id = game.content->kind(name);
    if (!id) return Problem{{}, "This file only gives keys to other creatures, so it has no sprite of its own."};
    const Kind& kind = game_of(*game.content).kind(*id);
    const Sprite* sprite = kind.appearance.sprite;
    if (sprite == nullptr) return Problem{{}, "This creature has no sprite. Give it the key sprite in the text."};

    // The baked sprite does not say where its pivots and boxes came from, but its draft does.
    const GameFiles files(game.source);
    const std::optional<Node> definition = composed_sprite_of(name, files);
    AtlasBuilder atlas;
    Problems reported_by_baker;
    const auto draft = definition ? draft_sprite(*definition, files, atlas, reported_by_baker) : std::nullopt;
    const auto has_same_frames = [](const Clip& a, const Clip& b) {
        return std::ranges::equal(a.directions, b.directions, [](const Direction& c, const Direction& d) {
            return c.angle == d.angle && c.mirrored == d.mirrored && c.frames.size() == d.frames.size();
        });
    };
    if (!draft || !std::ranges::equal(finish_sprite(*draft).clips, sprite->clips, has_same_frames))
        return not_baked_yet();

    Json reply;
    const std::vector<ClipChoice> choices = clip_choices(kind);
    auto choice = std::ranges::find(choices, arguments.at("clip").get<std::string>(), &ClipChoice::name);
    if (choice == choices.end())
        choice = std::ranges::find(choices, fallback_clip_for(*sprite, "idle"), &ClipChoice::clip);
    for (const ClipChoice& each : choices) {
        Json& listed = reply["clips"].emplace_back();
        listed["name"] = each.name;
        listed["roles"] = roles_of(kind, each.clip);
    }
    const Clip& clip = sprite->clips[choice->clip];
    const Angle wanted = kind.appearance.rotates ? Angle{} : Angle::degrees(arguments.at("degrees").get<int>());
    const Direction& direction = nearest_direction(clip, wanted);
    for (const Direction& each : clip.directions) {
        if (!kind.appearance.rotates || &each == &direction) reply["directions"].push_back(each.angle.in_degrees());
    }
    reply["clip"] = choice->name;
    reply["strikes"] = choice->attack != nullptr;
    reply["degrees"] = direction.angle.in_degrees();
    reply["isMirrored"] = direction.mirrored;
    reply["lift"] = rounded(kind.appearance.lift);

    Studio studio(*game.content, 0);
    const std::optional<Slot> slot = studio.spawn(*id);
    if (!slot) return Problem{{}, "The first level is too full for one more creature."};
    Creatures& creatures = studio.sim().creatures;
    creatures.clip[*slot] = static_cast<ClipId>(choice->clip + 1);
    creatures.direction[*slot] = static_cast<std::uint16_t>(&direction - clip.directions.data());
    creatures.heading[*slot] = game_of(*game.content).on_ground(direction.angle);
    // A grid body at rest would show only the first frame of its walk.
    creatures.velocity[*slot] = {1, 0};
    const Playback playback(clip, direction);
    PictureFile pictures;
    Json& frames = reply["frames"] = Json::array();
    for (std::uint32_t step = 0; step < playback.cycle(); ++step) {
        reply["steps"].push_back(playback.frame(step));
        Json& frame = frames[playback.frame(step)];
        if (!frame.is_null()) continue;
        creatures.step[*slot] = step;
        const Frame& shown = direction.frames[playback.frame(step)];
        frame["ms"] = shown.duration.in_ms();
        frame["hasOwnHurtbox"] = !shown.hurt.empty() && !studio.sim().game->is_flat();
        frame["picture"] = studio.creature_picture(*slot, pictures);
        frame["outlines"] = outlines_of(studio.sim(), *slot, *choice);
    }
    list_shapes({*studio.sim().game, *id, file, *definition, *draft, choice->clip, direction, choice->attack}, reply);
    return pictures.reply(arguments, std::move(reply));
}

}  // namespace bestiary::tools::editor
