// Large random levels full of walkers that each go to a goal of their own, for tests and benchmarks.
#pragma once

#include <algorithm>
#include <array>
#include <functional>
#include <random>
#include <string>
#include <vector>

#include <fmt/format.h>

#include <bestiary/bake.h>
#include <bestiary/creature.h>

#include "support/ground.h"

namespace bestiary::test {

enum class Terrain { blocks, maze, rooms, shapes, grid, ledges };

class Errands {
public:
    // `keys` are added to game.toml, and `body` to the walkers' bodies.
    Errands(Terrain terrain, Size size, const std::string& body = "", const std::string& keys = "")
        : rows(open_ground(size.width, size.height)), terrain_(terrain), size_(size) {
        if (terrain == Terrain::maze || terrain == Terrain::rooms) {
            add_maze(terrain == Terrain::maze ? 2 : 8);
        } else if (terrain == Terrain::ledges) {
            add_ledges();
        } else {
            add_blocks();
        }
        const char* view = terrain == Terrain::ledges ? "view = 'side'" : terrain == Terrain::grid ? "grid = true" : "";
        const char* shapes = terrain == Terrain::shapes
                                 ? "o = { tile = 'solid', shape = [[8, 2], [14, 8], [8, 14], [2, 8]] }\n"
                                   "'|' = { tile = 'solid', shape = [[0, 0], [1, 0], [1, 16], [0, 16]] }"
                                 : "";
        source.files = {
            {"game.toml", fmt::format("levels = ['map.txt']\n{}\n{}\n[legend]\n'#' = 'solid'\n{}", view, keys, shapes)},
            {"map.txt", fmt::to_string(fmt::join(rows, "\n"))},
            {"creatures/walker.toml",
             fmt::format("team = 'foes'\nvars = {{ goal_x = 0, goal_y = 0 }}\ndo = ['move_to(point(goal_x, goal_y))']\n"
                         "[body]\nsize = [12, 12]\njumps = 2\n{}",
                         body)}};
    }

    struct Walker {
        CreatureId id;
        Vec2 start;
        Vec2 goal;
    };

    void spawn_walkers(World& world, int count) {
        const KindId kind = world.content().kind("walker").or_exit();
        for (int i = 0; i < count; ++i) {
            Walker walker{.start = random_place(), .goal = random_place()};
            walker.id = world.spawn({kind, walker.start});
            world.creature(walker.id).set("goal_x", walker.goal.x.floor());
            world.creature(walker.id).set("goal_y", walker.goal.y.floor());
            walkers.push_back(walker);
        }
        waiting_ = walkers;
    }

    // Returns how many walkers have never been seen away from their starts. Call it after each tick.
    std::size_t count_waiting(const World& world) {
        std::erase_if(waiting_, [&](const Walker& walker) {
            return walker.start == walker.goal || world.view(walker.id)->position != walker.start;
        });
        return waiting_.size();
    }

    Rows rows;
    GameSource source;
    std::vector<Walker> walkers;

private:
    int below(int limit) { return static_cast<int>(random_() % static_cast<unsigned>(limit)); }

    Vec2 random_place() {
        for (;;) {
            const int x = below(size_.width), y = below(size_.height - 1);
            if (rows[y][x] != '.') continue;
            // A grid body that is shut in one tile cannot move at all.
            if (terrain_ == Terrain::grid && rows[y + 1][x] != '.') continue;
            if (terrain_ != Terrain::ledges) return tile_middle({x, y});
            if (rows[y + 1][x] == '#') return tile_middle({x, y}) + Vec2{0, 8};
        }
    }

    // A tenth of the level is blocks of 2 by 2 tiles. Among shapes, as much again is posts and thin walls.
    void add_blocks() {
        for (int count = size_.width * size_.height / 40; count > 0; --count) {
            const int x = below(size_.width - 1), y = below(size_.height - 1);
            for (const int row : {y, y + 1}) rows[row].replace(x, 2, "##");
            for (int i = 0; i < 4 && terrain_ == Terrain::shapes; ++i) {
                std::string& row = rows[below(size_.height)];
                row[below(size_.width)] = i < 2 ? 'o' : '|';
            }
        }
    }

    // Cells with walls one tile thick, and doors one tile wide. A maze of corridors has only one way between any two
    // places. In one of larger rooms, half of the other walls have doors too.
    void add_maze(int pitch) {
        const Size cells{size_.width / pitch, size_.height / pitch};
        for (std::string& row : rows) row.assign(row.size(), '#');
        const auto is_new = [&](Point cell) {
            return cell.x >= 0 && cell.y >= 0 && cell.x < cells.width && cell.y < cells.height &&
                   rows[cell.y * pitch][cell.x * pitch] == '#';
        };
        const auto open_door = [&](Point a, Point b) {
            const int along = below(pitch - 1), x = std::min(a.x, b.x) * pitch, y = std::min(a.y, b.y) * pitch;
            (a.y == b.y ? rows[y + along][x + pitch - 1] : rows[y + pitch - 1][x + along]) = '.';
        };
        for (std::vector<Point> trail{{}}; !trail.empty();) {
            const Point at = trail.back();
            for (int y = 0; y < pitch - 1; ++y) rows[at.y * pitch + y].replace(at.x * pitch, pitch - 1, pitch - 1, '.');
            std::array<Point, 4> next{{{at.x + 1, at.y}, {at.x, at.y + 1}, {at.x - 1, at.y}, {at.x, at.y - 1}}};
            const auto count =
                static_cast<int>(std::remove_if(next.begin(), next.end(), std::not_fn(is_new)) - next.begin());
            if (count == 0) {
                trail.pop_back();
                continue;
            }
            trail.push_back(next[below(count)]);
            open_door(at, trail.back());
        }
        for (int count = pitch > 2 ? cells.width * cells.height : 0; count > 0; --count) {
            const Point at{below(cells.width - 1), below(cells.height - 1)};
            open_door(at, count % 2 == 0 ? Point{at.x + 1, at.y} : Point{at.x, at.y + 1});
        }
    }

    // A row of ledges every four tiles, about half of it gaps, over a floor.
    void add_ledges() {
        rows.back().assign(size_.width, '#');
        for (int y = size_.height - 5; y > 3; y -= 4) {
            for (int x = 1 + below(8); x < size_.width - 10; x += 2 + below(8)) {
                const int length = 3 + below(6);
                rows[y].replace(x, length, length, '#');
                x += length;
            }
        }
    }

    Terrain terrain_;
    Size size_;
    std::mt19937 random_{1};
    std::vector<Walker> waiting_;
};

}  // namespace bestiary::test
