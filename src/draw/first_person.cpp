// Builds the first-person view: the camera, the level's tiles, a billboard for each creature and particle, and the
// weapon in the player's hand.
#include <algorithm>
#include <cmath>

#include "draw/canvas.h"
#include "draw/creature_look.h"
#include "draw/effects/styles.h"
#include "draw/particles.h"
#include "render/rotation.h"
#include "sim/collision/collision_map.h"
#include "sim/collision/nearby.h"
#include "sim/rules/rules.h"
#include "sim/state/keys.h"
#include "sim/systems/first_person.h"
#include "sim/ui/screens.h"

namespace bestiary::draw {
namespace {

constexpr int view_range = 64;  // The scene extends this many tiles from the camera along each axis.
constexpr double degrees_per_unit = 360.0 / 65536;

using render::raster::Rotation;
using render::raster::rotation_of;

double tangent_of(double degrees) {
    const Rotation rotation = rotation_of(degrees);
    return rotation.sin / rotation.cos;
}

// Darkens every second untextured tile a little. Without that pattern, the player could not see any motion.
Surface chequered(Surface surface, Point cell) {
    if ((cell.x + cell.y) % 2 == 0) return surface;
    for (const auto channel : {&Color::r, &Color::g, &Color::b}) surface.color.*channel -= surface.color.*channel / 12;
    return surface;
}

// Takes a tile's textures from the layers of a Tiled or LDtk map. The topmost picture that has no transparent border is
// used. Pictures of terrain are skipped if a rule has replaced the tile. A layer over the creatures sets `ceiling`, and
// any other sets `wall_or_floor`.
void apply_map_layers(const Simulation& sim, Point tile, Surface& wall_or_floor, Surface& ceiling) {
    const Scenery& scenery = sim.level().scenery;
    const int tile_size = sim.game->tile_size;
    const std::size_t index = static_cast<std::size_t>(tile.y) * sim.level().size_in_tiles.width + tile.x;
    const bool has_changed = sim.cells()[index] != sim.level().cells[index];
    for (const SceneryLayer& layer : scenery.layers) {
        if (layer.blend != Blend::normal) continue;  // A face has one texture, so nothing can be blended onto it.
        const Rect cell{tile.x * tile_size / layer.cell.width, tile.y * tile_size / layer.cell.height, 1, 1};
        each_cell(layer, cell, false, [&](Point, std::uint32_t number) {
            const TileArt& tile_art = scenery.tile_arts[number];
            if (tile_art.frames.empty() || (has_changed && (layer.is_terrain || tile_art.is_terrain))) return;
            const TileArtFrame& frame = tile_art_frame(tile_art, sim.globals.clock * one_tick.raw);
            if (frame.cutout.picture == PictureId::none) return;
            const Rect& drawn = sim.game->package.atlas->region(frame.cutout.picture).rect;
            if (Size{drawn.width, drawn.height} == frame.size)
                (layer.depth == Depth::over ? ceiling : wall_or_floor) = {frame.cutout.picture};
        });
    }
}

// Returns the current frame of an animated surface, or its plain colour.
Surface surface_of(const Simulation& sim, const SurfaceLook& look) {
    if (look.sprite == nullptr) return {.color = look.color.value_or(Color{})};
    return {first_clip_frame(*look.sprite, sim.globals.clock * one_tick.raw).body.picture};
}

// Adds a cell to the scene for each tile in `window`, which is a range of columns and rows inside the level.
void fill_scene_cells(const Simulation& sim, Rect window, Scene& scene) {
    constexpr Color plain_wall{124, 132, 168, 255};
    const Package& package = sim.game->package;
    const Surroundings& defaults = sim.level_rules().surroundings;
    const Surface floor = surface_of(sim, defaults.floor), ceiling = surface_of(sim, defaults.ceiling);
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
            apply_map_layers(sim, {x, y}, own, cell.ceiling);
            if (tile.sprite != no_sprite) own = art(tile.sprite);
            if (tile.ceiling != no_sprite) cell.ceiling = tile.ceiling == open_sky ? Surface{} : art(tile.ceiling);
            if (is_wall && !own.exists()) own = chequered({.color = plain_wall}, {x, y});
            scene.cells.push_back(cell);
        }
    }
}

