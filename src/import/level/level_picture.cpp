// Draws an imported level for `bestiary render`, and single stamps for the baker.
#include "import/level/level_formats.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "core/text.h"
#include "import/pixels.h"

namespace bestiary::importers {
namespace {

using Paint = std::array<float, 4>;  // An RGBA colour with premultiplied alpha, from 0 to 255.

// What painting needs to know of a level's tiles as a whole.
struct TileSurvey {
    explicit TileSurvey(const SourceLevel& level) {
        for (const MapTile& tile : level.tile_arts) {
            const std::vector<Image>& frames = *tile.pictures.frames;
            const auto hides = [](Color texel) { return texel.a == 255; };
            is_opaque.push_back(!frames.empty() && std::ranges::all_of(frames.front().pixels, hides));
            reach = union_of(reach, pixels_under({.box = tile.tile_art.box}));
        }
    }

    std::vector<bool> is_opaque;  // For each tile, whether its first frame hides all that is under it.
    Rect reach;                   // The pixels that any cell's tile can touch, measured from the cell's corner.
};

// Paints one area of a picture.
class LevelPainter {
public:
    LevelPainter(const SourceLevel& level, Rect area, Budget& painted)
        : level_(level), area_(area), clip_(area), image_(Size{area.width, area.height}), painted_(painted) {}

    void paint(const Stamp& one, std::size_t frame, Color tint) {
        tint_ = tint;
        stamp(one, frame);
    }

    void paint(const SceneryLayer& layer, const TileSurvey& tiles) {
        tint_ = layer.tint;
        blend_ = layer.blend;
        const Vec2 shift = layer.offset - Vec2{level_.canvas.x, level_.canvas.y};
        // The cells under a wide strip of an isometric picture are a diagonal, so that is taken in short parts.
        const int part = level_.projection.is_isometric() ? 2 * area_.height + tiles.reach.width : area_.width;
        for (int left = 0; left < area_.width && !layer.cells.empty(); left += part) {
            clip_ = overlap({area_.x + left, area_.y, part, area_.height}, area_);
            paint_cells(layer, shift, tiles);
        }
        clip_ = area_;
        for (Stamp each : layer.stamps) {
            each.at = each.at + shift;
            const Rect copies = copies_within(each, layer, area_);
            for (int y = copies.y; y < copies.y + copies.height; ++y) {
                for (int x = copies.x; x < copies.x + copies.width; ++x) stamp(copy_of(each, {x, y}));
            }
        }
    }

    Image finish() {
        undo_premultiplying(image_);
        return std::move(image_);
    }

private:
    void paint_cells(const SceneryLayer& layer, Vec2 shift, const TileSurvey& tiles) {
        const Rect& reach = tiles.reach;
        const Box near{clip_.x - reach.x - reach.width - 1, clip_.y - reach.y - reach.height - 1,
                       clip_.width + reach.width + 2, clip_.height + reach.height + 2};
        const Projection& projection = level_.projection;
        const Rect cells = cells_under(projection, near.moved(Vec2{} - shift), layer.cell);
        each_cell(layer, cells, projection.is_isometric(), [&](Point cell, std::uint32_t tile_art) {
            const Vec2 at = projection.shown({cell.x * layer.cell.width, cell.y * layer.cell.height});
            stamp({tile_art, at + shift, level_.tile_arts[tile_art].tile_art.box}, 0, tiles.is_opaque[tile_art]);
        });
    }

    // Applies the layer's tint. Tiled tints a translucent pixel as if it lay on white, and this matches it.
    Paint tinted(Color texel) const {
        const float alpha = static_cast<float>(texel.a) / 255;
        const bool is_tinted = tint_.r != 255 || tint_.g != 255 || tint_.b != 255;
        const auto channel = [&](float value, float by) {
            return (is_tinted ? (value * alpha + 255 * (1 - alpha)) * by / 255 : value) * alpha;
        };
        return {channel(texel.r, tint_.r), channel(texel.g, tint_.g), channel(texel.b, tint_.b), 255 * alpha};
    }

