#include "import/level/tiled/staggered_grid.h"

#include <cmath>
#include <numbers>

#include "import/pixels.h"

namespace bestiary::importers {

StaggeredGrid::StaggeredGrid(const JsonValue& map, Size cell)
    : shifts_columns_(map.text_or_empty("staggeraxis") == "x"),
      shifted_parity_(map.text_or_empty("staggerindex") == "even" ? 0 : 1) {
    stagger_.is_hexagonal = map["orientation"].text() == "hexagonal";
    // A diamond is a hexagon whose two straight sides have no length.
    const int length = stagger_.is_hexagonal ? map.whole_or("hexsidelength", 0, 0, limits::image_side) : 0;
    const Size side = shifts_columns_ ? Size{length, 0} : Size{0, length};
    // Tiled rounds the slanted sides to whole pixels, which can make a cell one pixel smaller than the map says.
    const Size slant{(cell.width - side.width) / 2, (cell.height - side.height) / 2};
    stagger_.step = {slant.width + side.width, slant.height + side.height};
    stagger_.cell = {stagger_.step.width + slant.width, stagger_.step.height + slant.height};
    if (std::min(stagger_.cell.width, stagger_.cell.height) < 1)
        reject_at(map.line, "the tiles of a {} map must be at least 2 pixels wide and high", stagger_.name());
}

Size StaggeredGrid::pitch() const {
    const auto [width, height] = stagger_.step;
    return shifts_columns_ ? Size{width, 2 * height} : Size{2 * width, height};
}

Size StaggeredGrid::picture_of(Size cells) const {
    Size rest{stagger_.cell.width - stagger_.step.width, stagger_.cell.height - stagger_.step.height};
    if (shifts_columns_ && cells.width == 1) rest.height = 0;
    if (!shifts_columns_ && cells.height == 1) rest.width = 0;
    return {cells.width * pitch().width + rest.width, cells.height * pitch().height + rest.height};
}

// A square is at most a quarter of a cell across, so that most squares lie in one cell. Each way in which the cells
// fall on the squares makes more shaped tiles, so a square that does not divide the step stays small enough for 256
// ways.
int StaggeredGrid::tile_size() const {
    constexpr int smallest = 8, largest_uneven = 16;
    const auto [width, height] = stagger_.step;
    const auto suits = [&](int side) {
        return 2 * side <= std::min(width, height) &&
               (side <= largest_uneven || (width % side == 0 && height % side == 0));
    };
    int side = smallest;
    while (suits(2 * side)) side *= 2;
    return side;
}

void StaggeredGrid::spread(SceneryLayer& layer) const {
    const Rect from = layer.span;
    const Rect to = shifts_columns_ ? Rect{from.x, 2 * from.y, from.width, 2 * from.height}
                                    : Rect{2 * from.x, from.y, 2 * from.width, from.height};
    std::vector<std::uint32_t> cells(static_cast<std::size_t>(area_of(to)));
    const std::uint32_t* next = layer.cells.data();
    for (int y = 0; y < from.height; ++y) {
        for (int x = 0; x < from.width; ++x) {
            const int shift = (shifts_columns_ ? from.x + x : from.y + y) % 2 == shifted_parity_ ? 1 : 0;
            const Point at = shifts_columns_ ? Point{x, 2 * y + shift} : Point{2 * x + shift, y};
            cells[static_cast<std::size_t>(at.y) * to.width + at.x] = *next++;
        }
    }
    layer.cell = stagger_.step;
    layer.span = to;
    layer.cells = std::move(cells);
}

Size margin_for_turning(Size picture) {
    const int diagonal = static_cast<int>(std::ceil(std::sqrt(static_cast<double>(
        std::int64_t{picture.width} * picture.width + std::int64_t{picture.height} * picture.height))));
    return {(diagonal - picture.width + 1) / 2, (diagonal - picture.height + 1) / 2};
}

Image turned_picture(const Image& picture, Angle by) {
    const Size margin = margin_for_turning({picture.width, picture.height});
    Image turned(Size{picture.width + 2 * margin.width, picture.height + 2 * margin.height});
    // An Angle cannot hold a sixth of a turn exactly, and the library's sine is not the same on every system.
    const long sixths = std::lround(by.in_degrees() / 60);
    const double cosine = sixths == 1 ? 0.5 : sixths == 2 ? -0.5 : -1;
    const double sine = sixths == 3 ? 0 : std::numbers::sqrt3 / 2;
    for (int y = 0; y < turned.height; ++y) {
        for (int x = 0; x < turned.width; ++x) {
            const double across = x + 0.5 - turned.width / 2.0, down = y + 0.5 - turned.height / 2.0;
            const double u = across * cosine + down * sine + picture.width / 2.0;
            const double v = down * cosine - across * sine + picture.height / 2.0;
            if (u >= 0 && v >= 0 && u < picture.width && v < picture.height)
                turned.at(x, y) = picture.at(static_cast<int>(u), static_cast<int>(v));
        }
    }
    return turned;
}

}  // namespace bestiary::importers
