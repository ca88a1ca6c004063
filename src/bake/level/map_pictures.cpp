#include "bake/level/map_pictures.h"

#include "core/limits.h"
#include "import/level/level_formats.h"
#include "import/pixels.h"

namespace bestiary::baker {
namespace {

// Once the skins of a game have this many pixels, further creatures are drawn as plain boxes.
constexpr std::int64_t max_skin_pixels = limits::pixels / 8;

}  // namespace

TileArt MapPictures::art_of(const MapTile& tile) {
    const auto [cutouts, is_new] = cutouts_.try_emplace(tile.pictures.frames);
    if (is_new) {
        for (const Image& picture : *tile.pictures.frames)
            cutouts->second.push_back(atlas_.add(picture, bounds_of(picture)));
    }
    TileArt art = tile.tile_art;
    for (std::size_t i = 0; i < cutouts->second.size(); ++i) art.frames[i].cutout = cutouts->second[i];
    return art;
}

Clip MapPictures::clip_of(const SourceLevel& map, const Stamp& picture, Color tint, Angle facing, View view) {
    const MapTile& tile = map.tile_arts[picture.tile_art];
    const std::size_t frames = std::min<std::size_t>(tile.pictures.frames->size(), limits::frames);
    const bool faces_left = map.projection.vector_shown(unit_vector(facing)).x < 0;
    const Box& box = picture.box;
    const auto [entry, is_new] = clips_[tile.pictures.frames].try_emplace(
        {box.x.raw, box.y.raw, box.width.raw, box.height.raw, picture.at.x.raw, picture.at.y.raw, picture.rotation.raw,
         picture.alpha, tint.r, tint.g, tint.b, tint.a, faces_left ? 1 : 0});
    Clip& clip = entry->second;
    const Rect area = pixels_under(picture);
    const std::int64_t pixels = area_of(area) * static_cast<std::int64_t>(frames);
    if (!is_new || frames == 0 || image_size_error(area.width, area.height) ||
        std::max(std::abs(area.x), std::abs(area.y)) > limits::image_side || painted_pixels_ + pixels > max_skin_pixels)
        return clip;
    painted_pixels_ += pixels;

    // The art is stored facing right, so that a flipped tile has the same clip as one that is not.
    const Rect shown = faces_left ? mirrored(area) : area;
    // The first-person view shows the picture upright on the floor, and not where it lies on the map.
    const Point corner =
        view == View::first_person ? Point{-(area.width - 1) / 2, 1 - area.height} : Point{shown.x, shown.y};
    Direction right;
    for (std::size_t i = 0; i < frames && clip.mode == PlayMode::loop; ++i) {
        const Image image = flipped(paint_stamp(map, picture, i, tint), faces_left, false, false);
        Cutout body = atlas_.add(image, bounds_of(image));
        body.offset = {body.offset.x + corner.x, body.offset.y + corner.y};
        const Time duration = tile.tile_art.frames[i].duration;
        right.frames.push_back({.body = body, .duration = std::clamp(duration, Time::ms(1), Time::ms(65'535))});
        if (duration == Time{}) clip.mode = PlayMode::once;
    }
    clip.directions = {right};
    if (view != View::first_person) clip.directions.push_back({Angle::degrees(180), true, right.frames});
    return clip;
}

}  // namespace bestiary::baker
