// usage: tour BUNDLE RECORDING THREADS
// Plays 10,000 ticks of a recorded run, and prints hashes that every compiler and machine must agree on.
#include <cinttypes>
#include <cstdio>
#include <cstdlib>

#include <bestiary/threads.h>

#include "core/files.h"
#include "core/hash.h"
#include "tour.h"

using namespace bestiary;
using namespace core;

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape): a failed test may as well abort.
    if (argc != 4) return 2;
    Recording recording = Recording::open(argv[2]).or_exit();
    World world = recording.start(load_bundle(read_file(argv[1]).or_exit()).or_exit()).or_exit();
#ifndef __EMSCRIPTEN__
    const std::unique_ptr<Workers> workers = make_thread_pool(std::atoi(argv[3]));
    world.use_workers(workers.get());
#endif
    // Some games have one level, which changes only as they begin again.
    const test::Tour tour(recording, 9000);
    std::uint64_t every_hash = 0;
    int kills = 0, levels = 0, ticks_lost = 0;
    while (world.tick() < 10'000) {
        world.step(tour.next_input(world));
        tour.after_tick(world);
        const std::uint64_t hash = world.hash();
        every_hash = hash_bytes(&hash, sizeof hash, every_hash);
        for (const Event& event : world.events()) {
            kills += event.type == Event::Type::state && event.name == "die" ? 1 : 0;
            levels += event.type == Event::Type::level ? 1 : 0;
        }
        ticks_lost += world.screen() == "game_over" ? 1 : 0;
        if (world.tick() % 1000 == 0)
            std::printf("tick %" PRId64 " kills %d levels %d hashes %016" PRIx64 "\n", world.tick(), kills, levels,
                        every_hash);
    }
    // Agreeing on a play in which nothing happens would prove little.
    return kills > 0 && levels > 0 && ticks_lost < 200 ? 0 : 1;
}
