// The world through the eyes of whom the camera follows.
#include <algorithm>
#include <cmath>
#include <numbers>
#include <tuple>

#include <bestiary/draw.h>

#include "draw/canvas.h"
#include "draw/figures.h"
#include "draw/particles.h"
#include "draw/scene_cells.h"
#include "sim/collision/collision_map.h"
#include "sim/collision/nearby.h"
#include "sim/rules/rules.h"
#include "sim/ui/screens.h"

namespace bestiary::draw {
namespace {

constexpr int view_range = 64;  // In tiles, along an axis.
constexpr double radians_per_unit = 2 * std::numbers::pi / 65536;

// A panel joins the walls beside it, or else other panels; with neither, it stands across the way that it faces.
Vec2 line_of_panel(const Simulation& sim, Slot slot) {
    const Vec2 at = sim.creatures.position[slot];
    const auto hold = [&](Vec2 way) {
        int total = 0;
        for (const Vec2 beside : {at + way * sim.game->tile_size, at - way * sim.game->tile_size}) {
            total += CollisionMap(sim).is_wall_at(beside) ? 1 : 0;
            each_near(sim, sim.creatures.kind[slot], {beside.x, beside.y}, 1,
                      [&](Slot other) { total += sim.creatures.position[other] == beside ? 2 : 0; });
        }
        return total;
    };
    const int across = hold({1, 0}), down = hold({0, 1});
    const Vec2 ahead = unit_vector(sim.creatures.heading[slot]);
    return across > down ? Vec2{1, 0} : down > across ? Vec2{0, 1} : Vec2{-ahead.y, ahead.x};
}

class SceneDrawer {
public:
    SceneDrawer(const Simulation& sim, float progress, DrawList& list)
        : sim_(sim),
          gaze_(sim.globals.first_person_camera),
          list_(list),
          scene_(list.scene),
          progress_(progress),
          tile_(static_cast<float>(sim.game->tile_size)),
          has_viewer_(sim.creatures.alive(gaze_.viewer)) {
        const Size grid = sim.level().size_in_tiles;
        const auto range = [&](Fixed at, int tiles) {
            const int middle = std::clamp(at.floor() / sim.game->tile_size, 0, tiles - 1),
                      first = std::max(middle - view_range, 0);
            return Point{first, std::min(middle + view_range + 1, tiles) - first};
        };
        const Point across = range(gaze_.at.x, grid.width), down = range(gaze_.at.y, grid.height);
        window_ = {across.x, down.x, across.y, down.y};
        constexpr double strides_a_tick = 2 * std::numbers::pi / 56;
        stride_ = (static_cast<double>(sim.globals.clock) + (is_paused(sim) ? 1 : progress)) * strides_a_tick;
    }

    void draw() {
        aim();
        fill_scene_cells(sim_, window_, scene_);
        add_stamps();
        sim_.for_each([&](Slot slot) {
            if (is_director(slot) || !sim_.state_of(slot).visible || sim_.creatures.id(slot) == gaze_.viewer) return;
            const bool is_held =
                has_viewer_ && sim_.kind_of(slot).physics.rides && sim_.creatures.owner[slot] == gaze_.viewer;
            is_held ? hold(slot) : add_creature(slot);
        });
        each_particle(sim_, progress_, [&](const Particle& particle) { add_particle(particle); });
        show_wound();
    }

private:
    FloatPair place_of(Vec2 before, Vec2 now) const {
        const auto along = [&](Fixed from, Fixed to, int corner) {
            return static_cast<float>((from.to_double() + (to - from).to_double() * progress_) / tile_ - corner);
        };
        return {along(before.x, now.x, window_.x), along(before.y, now.y, window_.y)};
    }

    void aim() {
        const CameraRules& camera = sim_.game->camera;
        const Surroundings& surroundings = sim_.game->levels[sim_.globals.level].surroundings;
        const double turned = static_cast<std::int16_t>(gaze_.facing.raw - gaze_.previous_facing.raw);
        const double facing = (gaze_.previous_facing.raw + turned * progress_) * radians_per_unit;
        const float bob = real(camera.bob * gaze_.sway) * static_cast<float>(std::sin(2 * stride_));
        const Vec2 shake = shaken(sim_);
        scene_.eye = place_of(gaze_.previous_at, gaze_.at);
        scene_.eye_height =
            std::clamp((real(camera.height) + bob) / tile_ * (1 - 0.7F * real(gaze_.sunk)), 0.05F, 0.95F);
        scene_.ahead = {static_cast<float>(std::cos(facing)), static_cast<float>(std::sin(facing))};
        scene_.centre = {static_cast<float>(list_.size.width) / 2 - real(shake.x),
                         static_cast<float>(list_.size.height) / 2 - real(shake.y)};
        scene_.focal_length =
            static_cast<float>(sim_.game->size.width / 2.0 / std::tan(camera.fov.to_double() * std::numbers::pi / 360));
        scene_.sky = surface_of(sim_, surroundings.sky);
        scene_.fog = surroundings.fog;
        scene_.fog_distance = real(surroundings.fog_distance) / tile_;
        scene_.side_light = real(surroundings.side_light);
    }