    void blend(int x, int y, const Paint& paint, float opacity) {
        Color& under = pixel_at(x, y);
        const float kept = blend_ == Blend::add ? 1 : 1 - paint[3] * opacity / 255;
        const auto mixed = [&](float over, float old) {
            // Where nothing is under it, a multiplying layer shows its own colour.
            if (blend_ == Blend::multiply) over *= (old + static_cast<float>(255 - under.a)) / 255;
            // A float this large has no fraction, so adding it rounds as `nearbyint` does, but without a call.
            constexpr float whole = 1 << 23;
            return static_cast<std::uint8_t>(std::min((over * opacity + old * kept + whole) - whole, 255.0F));
        };
        under = {mixed(paint[0], under.r), mixed(paint[1], under.g), mixed(paint[2], under.b),
                 mixed(paint[3], under.a)};
    }

    Color& pixel_at(int x, int y) { return image_.at(x - area_.x, y - area_.y); }

    // Returns the part of `area` that is to be painted now, and counts it against the limit.
    Rect clipped(Rect area) {
        area = overlap(area, clip_);
        painted_.spend(area_of(area) + 1);
        return area;
    }

    template <typename Visit>
    void each_pixel(Rect area, Visit visit) {
        area = clipped(area);
        for (int y = area.y; y < area.y + area.height; ++y) {
            for (int x = area.x; x < area.x + area.width; ++x) visit(x, y);
        }
    }

    // Draws one tile or image.
    void stamp(const Stamp& stamp, std::size_t frame = 0, bool is_opaque = false) {
        const std::vector<Image>& pictures = *level_.tile_arts[stamp.tile_art].pictures.frames;
        if (pictures.empty() || stamp.box.width <= 0 || stamp.box.height <= 0) return;
        const Image& picture = pictures[frame];
        const float opacity = static_cast<float>(stamp.alpha * tint_.a) / (255 * 255);
        if (stamp.rotation != Angle{} || stamp.box.width != picture.width || stamp.box.height != picture.height)
            return stretch(stamp, picture, opacity);
        const Point corner{(stamp.at.x + stamp.box.x + 0.5).floor(), (stamp.at.y + stamp.box.y + 0.5).floor()};
        const Rect area = clipped(moved(bounds_of(picture), corner));
        const bool is_plain = tint_ == white && stamp.alpha == 255 && blend_ == Blend::normal;
        for (int y = area.y; y < area.y + area.height; ++y) {
            const Color* texels = &picture.at(area.x - corner.x, y - corner.y);
            Color* row = &pixel_at(area.x, y);
            if (is_plain && is_opaque) {
                std::copy_n(texels, area.width, row);
                continue;
            }
            for (int x = 0; x < area.width; ++x) {
                if (is_plain && texels[x].a == 255) {
                    row[x] = texels[x];
                } else if (texels[x].a != 0) {
                    blend(area.x + x, y, tinted(texels[x]), opacity);
                }
            }
        }
    }

    // Draws a picture that is scaled or rotated, by nearest-neighbour sampling.
    void stretch(const Stamp& stamp, const Image& picture, float opacity) {
        const double turn = stamp.rotation.in_degrees() * std::numbers::pi / 180, cosine = std::cos(turn),
                     sine = std::sin(turn);
        const double at_x = stamp.at.x.to_double(), at_y = stamp.at.y.to_double();
        const Box& box = stamp.box;
        each_pixel(pixels_under(stamp), [&](int x, int y) {
            const double across = x + 0.5 - at_x, down = y + 0.5 - at_y;
            const double u = (across * cosine + down * sine - box.x.to_double()) / box.width.to_double();
            const double v = (down * cosine - across * sine - box.y.to_double()) / box.height.to_double();
            if (u <= 0 || u > 1 || v <= 0 || v > 1) return;
            const auto texel = [](double share, int extent) {
                return std::max(static_cast<int>(std::ceil(share * extent - 1e-9)) - 1, 0);
            };
            blend(x, y, tinted(picture.at(texel(u, picture.width), texel(v, picture.height))), opacity);
        });
    }