// A panel is a flat creature, such as a door. This returns the direction along it, as a unit vector. It lines up with
// neighbouring panels and walls. If they do not decide, it is perpendicular to the creature's facing.
Vec2 axis_of_panel(const Simulation& sim, Slot slot) {
    const Vec2 at = sim.creatures.position[slot];
    const auto neighbours = [&](Vec2 axis) {
        int total = 0;
        for (const Vec2 beside : {at + axis * sim.game->tile_size, at - axis * sim.game->tile_size}) {
            total += CollisionMap(sim).is_wall_at(beside) ? 1 : 0;
            each_near(sim, sim.creatures.kind[slot], {beside.x, beside.y}, 1,
                      [&](Slot other) { total += sim.creatures.position[other] == beside ? 2 : 0; });
        }
        return total;
    };
    const int across = neighbours({1, 0}), down = neighbours({0, 1});
    const Vec2 ahead = unit_vector(sim.creatures.heading[slot]);
    return across > down ? Vec2{1, 0} : down > across ? Vec2{0, 1} : perpendicular(ahead);
}

// Returns how far a panel has slid aside, in tiles.
Fixed panel_opening(const Simulation& sim, Slot slot) {
    const ExprId slide = sim.state_of(slot).panel_open;
    return slide == no_expr ? Fixed() : std::clamp<Fixed>(pixels(evaluate_pure(sim, slide, slot)), 0, 1);
}

// Fills in the Scene of one frame.
class SceneDrawer {
public:
    SceneDrawer(const Simulation& sim, const Canvas& canvas, DrawList& list)
        : sim_(sim),
          list_(list),
          progress_(canvas.progress()),
          zoom_(canvas.zoom()),
          camera_(canvas.camera().first_person) {
        const auto [columns, rows] = sim.level().size_in_tiles;
        // Returns the first tile and the number of tiles, along one axis.
        const auto range = [&](Fixed at, int tiles) {
            const int middle = std::clamp(at.floor() / sim.game->tile_size, 0, tiles - 1),
                      first = std::max(middle - view_range, 0);
            return Point{first, std::min(middle + view_range + 1, tiles) - first};
        };
        const Point across = range(camera_.at.x, columns), down = range(camera_.at.y, rows);
        window_ = {across.x, down.x, across.y, down.y};
        constexpr double phase_per_tick = 360.0 / 56;
        bob_phase_ = (static_cast<double>(sim.globals.clock) + (is_paused(sim) ? 1 : progress_)) * phase_per_tick;
    }

    void draw() {
        set_up_camera();
        fill_scene_cells(sim_, window_, scene_);
        add_tile_objects();
        sim_.for_each([&](Slot slot) {
            // The "directors" (the game and the level) have no body, and the viewer does not see itself.
            if (is_director(slot) || !is_visible(sim_, slot) || sim_.creatures.id(slot) == camera_.viewer) return;
            if (moves_with_viewer(sim_, slot, camera_)) return add_held_weapon(slot);
            add_beam(slot);
            const std::size_t before = scene_.billboards.size();
            add_creature(slot);
            if (scene_.billboards.size() > before)
                style_last_billboard(*sim_.game, draw_settings_of(sim_, slot), scene_);
        });
        each_particle(sim_, progress_, [&](const Particle& particle) { add_particle(particle); });
        add_damage_flash();
    }

private:
    // Interpolates between two ticks' positions, and converts the result to the scene's coordinates, which are in
    // tiles.
    FloatPair scene_position(Vec2 before, Vec2 now) const {
        const auto along = [&](Fixed from, Fixed to, int corner) {
            return static_cast<float>((from.to_double() + (to - from).to_double() * progress_) / tile_size_ - corner);
        };
        return {along(before.x, now.x, window_.x), along(before.y, now.y, window_.y)};
    }

