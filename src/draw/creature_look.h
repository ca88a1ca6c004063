// Chooses a creature's colours and animation frame. The 2D views and the first-person view share this.
#pragma once

#include <bestiary/draw_list.h>

#include "draw/layer.h"
#include "sim/collision/shapes.h"
#include "sim/systems/animation.h"
#include "sim/systems/playback.h"

namespace bestiary::draw {

// Returns the player's setting `camera.flashing`, from 0 to 100.
int flashing_percent(const Simulation& sim);

// Returns the tint of a creature that has no key `tint`. Without art, it shows the team: beige for none, blue for the
// players' and red for any other.
Color plain_tint(const Game& game, const Kind& kind);

// Returns a quad with only the colours, the blend and the layer set. A hit flashes white, and then the creature blinks
// for as long as it is invulnerable.
Quad look_of(const Simulation& sim, Slot slot, const DrawSettings& settings);

inline bool has_art(const Kind& kind) { return kind.appearance.sprite != nullptr || kind.appearance.skin != nullptr; }
inline Fixed art_scale(const Simulation& sim, Slot slot) {
    const Skin* skin = sim.kind_of(slot).appearance.skin;
    return skin != nullptr ? rescaled(sim, slot, skin->scale) : scale_of(sim, slot);
}

// Returns the box that stands in for the art of a creature that has none. It is the body, scaled as art would be.
Box drawn_box(const Kind& kind, Fixed own_scale);
inline Box drawn_box(const Simulation& sim, Slot slot) { return drawn_box(sim.kind_of(slot), scale_of(sim, slot)); }

// In a game with height, that box is drawn as a block as tall as the body. The limit keeps an exit that is too tall to
// jump over from hiding the level.
inline Fixed block_height(const Game& game, const KeyReader& keys) {
    return std::min<Fixed>(keys.fixed(VariableId::body_height), 2 * game.tile_size);
}

// Returns a creature's height above the ground at a moment between the last two ticks: see Canvas::progress.
Fixed drawn_z(const Simulation& sim, Slot slot, float progress);

// Returns the frame to draw, from the creature's own art or from the skin that replaces it (see `with_skin`). `seen_as`
// overrides the facing direction, as the first-person view must.
Pose shown_pose(const Simulation& sim, Slot slot, std::optional<Angle> seen_as = {});

// A hit with a `beam`, such as a bomb's blast, is drawn as one sprite on each tile that it covers. This calls
// `visit(frame, position, direction)` for each of those sprites, with the position in ground coordinates. The last tile
// of each line shows the clip `tip`.
template <typename Visit>
void each_beam_tile(const Simulation& sim, Slot slot, Visit visit) {
    const std::optional<Hit>& hit = sim.state_of(slot).hit;
    if (!hit || hit->beam == blank_clip) return;
    const int tile = sim.game->tile_size;
    for (const Area& line : areas_of(sim, slot, hit->shape, sim.creatures.heading[slot], heights_of(sim, slot, *hit))) {
        const auto& [centre, half, axis] = line.box;
        const int count = (half.x * 2 + 0.5).floor() / tile;
        for (int i = 1; i <= count; ++i) {
            const Clip& clip = *sim.kind_of(slot).appearance.clips[i == count ? hit->tip : hit->beam];
            const Direction& direction = clip.directions.front();
            visit(direction.frames[frame_after(clip, direction, sim.creatures.time[slot].raw)],
                  centre + axis * (Fixed(i * tile) - half.x), angle_of(axis));
        }
    }
}

}  // namespace bestiary::draw
