#include "tools/debugger/ghosts.h"

#include <algorithm>

#include "draw/creature_look.h"
#include "tools/debugger/screen_projection.h"

namespace bestiary::tools {
namespace {

// More ghosts than this would hide the game.
constexpr std::size_t max_ghosts = 32;

// Adds a ghost for each moving creature in view that has none yet, up to `max_ghosts`. A creature that rides on
// another, as a weapon does, gets none.
void add_new_ghosts(const Simulation& sim, std::vector<Ghost>& ghosts) {
    if (ghosts.size() == max_ghosts) return;
    for (const Slot slot : nearest_in_view(sim, 4 * max_ghosts)) {
        const Kind& kind = sim.kind_of(slot);
        const CreatureId id = sim.creatures.id(slot);
        if (ghosts.size() < max_ghosts && kind.uses.moves && !kind.physics.rides &&
            std::ranges::count(ghosts, id, &Ghost::id) == 0)
            ghosts.push_back({id, kind.name, sim.globals.tick});
    }
}

void draw_ghost(const Kind& kind, const Ghost::Step& step, Canvas& canvas) {
    Quad look{.tint = {255, 255, 255, 130}, .flash = {150, 230, 255, 170}, .layer = overlay_layer - 1};
    const Vec2 shown = canvas.projection().shown(step.at);
    const Point at{shown.x.floor(), (shown.y - step.z - kind.appearance.lift).floor()};
    const auto clip = std::ranges::find(kind.appearance.clips, step.clip, &Clip::name);
    if (kind.appearance.sprite == nullptr || clip == kind.appearance.clips.end())
        return canvas.fill(Rect{at.x + kind.physics.box.x.floor(), at.y + kind.physics.box.y.floor(),
                                kind.physics.box.width.floor(), kind.physics.box.height.floor()},
                           look);
    const Direction& direction = (*clip)->directions[choose_direction(**clip, step.direction, step.direction)];
    look.scale = {to_float(kind.appearance.scale), to_float(kind.appearance.scale)};
    look.flip_x = direction.mirrored;
    canvas.picture(direction.frames[std::min<std::size_t>(step.frame, direction.frames.size() - 1)].body, at, look);
}

}  // namespace

Ghosts record_ghosts(World& world, Timeline& timeline, std::int64_t to) {
    const Simulation& sim = simulation_of(world);
    Ghosts ghosts{world.tick(), std::min(to, timeline.last()), world.level()};
    while (world.level() == ghosts.level) {
        add_new_ghosts(sim, ghosts.all);
        for (Ghost& ghost : ghosts.all) {
            if (!world.alive(ghost.id)) continue;
            const Pose pose = pose_of(sim, ghost.id.slot);
            ghost.steps.push_back({sim.creatures.position[ghost.id.slot], pose.clip.name, pose.direction.angle,
                                   pose.index, z_of(sim, ghost.id.slot)});
        }
        if (world.tick() >= ghosts.to) break;
        timeline.seek(world.tick() + 1);
    }
    timeline.seek(ghosts.from);
    return ghosts;
}

void draw_ghosts(const Ghosts& ghosts, const Simulation& sim, Canvas& canvas) {
    for (const Ghost& ghost : ghosts.all) {
        const Ghost::Step* step = ghost.step_at(sim.globals.tick);
        const auto kind = std::ranges::find(sim.game->kinds, ghost.kind, &Kind::name);
        if (step == nullptr || kind == sim.game->kinds.end()) continue;
        if (!sim.creatures.alive(ghost.id) || sim.creatures.position[ghost.id.slot] != step->at ||
            z_of(sim, ghost.id.slot) != step->z)
            draw_ghost(*kind, *step, canvas);
    }
}

}  // namespace bestiary::tools