    // Whether anything within so many tiles of it can be in the picture.
    bool may_show(FloatPair at, float reach) const {
        const FloatPair way{at.x - scene_.eye.x, at.y - scene_.eye.y};
        const float depth = way.x * scene_.ahead.x + way.y * scene_.ahead.y + reach;
        const float aside = std::abs(way.y * scene_.ahead.x - way.x * scene_.ahead.y) - reach;
        const float half_width = static_cast<float>(list_.size.width) / 2 + std::abs(real(sim_.globals.shake.now()));
        return depth > 0 && aside * scene_.focal_length < depth * half_width &&
               std::max(std::abs(way.x), std::abs(way.y)) < view_range;
    }

    void add(const Billboard& board) {
        if (may_show(board.at, std::max(std::abs(board.left), std::abs(board.right))))
            scene_.billboards.push_back(board);
    }

    // With its pivot on the floor, or `lift` pixels above it.
    void add(const Cutout& cutout, float scale, float lift, Billboard board) {
        if (cutout.picture == PictureId::none) return;
        const Rect& rect = sim_.game->package.atlas->region(cutout.picture).rect;
        const auto tiles = [&](int texels) { return static_cast<float>(texels) * scale / tile_; };
        board.picture = cutout.picture;
        board.left = tiles(board.flip_x ? -cutout.offset.x - rect.width : cutout.offset.x);
        board.right = board.left + tiles(rect.width);
        board.top = lift / tile_ - tiles(cutout.offset.y);
        board.bottom = board.top - tiles(rect.height);
        add(board);
    }

    void add_creature(Slot slot) {
        const Creatures& c = sim_.creatures;
        const Kind& kind = sim_.kind_of(slot);
        const Quad look = look_of(sim_, slot);
        Billboard board{.at = place_of(c.previous_position[slot], c.position[slot]),
                        .glows = kind.appearance.glows,
                        .tint = look.tint,
                        .flash = look.flash};
        if (kind.appearance.is_panel) return add_panel(slot, board);
        if (!has_art(kind)) {
            const float width = real(kind.physics.box.width) / tile_, lift = real(kind.appearance.lift) / tile_;
            // A shot flies at about the height of a hand.
            const float bottom = kind.physics.slides || lift != 0 ? lift : 0.3F;
            std::tie(board.left, board.right, board.bottom, board.top) =
                std::tuple(-width / 2, width / 2, bottom, bottom + width);
            return add(board);
        }
        // One that walks away from the eye shows what a view from above shows of one that walks up the screen.
        const int bearing = angle_of(c.position[slot] - gaze_.at).raw;
        const Pose pose =
            shown_pose(sim_, slot, Angle{static_cast<std::uint16_t>(c.heading[slot].raw - bearing + 3 * 16384)});
        const float scale = real(art_scale(kind)), lift = real(kind.appearance.lift);
        each_beam_tile(sim_, slot, [&](const Frame& frame, Vec2 place, Angle) {
            add(frame.body, scale, lift,
                {.at = place_of(place, place), .glows = kind.appearance.glows, .tint = look.tint});
        });
        board.flip_x = pose.direction.mirrored;
        add(pose.frame().body, scale, lift, board);
    }

    // Its figure fills the tile's width and height. What slides out of the tile is hidden by the wall there.
    void add_panel(Slot slot, Billboard board) {
        if (!may_show(board.at, 2)) return;
        const Kind& kind = sim_.kind_of(slot);
        const Vec2 line = line_of_panel(sim_, slot);
        board.along = {real(line.x), real(line.y)};
        if (kind.appearance.sprite != nullptr) {
            const auto [picture, offset] = pose_of(sim_, slot).frame().body;
            const Rect& figure = kind.appearance.sprite->figure;
            if (picture == PictureId::none || figure.width <= 0 || figure.height <= 0) return;
            const Rect& rect = sim_.game->package.atlas->region(picture).rect;
            const auto share = [](int part, int whole) { return static_cast<float>(part) / static_cast<float>(whole); };
            board.picture = picture;
            board.left = share(offset.x - figure.x, figure.width) - 0.5F;
            board.right = board.left + share(rect.width, figure.width);
            board.top = 1 - share(offset.y - figure.y, figure.height);
            board.bottom = board.top - share(rect.height, figure.height);
        }
        const ExprId slide = sim_.state_of(slot).panel_open;
        const float aside = slide == no_expr ? 0 : std::clamp(real(pixels(peek(sim_, slide, slot))), 0.0F, 1.0F);
        board.left += aside;
        board.right += aside;
        add(board);
    }

