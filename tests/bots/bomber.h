// Plays Bomber's adventure by the keyboard's actions alone. It reads the walls from the level's file.
#pragma once

#include <set>

#include "floor_plan.h"

namespace bestiary::bot::bomber {

inline int number_of(const World& world, CreatureId id, std::string_view name) {
    for (const VariableView& variable : world.variables(id)) {
        if (variable.name == name) return static_cast<int>(std::get<Number>(variable.value).to_double());
    }
    return 0;
}

class Board {
public:
    explicit Board(const World& world) {
        static const std::array plans{read_plan("bomber/levels/garden.txt"), read_plan("bomber/levels/frost.txt"),
                                      read_plan("bomber/levels/manor.txt")};
        for (const auto& [cell, letter] : plans.at(static_cast<std::size_t>(world.level()))) {
            if (std::string("#o%OMQ").find(letter) != std::string::npos) walls_.insert(cell);
        }
        std::vector<CreatureView> bombs;
        for (const CreatureId id : world.creatures()) {
            const CreatureView seen = *world.view(id);
            const Cell cell = cell_of(seen.position, 16);
            if (seen.kind == "hero") hero = seen;
            if (seen.kind == "bomb") bombs.push_back(seen);
            if (seen.kind.ends_with("crate")) crates_.insert(cell);
            if (seen.kind == "coin" || seen.kind == "power_up" || (seen.kind == "exit" && seen.state == "open"))
                prizes_.insert(cell);
            if ((seen.kind == "ghost" || seen.kind == "stalker" || seen.kind == "drifter") && seen.health > 0)
                ghosts_.insert(cell);
        }
        for (const CreatureView& bomb : bombs) {
            const std::set<Cell> cross = blast(cell_of(bomb.position, 16), number_of(world, bomb.id, "range"));
            doomed_.insert(cross.begin(), cross.end());
            if (bomb.state == "blast" || world.tick() - first_seen(world, bomb.id) > 105)
                burning_.insert(cross.begin(), cross.end());
            bombs_.insert(cell_of(bomb.position, 16));
        }
        if (!hero) return;
        at_ = cell_of(hero->position, 16);
        range_ = number_of(world, hero->id, "power[range]");
        has_bomb_ = bombs.empty();
    }

    std::uint32_t decide() const {
        const auto is_safe = [&](Cell cell) { return !doomed_.contains(cell) && ghost_distance(cell) > 1; };
        if (has_bomb_ && (ghost_distance(at_) <= 3 || is_worth_a_bomb(at_)) && can_escape(at_) &&
            !prizes_.contains(at_) &&
            (ghost_distance(at_) <= 3 || way_to([&](Cell cell) { return prizes_.contains(cell); }).empty()))
            return PlayerInput::bit(Action::attack);
        if (!is_safe(at_)) {
            for (const int room : {2, 1, 0}) {
                const auto way = shortest_way(
                    at_,
                    [&](Cell cell, int) {
                        return is_free(cell) && (burning_.contains(at_) || !burning_.contains(cell));
                    },
                    [&](Cell cell) { return !doomed_.contains(cell) && ghost_distance(cell) > room; });
                if (!way.empty()) return step(way);
            }
            return 0;
        }
        std::vector<Cell> way = way_to([&](Cell cell) { return prizes_.contains(cell); });
        if (way.empty() && has_bomb_)
            way = way_to([&](Cell cell) { return is_worth_a_bomb(cell) && can_escape(cell); });
        return step(way);
    }

    std::optional<CreatureView> hero;

private:
    static std::int64_t first_seen(const World& world, CreatureId id) {
        static std::map<std::uint32_t, std::int64_t> ticks;
        return ticks.emplace(id.serial, world.tick()).first->second;
    }

    bool is_free(Cell cell) const {
        return !walls_.contains(cell) && !crates_.contains(cell) && !bombs_.contains(cell) && !ghosts_.contains(cell);
    }

    int ghost_distance(Cell cell) const {
        int least = 99;
        for (const auto& [x, y] : ghosts_)
            least = std::min(least, std::abs(x - cell.first) + std::abs(y - cell.second));
        return least;
    }

    std::set<Cell> blast(Cell from, int range) const {
        std::set<Cell> cross{from};
        for (const Cell& side : four_ways) {
            Cell cell = from;
            for (int i = 0; i < range && !walls_.contains(cell + side) && !crates_.contains(cell); ++i)
                cross.insert(cell = cell + side);
        }
        return cross;
    }

    // It digs only towards the nearest ghost, or towards the hatch when none is left.
    bool is_worth_a_bomb(Cell cell) const {
        if (ghost_distance(cell) <= 2) return true;
        const auto way = shortest_way(
            at_, [&](Cell next, int) { return !walls_.contains(next); },
            [&](Cell next) { return ghosts_.empty() ? prizes_.contains(next) : ghosts_.contains(next); });
        const auto crate = std::find_if(way.begin(), way.end(), [&](Cell next) { return crates_.contains(next); });
        return crate != way.end() && crate != way.begin() && *(crate - 1) == cell;
    }

    bool can_escape(Cell from) const {
        const std::set<Cell> cross = blast(from, range_);
        return !shortest_way(
                    from, [&](Cell cell, int steps) { return is_free(cell) && ghost_distance(cell) > 1 && steps < 7; },
                    [&](Cell cell) { return !cross.contains(cell); })
                    .empty();
    }

    std::vector<Cell> way_to(const std::function<bool(Cell)>& is_goal) const {
        return shortest_way(
            at_, [&](Cell cell, int) { return is_free(cell) && !doomed_.contains(cell) && ghost_distance(cell) > 1; },
            is_goal);
    }

    std::uint32_t step(const std::vector<Cell>& way) const {
        constexpr std::array actions{Action::right, Action::down, Action::left, Action::up};
        for (std::size_t i = 0; i < actions.size() && way.size() > 1; ++i) {
            if (way[1] == at_ + four_ways[i]) return PlayerInput::bit(actions[i]);
        }
        return 0;
    }

    std::set<Cell> walls_, crates_, bombs_, ghosts_, prizes_, doomed_, burning_;
    Cell at_;
    int range_ = 0;
    bool has_bomb_ = false;
};

// It thinks only in the middle of a tile, since a step that has begun is finished anyway.
inline std::uint32_t decide(const World& world) {
    if (!world.screen().empty()) return confirm_screen(world);
    const Board board(world);
    if (!board.hero || board.hero->position.x.raw % (16 * Fixed::one) != 8 * Fixed::one ||
        board.hero->position.y.raw % (16 * Fixed::one) != 8 * Fixed::one)
        return 0;
    const std::uint32_t held = board.decide();
    return held == PlayerInput::bit(Action::attack) && world.tick() % 2 == 0 ? 0 : held;
}

}  // namespace bestiary::bot::bomber