    void set_up_camera() {
        const CameraRules camera = camera_rules_of(sim_);
        const Surroundings& surroundings = sim_.level_rules().surroundings;
        const double turned = static_cast<std::int16_t>(camera_.facing.raw - camera_.previous_facing.raw);
        const Rotation facing = rotation_of((camera_.previous_facing.raw + turned * progress_) * degrees_per_unit);
        const float bob = to_float(camera.bob * camera_.sway) * static_cast<float>(rotation_of(2 * bob_phase_).sin);
        const Vec2 shake = shake_offset(sim_);
        const Fixed z = has_viewer_ ? drawn_z(sim_, camera_.viewer.slot, progress_) : Fixed();
        scene_.eye = scene_position(camera_.previous_at, camera_.at);
        scene_.eye_height = std::clamp(
            (to_float(camera.height + z) + bob) / tile_size_ * (1 - 0.7F * to_float(camera_.sunk)), 0.05F, 0.95F);
        scene_.ahead = {static_cast<float>(facing.cos), static_cast<float>(facing.sin)};
        scene_.centre = {static_cast<float>(list_.size.width) / 2 - to_float(shake.x),
                         static_cast<float>(list_.size.height) / 2 - to_float(shake.y)};
        scene_.focal_length =
            zoom_ * static_cast<float>(sim_.game->size.width / 2.0 / tangent_of(camera.fov.to_double() / 2));
        // Looking up moves the horizon down. Unlike a true rotation, that keeps walls and billboards upright.
        const auto signed_units = [](Angle angle) -> double { return static_cast<std::int16_t>(angle.raw); };
        const double pitch =
            signed_units(camera_.previous_pitch) * (1 - progress_) + signed_units(camera_.pitch) * progress_;
        scene_.centre.y += scene_.focal_length * static_cast<float>(tangent_of(pitch * degrees_per_unit));
        scene_.sky = surface_of(sim_, surroundings.sky);
        scene_.fog = surroundings.fog;
        scene_.fog_distance = to_float(surroundings.fog_distance) / tile_size_;
        scene_.side_light = to_float(surroundings.side_light);
        scene_.has_mipmaps = true;
    }

    // Whether anything within `reach` tiles of `at` can be inside the field of view.
    bool may_show(FloatPair at, float reach) const {
        const FloatPair offset{at.x - scene_.eye.x, at.y - scene_.eye.y};
        const float depth = offset.x * scene_.ahead.x + offset.y * scene_.ahead.y + reach;
        const float aside = std::abs(offset.y * scene_.ahead.x - offset.x * scene_.ahead.y) - reach;
        const float half_width =
            static_cast<float>(list_.size.width) / 2 + std::abs(to_float(sim_.globals.shake.now()));
        return depth > 0 && aside * scene_.focal_length < depth * half_width &&
               std::max(std::abs(offset.x), std::abs(offset.y)) < view_range;
    }

    void add(const Billboard& billboard) {
        if (may_show(billboard.at, std::max(std::abs(billboard.left), std::abs(billboard.right))))
            scene_.billboards.push_back(billboard);
    }

    // Adds a plain square of the billboard's tint. `size` and `bottom` are in tiles.
    void add_square(float size, float bottom, Billboard billboard) {
        billboard.left = -size / 2;
        billboard.right = size / 2;
        billboard.bottom = bottom;
        billboard.top = bottom + size;
        add(billboard);
    }

    // Adds a sprite frame as a billboard, with its pivot `lift` pixels above the floor.
    void add(const Cutout& cutout, float scale, float lift, Billboard billboard) {
        if (cutout.picture == PictureId::none) return;
        const Rect& rect = sim_.game->package.atlas->region(cutout.picture).rect;
        const auto tiles = [&](int texels) { return static_cast<float>(texels) * scale / tile_size_; };
        billboard.picture = cutout.picture;
        billboard.left = tiles(billboard.flip_x ? -cutout.offset.x - rect.width : cutout.offset.x);
        billboard.right = billboard.left + tiles(rect.width);
        billboard.top = lift / tile_size_ - tiles(cutout.offset.y);
        billboard.bottom = billboard.top - tiles(rect.height);
        add(billboard);
    }

