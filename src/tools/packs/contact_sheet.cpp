#include "tools/packs/contact_sheet.h"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/core.h>

#include "bake/sprite/sprite_baker.h"
#include "bake/stock.h"
#include "import/font/bitmap_font.h"
#include "import/pixels.h"

namespace bestiary::tools::packs {
namespace {

constexpr Color paper{46, 50, 60, 255}, cell_color{132, 144, 156, 255}, ground_color{96, 106, 120, 255};
constexpr int label_width = 150, gap = 3, min_row_height = 40;
constexpr int max_shown_frames = 32, max_shown_rows = 120;
constexpr double wanted_height = 64, max_cell_side = 200;

struct ContactRow {
    const Direction* direction = nullptr;
    std::vector<std::string> label;
    Rect area;  // The bounds of all the frames, from the pivot.
    double zoom = 1;

    Size cell() const {
        return {static_cast<int>(std::ceil(area.width * zoom)), static_cast<int>(std::ceil(area.height * zoom))};
    }
    int shown() const { return std::min(static_cast<int>(direction->frames.size()), max_shown_frames); }
    int height() const { return std::max(cell().height, min_row_height) + gap; }
};

void write_label(Image& image, const BitmapFont& font, const std::string& text, Point pen) {
    for (const char c : text) {
        const auto found = font.glyphs.find(c > 0 ? static_cast<char32_t>(c) : U'?');
        if (found == font.glyphs.end()) continue;
        const BitmapGlyph& glyph = found->second;
        const Rect target{pen.x + glyph.offset.x, pen.y + glyph.offset.y, glyph.area.width, glyph.area.height};
        const Rect shown = overlap(target, {0, 0, label_width, image.height});
        for (int y = shown.y; y < shown.y + shown.height; ++y) {
            for (int x = shown.x; x < shown.x + shown.width; ++x) {
                if (font.sheets[glyph.sheet].at(glyph.area.x + x - target.x, glyph.area.y + y - target.y).a > 0)
                    image.at(x, y) = white;
            }
        }
        pen.x += glyph.advance;
    }
}

void draw_cell(Image& image, const AtlasBuilder& atlas, const ContactRow& row, Cutout body, Point corner) {
    const Rect drawn = atlas.drawn(body);
    const Size cell = row.cell();
    for (int y = 0; y < cell.height; ++y) {
        const int from_y = row.area.y + static_cast<int>(y / row.zoom);
        const bool is_drawn = from_y >= drawn.y && from_y < drawn.y + drawn.height;
        const Color* source = is_drawn ? atlas.piece(body.picture).row(from_y - drawn.y) : nullptr;
        for (int x = 0; x < cell.width; ++x) {
            const int from_x = row.area.x + static_cast<int>(x / row.zoom);
            const Color below = from_y < 0                                ? cell_color
                                : std::abs(from_x + 0.5) * row.zoom < 2.5 ? white
                                                                          : ground_color;
            const Color above =
                is_drawn && from_x >= drawn.x && from_x < drawn.x + drawn.width ? source[from_x - drawn.x] : Color{};
            const auto mix = [&](int over, int under) {
                return static_cast<std::uint8_t>(over + under * (255 - above.a) / 255);
            };
            image.at(corner.x + x, corner.y + y) = {mix(above.r, below.r), mix(above.g, below.g), mix(above.b, below.b),
                                                    255};
        }
    }
}

const char* direction_label(Angle angle) {
    constexpr std::array names{"right", "down right", "down", "down left", "left", "up left", "up", "up right"};
    return names[(angle.raw + 4096U) / 8192 % 8];
}

}  // namespace

Image draw_contact_sheet(const Sprite& sprite, const AtlasBuilder& atlas, const std::vector<InferredClip>& clips) {
    const double fit = wanted_height / std::max({sprite.figure.height, sprite.figure.width, 1});
    const double zoom = fit > 1 ? std::min(std::round(fit), 4.0) : std::min(1.5 * fit, 1.0);
    std::vector<ContactRow> rows;
    Size size;
    for (std::size_t i = 0; i < clips.size(); ++i) {
        for (const Direction& direction : sprite.clips[i].directions) {
            if (direction.mirrored || std::ssize(rows) == max_shown_rows) continue;
            const std::size_t count = direction.frames.size();
            ContactRow row{&direction,
                           {clips[i].name, fmt::format("{} frame{}, {}", count, count == 1 ? "" : "s",
                                                       direction_label(direction.angle))}};
            if (!clips[i].role.empty()) row.label.push_back("played as " + clips[i].role);
            row.area = union_of(sprite.figure, {-1, 0, 2, static_cast<int>(std::ceil(3 / zoom))});
            for (const Frame& frame : direction.frames) row.area = union_of(row.area, atlas.drawn(frame.body));
            row.zoom = std::min(zoom, max_cell_side / std::max(row.area.width / 2, row.area.height));
            size = {std::max(size.width, label_width + row.shown() * (row.cell().width + gap)),
                    size.height + row.height()};
            rows.push_back(std::move(row));
        }
    }
    const BitmapFont font = *read_bdf(stock_files().at("fonts/pixel.bdf"), "");
    Image image({size.width, size.height + gap}, paper);
    int top = gap;
    for (const ContactRow& row : rows) {
        for (int line = 0; line < std::ssize(row.label); ++line)
            write_label(image, font, row.label[line],
                        {2 * gap, top + font.ascent + line * (font.ascent + font.descent)});
        for (int i = 0; i < row.shown(); ++i)
            draw_cell(image, atlas, row, row.direction->frames[i].body,
                      {label_width + i * (row.cell().width + gap), top});
        top += row.height();
    }
    return image;
}

}  // namespace bestiary::tools::packs
