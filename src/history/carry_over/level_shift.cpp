#include "history/carry_over/level_shift.h"

#include "history/carry_over/sequence_alignment.h"
#include "sim/systems/tiles.h"

namespace bestiary::history {
namespace {

constexpr Fixed smallest_step = Fixed::from_raw(1);

int line_of(Fixed position, std::size_t lines, int tile) {
    return std::clamp(position.floor() / tile, 0, static_cast<int>(lines) - 1);
}

}  // namespace

LevelShift::Lines::Lines(IndexMap matches, int new_count)
    : forward(std::move(matches)), backward(inverse_of(forward, new_count)) {
    int target = 0;
    for (const std::optional<std::size_t>& match : forward) {
        if (match) target = static_cast<int>(*match);
        shifts.push_back(target - static_cast<int>(shifts.size()));
    }
}

LevelShift::LevelShift(const GridAlignment& alignment, Size new_size, const Game& game)
    : columns_(alignment.columns, new_size.width), rows_(alignment.rows, new_size.height), game_(&game) {}

bool LevelShift::moves_anything() const {
    const auto moves = [](int shift) { return shift != 0; };
    return std::any_of(columns_.shifts.begin(), columns_.shifts.end(), moves) ||
           std::any_of(rows_.shifts.begin(), rows_.shifts.end(), moves);
}

std::optional<Point> LevelShift::new_cell(Point old) const {
    const std::optional<std::size_t> x = columns_.forward[old.x], y = rows_.forward[old.y];
    if (!x || !y) return std::nullopt;
    return Point{static_cast<int>(*x), static_cast<int>(*y)};
}

Vec2 LevelShift::new_position(Vec2 old) const {
    const auto shift = [&](const Lines& lines, Fixed position) {
        return Fixed(lines.shifts[line_of(position, lines.shifts.size(), game_->tile_size)]) * game_->tile_size;
    };
    return old + Vec2{shift(columns_, old.x), shift(rows_, y_within_cell(old, *game_))};
}

Point LevelShift::new_corner(Point old) const {
    const int side = game_->tile_size;
    const Vec2 middle{(Fixed(old.x) + 0.5) * side, (Fixed(old.y) + 0.5) * side};
    const Vec2 by = new_position(middle) - middle;
    return {old.x + by.x.floor() / side, old.y + by.y.floor() / side};
}

std::optional<Vec2> LevelShift::old_position(Vec2 now) const {
    // A position exactly on the border of an inserted line belongs to the line on the border's other side.
    const auto shift = [&](const Lines& lines, Fixed position) -> std::optional<Fixed> {
        for (const Fixed near : {position, position - smallest_step, position + smallest_step}) {
            const int line = line_of(near, lines.backward.size(), game_->tile_size);
            if (lines.backward[line]) return Fixed(static_cast<int>(*lines.backward[line]) - line) * game_->tile_size;
        }
        return std::nullopt;
    };
    const std::optional<Fixed> x = shift(columns_, now.x), y = shift(rows_, y_within_cell(now, *game_));
    if (!x || !y) return std::nullopt;
    return now + Vec2{*x, *y};
}

}  // namespace bestiary::history
