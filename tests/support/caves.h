// Random side-on levels, for tests and benchmarks.
#pragma once

#include <cstdint>
#include <random>
#include <string>
#include <vector>

#include <bestiary/math.h>

namespace bestiary::test {

inline constexpr const char* cave_legend = R"(
'=' = 'one-way'
'/' = 'slope-up'
'\' = 'slope-down'
'H' = 'ladder'
'^' = 'hazard'
)";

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

    std::vector<std::string> rows;

private:
    void fill(int left, int top, int width, int height, char tile) {
        for (int y = std::max(top, 0); y < std::min(top + height, size_.height); ++y) {
            for (int x = std::max(left, 0); x < std::min(left + width, size_.width); ++x) rows[y][x] = tile;
        }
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
    std::mt19937 random_;
};

}  // namespace bestiary::test
