// Plays Cavern by trying inputs on a copy of the world, from one landmark to the next.
#pragma once

#include <cmath>
#include <deque>
#include <map>
#include <set>
#include <tuple>

#include <bestiary/creature.h>

#include "way.h"

namespace bestiary::bot::cavern {

inline constexpr int ticks_a_move = 6;

// Tiles to stand on, by level. Each level's last is its door.
inline const std::vector<std::vector<Point>> landmarks{
    {{20, 14},
     {33, 17},
     {47, 13},
     {62, 16},
     {73, 16},
     {78, 7},
     {97, 7},
     {100, 20},
     {112, 18},
     {127, 18},
     {136, 16},
     {145, 13},
     {138, 10},
     {146, 7}},
    {{20, 37}, {38, 39}, {56, 39}, {66, 36}, {88, 38}, {99, 38}, {99, 25}, {86, 26}, {66, 24},
     {56, 26}, {38, 25}, {22, 25}, {11, 26}, {6, 20},  {12, 17}, {7, 14},  {10, 9},  {20, 9},
     {35, 11}, {50, 7},  {57, 13}, {66, 13}, {85, 13}, {91, 7},  {105, 7}},
    {{10, 20},
     {25, 18},
     {41, 18},
     {61, 18},
     {70, 8},
     {88, 8},
     {92, 21},
     {100, 20},
     {112, 20},
     {115, 15},
     {122, 21},
     {136, 21}},
};

inline std::optional<CreatureView> find(const World& world, std::string_view kind) {
    for (const CreatureId id : world.creatures()) {
        if (world.view(id)->kind == kind) return world.view(id);
    }
    return std::nullopt;
}

class Planner {
public:
    Planner(const World& world, std::uint32_t held)
        : copy_(world.content()), hero_(*find(world, "hero")), golem_(find(world, "golem")) {
        tries_.push_back({.world = world.snapshot(), .held = held, .at = hero_.position});
    }

    // Moves that end standing on the tile or, with none, that wound the golem.
    std::deque<std::uint32_t> plan(std::optional<Point> tile) {
        constexpr std::size_t most_tries = 200'000;
        for (open_.emplace(0, 0); !open_.empty() && tries_.size() < most_tries;) {
            const std::size_t from = open_.extract(open_.begin()).mapped();
            if (tries_[from].is_there) return moves_to(from);
            for (const std::uint32_t held : moves()) attempt(from, held, tile);
            tries_[from].world = {};
        }
        return {};
    }

private:
    struct Try {
        Snapshot world;
        std::size_t parent = 0;
        std::uint32_t held = 0;
        int moves = 0;
        int jumps = 0;  // Since it last stood.
        Vec2 at;
        bool is_there = false;
    };

    static std::vector<std::uint32_t> moves() {
        const auto bit = PlayerInput::bit;
        std::vector<std::uint32_t> all{bit(Action::up), bit(Action::down) | bit(Action::jump)};
        for (const std::uint32_t way : {bit(Action::right), bit(Action::left), 0U})
            all.insert(all.end(), {way, way | bit(Action::jump), way | bit(Action::attack)});
        return all;
    }

    std::deque<std::uint32_t> moves_to(std::size_t index) const {
        std::deque<std::uint32_t> found;
        for (; index != 0; index = tries_[index].parent) found.push_front(tries_[index].held);
        return found;
    }

    void attempt(std::size_t parent, std::uint32_t held, std::optional<Point> tile) {
        const Try& from = tries_[parent];
        Try next{.parent = parent, .held = held, .moves = from.moves + 1, .jumps = from.jumps};
        copy_.restore(from.world);
        Input input;
        input.players[0] = {.held = held, .pressed = held & ~from.held, .released = from.held & ~held};
        for (int tick = 0; tick < ticks_a_move; ++tick, input.next_tick()) {
            copy_.step(input);
            for (const Event& event : copy_.events())
                next.jumps += event.type == Event::Type::jump && event.creature == hero_.id ? 1 : 0;
        }
        const CreatureView hero = *copy_.view(hero_.id);
        if (hero.state == "scorched" || hero.health <= 0) return;
        const bool stands = copy_.creature(hero_.id).grounded();
        if (stands) next.jumps = 0;
        next.at = hero.position;
        const double wounds = (hero_.health - hero.health).to_double();
        const std::tuple key(next.at.x.floor() / 6, next.at.y.floor() / 6, (next.at.y - from.at.y).floor() / 8,
                             next.jumps, held & PlayerInput::bit(Action::jump), hero.state == "attack", wounds,
                             stands ? next.moves / 4 : next.moves / 12);
        const std::optional<CreatureView> golem = golem_ ? copy_.view(golem_->id) : std::nullopt;
        const Vec2 goal = tile ? Vec2{tile->x * 16 + 8, tile->y * 16 + 16} : golem->position;
        const Way way = way_between(next.at, goal);
        next.is_there = stands && (tile ? std::abs(way.x) < 8 && std::abs(way.y) < 20 : golem->health < golem_->health);
        if (!seen_.insert(key).second && !next.is_there) return;
        next.world = copy_.snapshot();
        const double effort = next.moves * 3 + (held == 0 || held == from.held ? 0 : 1) + next.jumps * 6;
        open_.emplace((next.is_there ? 0 : way.length()) + effort + std::max(wounds, 0.0) * 150, tries_.size());
        tries_.push_back(std::move(next));
    }

    World copy_;
    CreatureView hero_;
    std::optional<CreatureView> golem_;
    std::deque<Try> tries_;
    std::multimap<double, std::size_t> open_;
    std::set<std::tuple<int, int, int, int, std::uint32_t, bool, double, int>> seen_;
};

class Player {
public:
    std::uint32_t decide(const World& world) {
        if (!world.screen().empty()) return held_ = world.tick() % 90 == 84 ? PlayerInput::bit(Action::confirm) : 0;
        if (std::exchange(level_, world.level()) != world.level()) next_ = 0;
        if (plan_.empty()) plan_ = next_plan(world);
        if (plan_.empty()) return held_ = 0;
        held_ = plan_.front();
        plan_.pop_front();
        return held_;
    }

private:
    std::deque<std::uint32_t> next_plan(const World& world) {
        const std::vector<Point>& marks = landmarks[static_cast<std::size_t>(level_)];
        if (next_ == marks.size() || find(world, "hero")->state == "leaving") return {};
        const std::optional<CreatureView> golem = find(world, "golem");
        const bool fights = golem && next_ + 1 == marks.size();
        if (fights && golem->health <= 0) return {};
        return Planner(world, held_).plan(fights ? std::nullopt : std::optional(marks[next_++]));
    }

    std::deque<std::uint32_t> plan_;
    std::uint32_t held_ = 0;
    int level_ = 0;
    std::size_t next_ = 0;
};

inline std::uint32_t decide(const World& world) {
    static Player player;
    return player.decide(world);
}

}  // namespace bestiary::bot::cavern
