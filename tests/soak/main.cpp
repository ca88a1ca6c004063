// usage: soak GAME TICKS
// Plays a sample game with random input for so many ticks, not counting those under a screen. It fails if a body is
// ever inside a wall, or if memory goes on growing.
#include <malloc.h>

#include <bestiary/bake.h>
#include <bestiary/draw.h>
#include <fmt/core.h>

#include "core/random.h"
#include "core/text.h"
#include "sim/bodies/platformer/params.h"
#include "sim/collision/collision_map.h"
#include "sim/systems/levels.h"

using namespace bestiary;
using namespace sim;

namespace {

// So that no level is left out because random input cannot reach it.
constexpr std::int64_t ticks_a_level = 20'000;
// At one level in so many the players are kept alive, since random input would die before the large crowds come.
constexpr std::int64_t levels_a_healing = 7;

void fiddle(PlayerInput& player, std::uint32_t stream, std::uint32_t tick, const Game& game) {
    const auto roll = [&](std::uint32_t die, std::size_t sides) {
        return static_cast<int>(random_bits(stream, die, tick) % sides);
    };
    const auto action = static_cast<Action>(roll(0, game.controls.actions.size()));
    if (roll(1, 8) == 0 && action != Action::pause) player.press(action);
    if (roll(1, 8) > 5) player.release(action);
    if (roll(2, 200) == 0) player.tap({roll(3, game.size.width), roll(4, game.size.height)});
    if (roll(5, 60) == 0) {
        const int tilt = roll(6, 2) == 0 ? 0 : roll(7, 2 * PlayerInput::axis_full) - PlayerInput::axis_full;
        player.axes[roll(8, game.controls.axes.size())] = static_cast<std::int16_t>(tilt);
    }
}

void heal_players(Simulation& sim) {
    sim.for_each([&](Slot slot) {
        if (sim.kind_of(slot).team == sim.game->players_team && sim.read(slot, VariableId::health) > 0)
            sim.write(slot, VariableId::health, sim.read(slot, VariableId::max_health));
    });
}

// Scenery, riders and ghosts may be there. Gives how many were looked at, or nothing after it has named one.
std::optional<std::int64_t> count_clear_of_walls(const Simulation& sim) {
    const CollisionMap terrain(sim, Through::solids);
    std::optional<std::int64_t> count = 0;
    sim.for_each([&](Slot slot) {
        const Kind& kind = sim.kind_of(slot);
        if (!count || is_director(slot) || kind.team == no_team || kind.physics.rides ||
            kind.physics.through == Through::everything)
            return;
        const Box body = sim.body_of(slot);
        ++*count;
        if (kind.is_platformer() ? CollisionMap(sim).is_clear_of_ground(body) : terrain.is_clear_of_walls(body)) return;
        fmt::print("tick {}: a {} is inside a wall of level {}, at {}, {}\n", sim.globals.tick, kind.name,
                   sim.globals.level, body.x.to_double(), body.y.to_double());
        count.reset();
    });
    return count;
}

// Less the two lists of events, which are emptied each tick but keep the room of the busiest so far. That may come
// late: they grow by a megabyte when a whole crowd changes its state at once.
std::size_t bytes_in_use(const Simulation& sim) {
    const struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd - (sim.events.capacity() + sim.last_events.capacity()) * sizeof(Event);
}

}  // namespace

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape): a failed test may as well abort.
    const std::int64_t ticks = argc == 3 ? parse_number<std::int64_t>(argv[2]).value_or(0) : 0;
    if (ticks < 1) return 2;
    World world(bake({.folder = std::filesystem::path(SOURCE_DIR) / "games" / argv[1]}).or_exit());
    Simulation& sim = simulation_of(world);
    Input input;
    DrawList list;
    std::int64_t played = 0, under_screen = 0, bodies = 0, hits = 0;
    std::array<std::size_t, 2> most_bytes{};  // In each half.
    while (played < ticks) {
        const bool is_in_play = world.screen().empty();
        played += is_in_play ? 1 : 0;
        under_screen = is_in_play ? 0 : under_screen + 1;
        if ((is_in_play && played % ticks_a_level == 0) || under_screen > 2 * ticks_per_second) {
            request_level_change(sim, LevelChange::restart, 0);
            apply_level_change(sim);
            request_level_change(sim, LevelChange::onward, played / ticks_a_level % world.content().level_count());
            apply_level_change(sim);
        }
        for (std::uint32_t player = 0; player < 2; ++player)
            fiddle(input.players[player], player, static_cast<std::uint32_t>(world.tick()), *sim.game);
        if (played / ticks_a_level % levels_a_healing == 0) heal_players(sim);
        world.step(input);
        input.next_tick();
        hits += std::ranges::count(world.events(), Event::Type::hit, &Event::type);
        const std::optional<std::int64_t> clear = count_clear_of_walls(sim);
        if (!clear) return 1;
        bodies += *clear;
        if (world.tick() % 100 != 0) continue;
        build_draw_list(world, {}, list);
        std::size_t& most = most_bytes[2 * played > ticks ? 1 : 0];
        most = std::max(most, bytes_in_use(sim));
    }
    fmt::print(
        "{}: {} ticks of play, {} hits, {} bodies on average; at most {} KB in the first half, {} in the second\n",
        argv[1], played, hits, bodies / world.tick(), most_bytes[0] / 1000, most_bytes[1] / 1000);
    // A leak of two bytes a tick would pass this margin in a million ticks.
    return hits > 0 && most_bytes[1] < most_bytes[0] + 1'000'000 ? 0 : 1;
}
