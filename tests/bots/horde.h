// Plays Horde by the keyboard's actions alone. It knows the map, and of the creatures only those on the screen.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <fstream>
#include <string>
#include <vector>

#include <bestiary/world.h>

#include "way.h"

namespace bestiary::bot::horde {

inline constexpr Vec2 middle{2064, 2064};

inline bool is_wall(Way place) {
    static const std::vector<std::string> rows = [] {
        std::vector<std::string> lines;
        std::ifstream file(SOURCE_DIR "/games/horde/levels/graveyard.txt");
        for (std::string line; std::getline(file, line);) lines.push_back(line);
        return lines;
    }();
    if (place.x < 0 || place.y < 0) return true;
    const auto column = static_cast<std::size_t>(place.x / 32), row = static_cast<std::size_t>(place.y / 32);
    return row >= rows.size() || column >= rows[row].size() ||
           std::string_view("#HABC").find(rows[row][column]) != std::string_view::npos;
}

// Whether the witch's body can go all of `way` in a straight line.
inline bool is_open(Way from, Way way) {
    const int steps = static_cast<int>(way.length() / 12) + 1;
    for (int step = 1; step <= steps; ++step) {
        const Way at{from.x + way.x * step / steps, from.y + way.y * step / steps};
        for (const Way corner : {Way{-8, -6}, Way{8, -6}, Way{-8, 6}, Way{8, 6}}) {
            if (is_wall({at.x + corner.x, at.y + corner.y})) return false;
        }
    }
    return true;
}

// Places are from the witch.
struct Threat {
    Way at;
    Way speed;
    double reach = 0;
    double harm = 0;
};

struct Sight {
    std::vector<Threat> threats;
    Way lure;  // Where the best thing to fetch lies.
};

inline double worth_of(std::string_view kind, double health) {
    if (kind == "heart") return health < 75 ? 30 : 2;
    if (kind == "magnet" || kind == "bomb") return 8;
    return kind == "big_gem" ? 3 : kind == "gem" ? 1 : 0;
}

inline Threat threat_of(const CreatureView& other, Way at) {
    if (other.kind == "hex") return {at, way_between({}, unit_vector(other.facing) * 150), 45, 12};
    if (other.health <= 0) return {};
    Way speed;
    speed.add(at, other.state != "chase" ? 0 : other.kind == "bat" ? -110 : -55);
    if (other.kind == "reaper") return {at, speed, 200, 30};
    if (other.kind == "ghoul") return {at, speed, 115, 8};
    const bool is_small = other.kind == "shade" || other.kind == "rattler" || other.kind == "bat";
    return {at, speed, 65, is_small ? 1.0 : 0.0};
}

inline Sight look(const World& world, const CreatureView& witch) {
    const Way here = way_between({}, witch.position);
    Sight sight{.threats = {}, .lure = way_between(witch.position, middle)};
    double best = 0;
    for (const CreatureId id : world.creatures()) {
        const CreatureView other = *world.view(id);
        const Way at = way_between(witch.position, other.position);
        if (std::abs(at.x) > 640 || std::abs(at.y) > 360) continue;
        if (const Threat threat = threat_of(other, at); threat.harm > 0 && at.length() < threat.reach + 220)
            sight.threats.push_back(threat);
        const double appeal = worth_of(other.kind, witch.health.to_double()) / (at.length() + 40);
        if (appeal > best && other.state == "idle" && is_open(here, at)) {
            best = appeal;
            sight.lure = at;
        }
    }
    return sight;
}

// Of walking at `speed` for most of a second.
inline double danger_of(const Sight& sight, Way speed) {
    double danger = 0;
    for (const Threat& threat : sight.threats) {
        for (const double time : {0.1, 0.25, 0.45, 0.7}) {
            const Way gap{threat.at.x + (threat.speed.x - speed.x) * time,
                          threat.at.y + (threat.speed.y - speed.y) * time};
            danger += threat.harm * std::max(1 - gap.length() / threat.reach, 0.0) * (1 - time);
        }
    }
    return danger;
}

inline std::uint32_t walk(const World& world, const CreatureView& witch) {
    const Sight sight = look(world, witch);
    // The edges of the graveyard are a trap.
    const Way inward = way_between(witch.position, middle);
    Way wish;
    wish.add(sight.lure, 1.5);
    wish.add(inward, std::max(inward.length() - 900, 0.0) / 200);
    std::uint32_t best = 0;
    double least = danger_of(sight, {}) + 0.1;
    for (const Way keys : {Way{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}) {
        Way way;
        way.add(keys, 1);
        if (!is_open(way_between({}, witch.position), {way.x * 36, way.y * 36})) continue;
        const double cost = danger_of(sight, {way.x * 140, way.y * 140}) - way.x * wish.x - way.y * wish.y;
        if (cost >= least) continue;
        least = cost;
        const auto bit_if = [](bool wanted, Action action) { return wanted ? PlayerInput::bit(action) : 0; };
        best = bit_if(keys.x > 0, Action::right) | bit_if(keys.x < 0, Action::left) | bit_if(keys.y > 0, Action::down) |
               bit_if(keys.y < 0, Action::up);
    }
    return best;
}

// It takes the first choice, which is a spell if any is offered, but of some upgrades the last.
inline std::uint32_t choose(const World& world) {
    const std::int64_t beat = world.tick() % 60 / 6, second = world.tick() / 60;
    if (beat == 7 && second % 4 == 0 && world.screen() == "upgrade") return PlayerInput::bit(Action::up);
    return beat == 9 ? PlayerInput::bit(Action::confirm) : 0;
}

// The actions to hold now.
inline std::uint32_t decide(const World& world) {
    if (!world.screen().empty()) return choose(world);
    for (const CreatureId id : world.creatures()) {
        if (world.view(id)->kind == "witch") return walk(world, *world.view(id));
    }
    return 0;
}

}  // namespace bestiary::bot::horde
