// Plays Crypt by the keyboard's actions alone. It reads the walls from the level's file.
#pragma once

#include <cmath>
#include <set>

#include "floor_plan.h"
#include "way.h"

namespace bestiary::bot::crypt {

inline double value_of(const std::vector<VariableView>& variables, std::string_view name) {
    for (const VariableView& variable : variables) {
        if (variable.name != name) continue;
        const bool* flag = std::get_if<bool>(&variable.value);
        return flag != nullptr ? static_cast<double>(*flag) : std::get<Number>(variable.value).to_double();
    }
    return 0;
}

class Delver {
public:
    Delver(const World& world, const CreatureView& hero) : world_(world), hero_(hero) {
        static const std::array plans{read_plan("crypt/levels/yard.txt"), read_plan("crypt/levels/ossuary.txt"),
                                      read_plan("crypt/levels/sanctum.txt")};
        for (const auto& [cell, code] : plans.at(static_cast<std::size_t>(world.level()))) {
            if (code.size() == 1 && std::string("1234567BR").find(code) != std::string::npos) walls_.insert(cell);
        }
        blinds_ = walls_;
        for (const CreatureId id : world.creatures()) note(*world.view(id));
    }

    std::uint32_t decide() const {
        const CreatureView* foe = nullptr;
        for (const CreatureView& monster : monsters_) {
            if (is_clear_to(monster.position) && far(monster) < 520 && (foe == nullptr || far(monster) < far(*foe)))
                foe = &monster;
        }
        if (foe != nullptr) return fight(*foe);
        for (const std::set<Cell>* goals : {&wants_, &exits_}) {
            const auto way = way_to(*goals);
            if (!way.empty()) return walk(way);
        }
        return 0;
    }

private:
    void note(const CreatureView& seen) {
        const Cell cell = cell_of(seen.position, 64);
        const auto is = [&](std::initializer_list<std::string_view> kinds) {
            return std::find(kinds.begin(), kinds.end(), seen.kind) != kinds.end();
        };
        const bool is_shut = seen.kind.ends_with("door") && seen.state != "open";
        const bool is_locked = is_shut && ((is({"silver_door"}) && !has("carries[silver_key]")) ||
                                           (is({"gold_door"}) && !has("carries[gold_key]")));
        const bool stands =
            is({"bars", "pillar", "tombstone", "tree", "brazier"}) || (is({"urn"}) && seen.state == "idle");
        if (stands || is_locked) walls_.insert(cell);
        if (is_shut || is({"bars"})) blinds_.insert(cell);
        if (stands) posts_.push_back(seen.position);
        if (is({"skeleton", "hound", "acolyte", "lich"}) && seen.health > 0) monsters_.push_back(seen);
        if (is({"silver_key", "gold_key", "pistol_pickup", "staff_pickup", "bullets", "embers", "treasure"}) ||
            (is({"potion"}) && hero_.health < 75) || (is({"lich"}) && seen.health > 0)) {
            wants_.insert(cell);
            spots_[cell] = seen.position;
        }
        if (is({"portal"})) exits_.insert(cell);
    }

    bool has(std::string_view key) const { return value_of(world_.variables(hero_.id), key) > 0; }
    double far(const CreatureView& other) const { return way_between(hero_.position, other.position).length(); }
    std::uint32_t bit(std::string_view action) const {
        return PlayerInput::bit(world_.content().action(action).or_exit());
    }

    bool is_clear_to(Vec2 place) const {
        for (int i = 0; i <= 100; ++i) {
            const Vec2 on = hero_.position + (place - hero_.position) * (Fixed(i) / 100);
            const auto is_here = [&](Vec2 post) { return abs(post.x - on.x) < 15 && abs(post.y - on.y) < 15; };
            if (blinds_.contains(cell_of(on, 64)) || std::any_of(posts_.begin(), posts_.end(), is_here)) return false;
        }
        return true;
    }

    std::vector<Cell> way_to(const std::set<Cell>& goals) const {
        return shortest_way(
            cell_of(hero_.position, 64), [&](Cell cell, int) { return !walls_.contains(cell) || goals.contains(cell); },
            [&](Cell cell) { return goals.contains(cell); });
    }

    // Degrees to the right.
    double bearing(Vec2 place) const {
        return static_cast<std::int16_t>(angle_of(place - hero_.position).raw - hero_.facing.raw) * 360.0 / 65536;
    }
    std::uint32_t turn_to(Vec2 place) const {
        return bearing(place) > 1.3 ? bit("right") : bearing(place) < -1.3 ? bit("left") : 0;
    }

    std::uint32_t walk(const std::vector<Cell>& way) const {
        const Cell next = way[std::min<std::size_t>(1, way.size() - 1)];
        const Vec2 place = way.size() == 1 && spots_.contains(next) ? spots_.at(next)
                                                                    : Vec2{next.first * 64 + 32, next.second * 64 + 32};
        return turn_to(place) | (std::abs(bearing(place)) < 30 ? bit("up") : 0);
    }

    std::uint32_t fight(const CreatureView& foe) const {
        const auto stock = [&](std::string_view name) { return value_of(world_.game_variables(), name); };
        const bool casts = stock("owns[staff]") > 0 && stock("embers") > 0 &&
                           (foe.kind == "lich" || stock("embers") > 12 || stock("bullets") == 0);
        const bool shoots = casts || (stock("owns[pistol]") > 0 && stock("bullets") > 0);
        std::uint32_t held = turn_to(foe.position) | (world_.tick() % 10 == 0 ? bit(casts    ? "staff"
                                                                                    : shoots ? "pistol"
                                                                                             : "sword")
                                                                              : 0);
        if (std::abs(bearing(foe.position)) < (shoots ? 2.5 + 400 / far(foe) : 30) && (shoots || far(foe) < 110))
            held |= bit("attack");
        if (foe.kind == "acolyte" || foe.kind == "lich")
            held |= bit(world_.tick() % 140 < 70 ? "strafe_left" : "strafe_right");
        if (far(foe) < (shoots ? 130 : 72)) return held | bit("down");
        return !shoots && far(foe) > 84 ? held | bit("up") : held;
    }

    const World& world_;
    CreatureView hero_;
    std::set<Cell> walls_, blinds_, wants_, exits_;
    std::map<Cell, Vec2> spots_;
    std::vector<Vec2> posts_;
    std::vector<CreatureView> monsters_;
};

inline std::uint32_t decide(const World& world) {
    if (!world.screen().empty()) return confirm_screen(world);
    for (const CreatureId id : world.creatures()) {
        if (world.view(id)->kind == "hero") return Delver(world, *world.view(id)).decide();
    }
    return 0;
}

}  // namespace bestiary::bot::crypt