    // The tile objects of an editor's map.
    void add_stamps() {
        const Scenery& scenery = sim_.level().scenery;
        for (const SceneryLayer& layer : scenery.layers) {
            for (const Stamp& stamp : layer.stamps) {
                const TileArt& tile_art = scenery.tile_arts[stamp.tile_art];
                if (tile_art.frames.empty() || layer.repeats_x || layer.repeats_y ||
                    stamp.box.width > 4 * sim_.game->tile_size)
                    continue;
                const TileArtFrame& frame = motif_frame(tile_art, sim_.globals.clock * one_tick.raw);
                const Vec2 foot =
                    stamp.at + Vec2{stamp.box.centre().x,
                                    stamp.box.bottom() - std::min<Fixed>(stamp.box.height, sim_.game->tile_size) / 2};
                const Point offset{frame.cutout.offset.x - frame.size.width / 2,
                                   frame.cutout.offset.y - frame.size.height};
                add({frame.cutout.picture, offset}, real(stamp.box.width / frame.size.width), 0,
                    {.at = place_of(foot, foot), .tint = layer.tint});
            }
        }
    }

    // It starts a little under the eye, and stops on the floor.
    void add_particle(const Particle& particle) {
        const FloatPair from = place_of(particle.from, particle.from);
        Billboard board{.at = {from.x + real(particle.way.x) * particle.far / tile_,
                               from.y + real(particle.way.y) * particle.far / tile_},
                        .tint = particle.tint};
        const float height = std::max(0.8F * real(sim_.game->camera.height) - particle.drop, 0.0F),
                    size = real(particle.size);
        if (!particle.is_square) return add(particle.cutout, size, height, board);
        std::tie(board.left, board.right) = std::pair(-size / 2 / tile_, size / 2 / tile_);
        std::tie(board.bottom, board.top) = std::pair(height / tile_, (height + size) / tile_);
        add(board);
    }

    // Its pivot is on the middle of the picture's bottom edge. It sways with each stride, and sinks with the dead.
    void hold(Slot slot) {
        const Kind& kind = sim_.kind_of(slot);
        if (kind.appearance.sprite == nullptr) return;
        const Pose pose = shown_pose(sim_, slot, Angle{3 * 16384});
        const auto [picture, offset] = pose.frame().body;
        if (picture == PictureId::none) return;
        const auto height = static_cast<float>(sim_.game->size.height);
        const float swing = real(gaze_.sway) * height / 48, across = static_cast<float>(std::sin(stride_));
        Quad look = look_of(sim_, slot);
        look.picture = picture;
        look.at = {std::round(static_cast<float>(list_.size.width) / 2 + swing * across),
                   std::round(static_cast<float>(list_.size.height) + swing * (1 - across * across) +
                              real(gaze_.sunk) * height - real(kind.appearance.lift))};
        look.pivot = {static_cast<float>(-offset.x), static_cast<float>(-offset.y)};
        look.scale = {real(kind.appearance.scale), real(kind.appearance.scale)};
        look.smooth = sim_.game->smooth && kind.appearance.scale != 1;
        list_.quads.push_back(look);
    }

    // In place of the white flash that others show.
    void show_wound() {
        constexpr Time lasts = Time::ms(300);
        const Time since = has_viewer_ ? sim_.creatures.time_since_hit[gaze_.viewer.slot] : lasts;
        if (since >= lasts || is_paused(sim_)) return;
        list_.quads.push_back({.scale = {static_cast<float>(list_.size.width), static_cast<float>(list_.size.height)},
                               .tint = {200, 0, 0, static_cast<std::uint8_t>(110 - 110 * since.raw / lasts.raw)},
                               .layer = overlay_layer});
    }

    const Simulation& sim_;
    const FirstPersonCamera& gaze_;
    DrawList& list_;
    Scene& scene_;
    float progress_;
    float tile_;
    bool has_viewer_;
    Rect window_;        // The tiles that the scene holds.
    double stride_ = 0;  // In radians: a whole turn is a step with each foot.
};

}  // namespace

void draw_first_person(const Simulation& sim, float progress, DrawList& list) {
    SceneDrawer(sim, progress, list).draw();
}

}  // namespace bestiary::draw