    void add_creature(Slot slot) {
        const Creatures& c = sim_.creatures;
        const Kind& kind = sim_.kind_of(slot);
        DrawSettings settings = draw_settings_of(sim_, slot);
        settings.lift += drawn_z(sim_, slot, progress_);
        const Quad look = look_of(sim_, slot, settings);
        Billboard billboard{.at = scene_position(c.previous_position[slot], c.position[slot]),
                            .glows = settings.glows,
                            .tint = look.tint,
                            .flash = look.flash};
        if (kind.appearance.is_panel) return add_panel(slot, billboard);
        if (!has_art(kind)) {
            const float width = to_float(drawn_box(sim_, slot).width) / tile_size_,
                        lift = to_float(settings.lift) / tile_size_;
            // A body that does not slide along walls is taken to be a shot. Unless it has a `lift`, it flies at about
            // the height of a hand.
            const float bottom = slides_along_walls(sim_, slot) || lift != 0 || kind.physics.has_height ? lift : 0.3F;
            return add_square(width, bottom, billboard);
        }
        // Choose the art's direction relative to the camera: a creature that faces away shows its "up" frames. Up is
        // three quarters of a turn, or 3 * 16384.
        const int bearing = angle_of(c.position[slot] - camera_.at).raw;
        const Pose pose = shown_pose(sim_, slot, rotated(c.heading[slot], 3 * 16384 - bearing));
        billboard.flip_x = pose.direction.mirrored;
        add(pose.frame().body, to_float(art_scale(sim_, slot)), to_float(settings.lift), billboard);
    }

    // A beam has its creature's palette and blend, but no outline and no squash.
    void add_beam(Slot slot) {
        const Kind& kind = sim_.kind_of(slot);
        if (kind.appearance.is_panel || !has_art(kind)) return;
        each_beam_tile(sim_, slot, [&](const Frame& frame, Vec2 point, Angle) {
            const DrawSettings settings = draw_settings_of(sim_, slot);
            add({recolored(settings, frame.body.picture), frame.body.offset}, to_float(art_scale(sim_, slot)),
                to_float(settings.lift + drawn_z(sim_, slot, progress_)),
                {.at = scene_position(point, point),
                 .glows = settings.glows,
                 .tint = look_of(sim_, slot, settings).tint,
                 .blend = settings.blend});
        });
    }

    // A panel's art is stretched to one tile's width and height. As a door slides open, the next wall hides it.
    void add_panel(Slot slot, Billboard billboard) {
        if (!may_show(billboard.at, 2)) return;
        const Kind& kind = sim_.kind_of(slot);
        const Vec2 line = axis_of_panel(sim_, slot);
        billboard.along = {to_float(line.x), to_float(line.y)};
        if (kind.appearance.sprite != nullptr) {
            const auto [picture, offset] = pose_of(sim_, slot).frame().body;
            const Rect& figure = kind.appearance.sprite->figure;
            if (picture == PictureId::none || figure.width <= 0 || figure.height <= 0) return;
            const Rect& rect = sim_.game->package.atlas->region(picture).rect;
            const auto fraction = [](int part, int whole) {
                return static_cast<float>(part) / static_cast<float>(whole);
            };
            billboard.picture = picture;
            billboard.left = fraction(offset.x - figure.x, figure.width) - 0.5F;
            billboard.right = billboard.left + fraction(rect.width, figure.width);
            billboard.top = 1 - fraction(offset.y - figure.y, figure.height);
            billboard.bottom = billboard.top - fraction(rect.height, figure.height);
        }
        const float aside = to_float(panel_opening(sim_, slot));
        billboard.left += aside;
        billboard.right += aside;
        add(billboard);
    }

    // Adds the tile objects of a Tiled or LDtk map as billboards. It skips repeating layers, and pictures that are more
    // than four tiles wide.
    void add_tile_objects() {
        const Scenery& scenery = sim_.level().scenery;
        for (const SceneryLayer& layer : scenery.layers) {
            for (const Stamp& stamp : layer.stamps) {
                const TileArt& tile_art = scenery.tile_arts[stamp.tile_art];
                if (tile_art.frames.empty() || layer.repeats_x || layer.repeats_y ||
                    stamp.box.width > 4 * sim_.game->tile_size)
                    continue;
                const TileArtFrame& frame = tile_art_frame(tile_art, sim_.globals.clock * one_tick.raw);
                const Vec2 foot =
                    stamp.at + Vec2{stamp.box.centre().x,
                                    stamp.box.bottom() - std::min<Fixed>(stamp.box.height, sim_.game->tile_size) / 2};
                const Point offset{frame.cutout.offset.x - frame.size.width / 2,
                                   frame.cutout.offset.y - frame.size.height};
                add({frame.cutout.picture, offset}, to_float(stamp.box.width / frame.size.width), 0,
                    {.at = scene_position(foot, foot), .tint = layer.tint, .blend = layer.blend});
            }
        }
    }