    const SourceLevel& level_;
    Rect area_;
    Rect clip_;    // The part of the area that is being painted.
    Image image_;  // It has premultiplied alpha until `finish` is called.
    Color tint_;
    Blend blend_ = Blend::normal;
    Budget& painted_;
};

constexpr Budget painting_budget{std::int64_t{1} << 31, "drawing it passes the limit of {} pixels"};

}  // namespace

Rect pixels_under(const Stamp& stamp) {
    const double turn = stamp.rotation.in_degrees() * std::numbers::pi / 180, cosine = std::cos(turn),
                 sine = std::sin(turn);
    const double at_x = stamp.at.x.to_double(), at_y = stamp.at.y.to_double();
    Rect area;
    for (const double x : {stamp.box.x.to_double(), stamp.box.right().to_double()}) {
        for (const double y : {stamp.box.y.to_double(), stamp.box.bottom().to_double()}) {
            area = union_of(area, {static_cast<int>(std::floor(at_x + x * cosine - y * sine)),
                                   static_cast<int>(std::floor(at_y + x * sine + y * cosine)), 1, 1});
        }
    }
    return area;
}

Image paint_stamp(const SourceLevel& level, Stamp stamp, std::size_t frame, Color tint) {
    const Rect area = pixels_under(stamp);
    stamp.at = stamp.at - Vec2{area.x, area.y};
    Budget painted = painting_budget;
    LevelPainter painter(level, {0, 0, area.width, area.height}, painted);
    painter.paint(stamp, frame, tint);
    return painter.finish();
}

Result<Done> paint_level_in_strips(const SourceLevel& level, const std::vector<std::string>& hidden,
                                   const std::function<void(const Image&)>& take) try {
    if (const auto why = image_size_error(level.canvas.width, level.canvas.height)) reject("{}", *why);
    const auto names_of = [](const MapLayer& layer) {
        std::vector<std::string> names = layer.groups;
        names.push_back(layer.name);
        return names;
    };
    const auto has = [](const std::vector<std::string>& names, const std::string& name) {
        return std::ranges::find(names, lower_case(name), lower_case) != names.end();
    };
    std::vector<std::string> known;
    for (const MapLayer& layer : level.layers) {
        for (const std::string& name : names_of(layer)) {
            if (!has(known, name)) known.push_back(name);
        }
    }
    for (const std::string& name : hidden) {
        if (!has(known, name)) reject(R"(no layer "{}"{})", name, suggestion(name, known));
    }
    std::vector<const SceneryLayer*> layers;
    for (const MapLayer& layer : level.layers) {
        const bool is_hidden =
            std::ranges::any_of(names_of(layer), [&](const std::string& name) { return has(hidden, name); });
        const bool is_exported = layer.type != MapLayer::Type::background &&
                                 (layer.type != MapLayer::Type::objects || level.format != "ldtk");
        if (layer.visible && !is_hidden && is_exported) layers.push_back(&layer.layer);
    }
    const TileSurvey tiles(level);
    Budget painted = painting_budget;
    constexpr int strip_height = 64;
    const Rect all{0, 0, level.canvas.width, level.canvas.height};
    for (int top = 0; top < all.height; top += strip_height) {
        LevelPainter painter(level, overlap({0, top, all.width, strip_height}, all), painted);
        for (const SceneryLayer* layer : layers) painter.paint(*layer, tiles);
        take(painter.finish());
    }
    return Done{};
} catch (const ImportError& error) {
    return Problem{{}, error.what()};
}

Result<Image> paint_level(const SourceLevel& level, const std::vector<std::string>& hidden) {
    Image image;
    const Result<Done> painted = paint_level_in_strips(level, hidden, [&](const Image& strip) {
        image.pixels.reserve(area_of(level.canvas));
        image.pixels.insert(image.pixels.end(), strip.pixels.begin(), strip.pixels.end());
        image.width = strip.width;
        image.height += strip.height;
    });
    return painted ? Result<Image>(std::move(image)) : painted.problems();
}

}  // namespace bestiary::importers
