// Random side-on levels, for tests and benchmarks.
#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <random>
#include <string>
#include <vector>

#include <fmt/format.h>

#include <bestiary/math.h>

namespace bestiary::test {

inline constexpr const char* cave_legend = R"(
'=' = 'one-way'
'/' = 'slope-up'
'\' = 'slope-down'
'H' = 'ladder'
'^' = 'hazard'
)";

// Returns the corners, for a legend's `shape`, of a 16-pixel tile that is filled up to a line. The line's heights at
// the tile's sides may lie outside the tile. If the shape hangs, they are measured down from the top.
inline std::string slope_corners(double left, double right, bool hangs, int decimals) {
    std::string corners;
    const auto add = [&](double x, double height) {
        height = std::clamp(height, 0.0, 16.0);
        corners += fmt::format("[{0:.{2}f}, {1:.{2}f}], ", x, hangs ? height : 16 - height, decimals);
    };
    add(0, 0);
    add(0, left);
    for (const double height : {left < right ? 0 : 16, left < right ? 16 : 0}) {
        if ((height - left) * (height - right) < 0) add(16 * (height - left) / (right - left), height);
    }
    add(16, right);
    add(16, 0);
    return corners;
}

// The characters that generated shapes may have in a legend.
inline constexpr std::string_view shape_symbols = "abcdefhijklmnopqrstuvwxyzABCDEFGIJKMNOPQRSTVWXYZ!$%&()*+<>?[]{}~";

// Slabs, planks, walls and hills, over a floor that is half pits and spikes.
class Cave {
public:
    Cave(Size size, std::uint32_t seed) : rows(size.height, std::string(size.width, '.')), size_(size), random_(seed) {
        for (int x = 0; x < size.width;) {
            const int run = between(2, 6), sort = between(0, 3);
            if (sort != 0) fill(x, size.height - 1, run, 1, '#');
            if (sort == 1) fill(x, size.height - 2, run, 1, '^');
            x += run;
        }
        for (int count = size.width * size.height / 24; count > 0; --count) add_piece();
    }

    int between(int least, int most) {
        return least + static_cast<int>(random_() % static_cast<unsigned>(most - least + 1));
    }

    // The feet of one who stands on a random tile, if that has room.
    Vec2 random_floor() {
        for (;;) {
            const int x = between(0, size_.width - 1), y = between(2, size_.height - 1);
            if ((rows[y][x] == '#' || rows[y][x] == '=') && rows[y - 1][x] == '.' && rows[y - 2][x] == '.')
                return {x * 16 + 8, y * 16};
        }
    }

    // Adds hills whose sides have any angle, some of them too steep to climb, and rocks that hang from ceilings.
    void add_hills() {
        for (int count = size_.width * size_.height / 110; count > 0; --count) {
            const int left = between(0, size_.width - 4), base = between(4, size_.height - 2), run = between(2, 7);
            const bool hangs = between(0, 4) == 0;
            fill(left, base, run, 1, '#');
            for (int x = left, height = 0; x < std::min(left + run, size_.width); ++x) {
                const int next = x == left + run - 1 ? 0 : std::clamp(height + between(-14, 22), 0, 32);
                for (int level = 0; level < 2; ++level)
                    add_slope(x, hangs ? base + 1 + level : base - 1 - level, height - 16 * level, next - 16 * level,
                              hangs);
                height = next;
            }
        }
    }

    // Adds a chasm too wide to jump or a shaft that may be too high, with a lift in it. "L" goes sideways, and "U" up
    // and down.
    void add_lift() {
        if (between(0, 1) == 0) {
            const int left = between(8, size_.width - 18), y = between(6, size_.height - 3);
            fill(left, 0, 10, size_.height, '.');
            rows[y][left + between(2, 7)] = 'L';
        } else {
            const int left = between(1, size_.width - 5);
            fill(left, 0, 4, size_.height - 1, '.');
            rows[between(4, size_.height - 4)][left + 2] = 'U';
        }
    }

    std::vector<std::string> rows;
    std::string legend;  // The entries that `add_hills` needs.

private:
    void fill(int left, int top, int width, int height, char tile) {
        for (int y = std::max(top, 0); y < std::min(top + height, size_.height); ++y) {
            for (int x = std::max(left, 0); x < std::min(left + width, size_.width); ++x) rows[y][x] = tile;
        }
    }

    // Fills a tile up to a line whose heights at the tile's sides are given. They may lie outside the tile.
    void add_slope(int x, int y, int left, int right, bool hangs) {
        if (std::max(left, right) <= 0 || y < 0 || y >= size_.height) return;
        const std::string corners = slope_corners(left, right, hangs, 3);
        if (!shapes_.contains(corners)) {
            if (shapes_.size() == shape_symbols.size()) return;
            const char symbol = shape_symbols[shapes_.size()];
            shapes_[corners] = symbol;
            legend += fmt::format("'{}' = {{ tile = 'solid', shape = [{}] }}\n", symbol, corners);
        }
        rows[y][x] = shapes_[corners];
    }

    void add_piece() {
        const int x = between(-1, size_.width - 2), y = between(3, size_.height - 3), sort = between(0, 19);
        const int run = between(1, 6), tall = between(2, 6);
        if (sort < 9) return fill(x, y, run, 1 + sort / 7, '#');
        if (sort < 13) return fill(x, y, run, 1, '=');
        if (sort < 16) return fill(x, y - 1, 1, tall, '#');
        if (sort == 16) return fill(x, y - 1, 1, tall, 'H');
        fill(x, y, run + 2, 1, '#');
        if (sort == 17) return fill(x + 1, y - 1, std::min(run, 2), 1, '^');
        fill(x, y - 1, 1, 1, '/');
        fill(x + 1, y - 1, run, 1, '#');
        fill(x + run + 1, y - 1, 1, 1, '\\');
    }

    Size size_;
    std::map<std::string, char> shapes_;
    std::mt19937 random_;
};

}  // namespace bestiary::test