    // A particle starts a little below eye height, and stops falling at the floor.
    void add_particle(const Particle& particle) {
        const FloatPair from = scene_position(particle.from, particle.from);
        const Rotation elevation = rotation_of(particle.elevation);
        const float level = particle.distance * static_cast<float>(elevation.cos) / tile_size_;
        Billboard billboard{
            .at = {from.x + to_float(particle.direction.x) * level, from.y + to_float(particle.direction.y) * level},
            .glows = particle.glows,
            .tint = particle.tint,
            .blend = particle.blend};
        const float risen = particle.distance * static_cast<float>(elevation.sin) - particle.drop;
        const float height = std::max(0.8F * to_float(camera_rules_of(sim_).height) + risen, 0.0F),
                    size = to_float(particle.size);
        if (!particle.is_square) return add(particle.cutout, size, height, billboard);
        add_square(size / tile_size_, height / tile_size_, billboard);
    }

    // Draws a weapon that the player holds, with its pivot at the middle of the screen's bottom edge. It sways as the
    // player walks, and sinks out of view when the player dies.
    void add_held_weapon(Slot slot) {
        const Kind& kind = sim_.kind_of(slot);
        if (kind.appearance.sprite == nullptr) return;
        const Pose pose = shown_pose(sim_, slot, Angle{3 * 16384});
        const auto [picture, offset] = pose.frame().body;
        if (picture == PictureId::none) return;
        const auto height = static_cast<float>(sim_.game->size.height);
        const float swing = to_float(camera_.sway) * height / 48,
                    across = static_cast<float>(rotation_of(bob_phase_).sin);
        const DrawSettings settings = draw_settings_of(sim_, slot);
        Quad look = look_of(sim_, slot, settings);
        look.at = {std::round(static_cast<float>(list_.size.width) / 2 + swing * across),
                   std::round(static_cast<float>(list_.size.height) + swing * (1 - across * across) +
                              to_float(camera_.sunk) * height - to_float(settings.lift))};
        look.scale = {to_float(settings.scale), to_float(settings.scale)};
        look.smooth = sim_.game->smooth && settings.scale != 1;
        add_styled_quad(*sim_.game, settings, {picture, offset}, look, list_);
    }

    // Tints the screen red after the player is hit, since the player's own hit flash cannot be seen.
    void add_damage_flash() {
        constexpr Time duration = Time::ms(300);
        const Time since = has_viewer_ ? sim_.creatures.time_since_hit[camera_.viewer.slot] : duration;
        if (since >= duration || is_paused(sim_)) return;
        const int strongest = 110 * flashing_percent(sim_) / 100;
        const Color red{200, 0, 0, static_cast<std::uint8_t>(strongest - strongest * since.raw / duration.raw)};
        list_.quads.push_back(solid_quad({0, 0, list_.size.width, list_.size.height}, red, overlay_layer));
    }

    const Simulation& sim_;
    DrawList& list_;
    float progress_;  // See Canvas::progress.
    float zoom_;
    const FirstPersonCamera& camera_;
    Scene& scene_ = list_.scene;
    float tile_size_ = static_cast<float>(sim_.game->tile_size);
    bool has_viewer_ = sim_.creatures.alive(camera_.viewer);
    Rect window_;           // The columns and rows of the level that the scene holds.
    double bob_phase_ = 0;  // The phase of the head bob, in degrees. One cycle is a step with each foot.
};

}  // namespace

void draw_first_person(const Simulation& sim, const Canvas& canvas, DrawList& list) {
    SceneDrawer(sim, canvas, list).draw();
}

std::array<Vec2, 2> ends_of_panel(const Simulation& sim, Slot slot, Vec2 position) {
    const Vec2 tile = axis_of_panel(sim, slot) * sim.game->tile_size;
    return {position + tile * (panel_opening(sim, slot) - 0.5), position + tile * 0.5};
}

}  // namespace bestiary::draw
