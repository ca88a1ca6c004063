#include "draw/icon.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "model/clip_names.h"
#include "model/game.h"

namespace bestiary::draw {
namespace {

const Sprite* icon_art(const Game& game) {
    if (game.icon != nullptr) return game.icon;
    for (const KindId player : game.groups[players_group]) {
        if (const Sprite* sprite = game.kind(player).appearance.sprite) return sprite;
    }
    return nullptr;
}

// Returns the first picture of the idle clip, facing the viewer if the art has that direction.
PictureId icon_picture(const Sprite& sprite) {
    const std::vector<Direction>& directions = sprite.clips[find_clip(sprite, "idle").value_or(0)].directions;
    constexpr std::uint16_t down = 16'384;
    const auto facing_viewer = std::find_if(directions.begin(), directions.end(),
                                            [](const Direction& direction) { return direction.angle.raw == down; });
    return (facing_viewer != directions.end() ? *facing_viewer : directions.front()).frames.front().body.picture;
}

// Returns the average colour, with straight alpha, of a square of the picture. The square's corner and side are in the
// picture's pixels, and whatever lies outside the picture is transparent.
Color average_color(const Image& page, Rect picture, double left, double top, double side) {
    const auto share = [side](int pixel, double from) {
        return (std::min(pixel + 1.0, from + side) - std::max<double>(pixel, from)) / side;
    };
    std::array<double, 4> sum{};
    for (int y = std::max(0, static_cast<int>(top)); y < top + side && y < picture.height; ++y) {
        for (int x = std::max(0, static_cast<int>(left)); x < left + side && x < picture.width; ++x) {
            const Color color = page.at(picture.x + x, picture.y + y);
            const std::array channels{color.r, color.g, color.b, color.a};
            for (std::size_t i = 0; i < sum.size(); ++i) sum[i] += channels[i] * share(x, left) * share(y, top);
        }
    }
    if (sum[3] < 0.5) return {};
    const auto byte = [](double value) { return static_cast<std::uint8_t>(std::min(255L, std::lround(value))); };
    return {byte(sum[0] * 255 / sum[3]), byte(sum[1] * 255 / sum[3]), byte(sum[2] * 255 / sum[3]), byte(sum[3])};
}

}  // namespace

Image draw_icon(const Content& content, int side) {
    const Game& game = game_of(content);
    const Sprite* sprite = icon_art(game);
    const PictureId picture = sprite != nullptr ? icon_picture(*sprite) : PictureId::none;
    if (picture == PictureId::none) return {};
    const auto& [page, rect] = content.atlas().region(picture);

    double scale = static_cast<double>(side) / std::max(rect.width, rect.height);
    if (!game.smooth && scale > 1) scale = std::floor(scale);  // Pixel art stays even.
    const double left = std::floor((side - rect.width * scale) / 2), top = std::floor((side - rect.height * scale) / 2);
    Image icon({side, side});
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            icon.at(x, y) = average_color(content.atlas().pages[static_cast<std::size_t>(page)], rect,
                                          (x - left) / scale, (y - top) / scale, 1 / scale);
        }
    }
    return icon;
}

}  // namespace bestiary::draw
