// Implements `with_skin`, which replaces the art of one kind of creature with a walk sheet that the player supplies. A
// walk sheet has four rows, facing down, left, right and up. The number of columns is worked out from the picture.
#include <algorithm>
#include <cmath>

#include <bestiary/bake.h>
#include <fmt/core.h>
#include <stb_image_resize.h>

#include "bake/sprite/outline_baker.h"
#include "core/files.h"
#include "import/pixels.h"
#include "import/sprite/sprite_formats.h"
#include "language/compile.h"
#include "language/problems.h"
#include "model/game.h"

namespace bestiary {

using namespace baker;

namespace {

constexpr int skin_rows = 4;

// Returns one cell of the sheet. The sheet's size does not have to be a multiple of the cell's.
Rect skin_cell(const Image& sheet, int columns, int column, int row) {
    return {column * sheet.width / columns, row * sheet.height / skin_rows, sheet.width / columns,
            sheet.height / skin_rows};
}

// Whether the sheet can be divided into this many equal columns, with none empty and no figure cut in two.
bool has_columns(const Image& sheet, int columns) {
    for (int column = 0; column < columns; ++column) {
        const int x = column * sheet.width / columns;
        for (int y = 0; y < sheet.height && column > 0; ++y) {
            if (sheet.at(x - 1, y).a >= 128 && sheet.at(x, y).a >= 128) return false;
        }
        if (is_empty(drawn_bounds(sheet, {x, 0, sheet.width / columns, sheet.height}))) return false;
    }
    return true;
}

// Counts the columns by the gaps between the figures. Returns 1 if there are no gaps.
int count_columns(const Image& sheet) {
    int columns = std::clamp(sheet.width / 6, 1, 32);
    while (columns > 1 && !has_columns(sheet, columns)) --columns;
    return columns;
}

// Guesses the number of columns from the proportions of a sheet that has no gaps between its figures.
int guess_columns(const Image& sheet) {
    const int extent = sheet.height / skin_rows;
    if (sheet.width % extent == 0 && sheet.width / extent >= 3) return std::min(sheet.width / extent, 32);
    return sheet.width % 3 == 0 ? 3 : std::min(sheet.width, 4);
}

Image resized(const Image& image, double scale) {
    const auto extent = [&](int length) { return std::max(1, static_cast<int>(std::lround(length * scale))); };
    Image result({extent(image.width), extent(image.height)});
    stbir_resize_uint8_srgb(&image.pixels.front().r, image.width, image.height, 0, &result.pixels.front().r,
                            result.width, result.height, 0, 4, 3, 0);
    return result;
}

// Cuts the sheet into a walk clip, and appends its pictures to `atlas` on new pages. `tile` is the game's tile size,
// and `feet` is how far the creature's feet are below its pivot, both in pixels. If `outlines` is not null, the
// pictures' outlines are added to it.
Skin cut_skin(const Image& sheet, int columns, int tile, Fixed feet, Atlas& atlas, PictureSwaps* outlines) {
    Rect figure;
    for (int i = 0; i < skin_rows * columns; ++i) {
        const Rect cell = skin_cell(sheet, columns, i % columns, i / columns);
        figure = union_of(figure, moved(drawn_bounds(sheet, cell), {-cell.x, -cell.y}));
    }
    if (is_empty(figure)) figure = skin_cell(sheet, columns, 0, 0);
    // Large art is shrunk once, here, with a good filter. Small art is left as it is and enlarged when it is drawn.
    const double scale = std::min(1.0 * tile / figure.width, 1.5 * tile / figure.height);
    Skin skin{.walk = {.name = "walk"}, .scale = Fixed::from_raw(std::llround(std::max(scale, 1.0) * Fixed::one))};
    AtlasBuilder builder;
    std::vector<PictureId> pictures;
    const auto in_atlas = [&](PictureId id) {
        return static_cast<PictureId>(static_cast<std::size_t>(id) + atlas.regions.size());
    };
    for (const auto& [row, degrees] : {std::pair(2, 0), {0, 90}, {1, 180}, {3, 270}}) {
        Direction& direction = skin.walk.directions.emplace_back(Direction{Angle::degrees(degrees)});
        for (int column = 0; column < columns; ++column) {
            const Rect cell = skin_cell(sheet, columns, column, row);
            Image picture = cropped(sheet, moved(figure, {cell.x, cell.y}));
            if (scale < 1) picture = resized(picture, scale);
            auto [id, offset] = builder.add(picture, bounds_of(picture));
            if (id != PictureId::none) id = in_atlas(pictures.emplace_back(id));
            offset = {offset.x - picture.width / 2, offset.y - picture.height + (feet / skin.scale).floor()};
            direction.frames.push_back(
                {.body = {id, offset}, .duration = Time::ms(std::clamp(500 / columns, 50, 140))});
        }
    }
    if (outlines != nullptr) {
        for (const auto& [from, to] : bake_outlines(pictures, builder))
            outlines->push_back({in_atlas(from), in_atlas(to)});
    }
    Atlas own = builder.finish();
    for (const Atlas::Region& region : own.regions)
        atlas.regions.push_back({region.page + static_cast<int>(atlas.pages.size()), region.rect});
    std::ranges::move(own.pages, std::back_inserter(atlas.pages));
    return skin;
}

Result<Image> read_skin_sheet(const std::filesystem::path& path) try {
    const Result<std::string> bytes = read_file(path);
    if (!bytes) return bytes.problems();
    Result<Image> image = import_picture(*bytes);
    if (!image) return Problem{{path.string()}, image.problems().front().message};
    return image;
} catch (const std::bad_alloc&) {
    return Problem{{path.string()}, "there is not enough memory to read it"};
}

}  // namespace

Result<Content> with_skin(const Content& content, std::string_view kind, const std::filesystem::path& sheet) {
    const Result<KindId> id = content.kind(kind);
    if (!id) return id.problems();
    Result<Image> image = read_skin_sheet(sheet);
    if (!image) return image.problems();
    // If the sheet has no transparency, the colour of its first pixel is taken to be the background.
    if (std::ranges::all_of(image->pixels, [](Color pixel) { return pixel.a == 255; })) {
        const Color key = image->pixels.front();
        if (std::ranges::count(image->pixels, key) < std::ssize(image->pixels)) make_color_transparent(*image, key);
    }
    const std::string needs = "a walk sheet needs figures in four rows: facing down, left, right and up";
    if (image->height < skin_rows || is_empty(drawn_bounds(*image, bounds_of(*image))))
        return Problem{{sheet.string()}, needs};
    const int rows = count_columns(flipped(*image, false, false, true)), parted = count_columns(*image);
    if (rows > 1 && rows != skin_rows)
        return Problem{{sheet.string()}, fmt::format("it has {} rows, and {}", rows, needs)};
    const int columns =
        parted > 1 || (rows > 1 && image->width * skin_rows <= image->height) ? parted : guess_columns(*image);
    Problems warnings;
    if (rows == 1 || columns != parted)
        add_warning(warnings, {sheet.string()},
                    "it has no even gaps between its figures, so it is taken for 4 rows of {}", columns);

    const Game& game = game_of(content);
    const Kind& worn = game.kind(*id);
    const Sprite* sprite = worn.appearance.sprite;
    const Fixed feet = sprite != nullptr        ? worn.appearance.scale * (sprite->figure.y + sprite->figure.height)
                       : game.view == View::top ? worn.physics.box.bottom()
                                                : 0;
    Package package = game.package;
    std::vector<Skin> skins = game.skins;
    const bool has_outline = worn.appearance.outline || !worn.is_constant(VariableId::outline);
    skins.push_back(cut_skin(*image, columns, game.tile_size, feet, package.own_atlas(),
                             has_outline ? &package.outlines : nullptr));
    skins.back().kind = worn.name;
    // The game's own warnings were reported when it was first opened, so only the skin's are returned.
    Result<Content> skinned = compile_game(std::move(package), game.extensions, std::move(skins));
    return skinned ? Result<Content>(*skinned, std::move(warnings)) : skinned;
}

}  // namespace bestiary
