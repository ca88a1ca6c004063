#include "draw/scene_cells.h"

#include "draw/canvas.h"
#include "sim/collision/collision_map.h"
#include "sim/systems/playback.h"

namespace bestiary::draw {
namespace {

// Plain tiles alternate a little, or nothing would show that one moves.
Surface chequered(Surface surface, Point cell) {
    if ((cell.x + cell.y) % 2 == 0) return surface;
    for (const auto channel : {&Color::r, &Color::g, &Color::b}) surface.color.*channel -= surface.color.*channel / 12;
    return surface;
}

// What the layers of an editor's map show there. The topmost wins, but for a picture that does not fill its cell.
void lay_motifs(const Simulation& sim, Point tile, Surface& lower, Surface& ceiling) {
    const Scenery& scenery = sim.level().scenery;
    const int side = sim.game->tile_size;
    const std::size_t index = static_cast<std::size_t>(tile.y) * sim.level().size_in_tiles.width + tile.x;
    const bool has_changed = sim.cells()[index] != sim.level().cells[index];
    for (const SceneryLayer& layer : scenery.layers) {
        const Rect cell{tile.x * side / layer.cell.width, tile.y * side / layer.cell.height, 1, 1};
        each_cell(layer, cell, false, [&](Point, std::uint32_t number) {
            const TileArt& tile_art = scenery.tile_arts[number];
            if (tile_art.frames.empty() || (has_changed && (layer.is_terrain || tile_art.is_terrain))) return;
            const TileArtFrame& frame = motif_frame(tile_art, sim.globals.clock * one_tick.raw);
            if (frame.cutout.picture == PictureId::none) return;
            const Rect& drawn = sim.game->package.atlas->region(frame.cutout.picture).rect;
            if (Size{drawn.width, drawn.height} == frame.size)
                (layer.depth == Depth::over ? ceiling : lower) = {frame.cutout.picture};
        });
    }
}

}  // namespace

Surface surface_of(const Simulation& sim, const SurfaceLook& finish) {
    if (finish.sprite == nullptr) return {.color = finish.color.value_or(Color{})};
    const Clip& clip = finish.sprite->clips.front();
    const Direction& direction = clip.directions.front();
    return {direction.frames[frame_after(clip, direction, sim.globals.clock * one_tick.raw)].body.picture};
}

void fill_scene_cells(const Simulation& sim, Rect window, Scene& scene) {
    constexpr Color plain_wall{124, 132, 168, 255};
    const Package& package = sim.game->package;
    const Surroundings& usual = sim.game->levels[sim.globals.level].surroundings;
    const Surface floor = surface_of(sim, usual.floor), ceiling = surface_of(sim, usual.ceiling);
    const auto art = [&](int sprite) { return surface_of(sim, {&package.sprites[static_cast<std::size_t>(sprite)]}); };

    const CollisionMap map(sim);
    scene.grid = {window.width, window.height};
    for (int y = window.y; y < window.y + window.height; ++y) {
        for (int x = window.x; x < window.x + window.width; ++x) {
            const std::uint16_t index = sim.cells()[static_cast<std::size_t>(y) * sim.level().size_in_tiles.width + x];
            const Tile& tile = package.tiles[index];
            const bool is_wall = map.is_wall(x, y);
            SceneCell cell{.floor = chequered(floor, {x, y}), .ceiling = ceiling};
            Surface& own = is_wall ? cell.wall : cell.floor;
            lay_motifs(sim, {x, y}, own, cell.ceiling);
            if (tile.sprite != no_sprite) own = art(tile.sprite);
            if (tile.ceiling != no_sprite) cell.ceiling = tile.ceiling == open_sky ? Surface{} : art(tile.ceiling);
            if (is_wall && !own.exists()) own = chequered({.color = plain_wall}, {x, y});
            scene.cells.push_back(cell);
        }
    }
}

}  // namespace bestiary::draw
