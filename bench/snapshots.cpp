#include "snapshots.h"

#include <chrono>
#include <cstring>

#include <fmt/format.h>

#include "sim/state/simulation.h"
#include "workload.h"

namespace bestiary::bench {

using namespace sim;

std::string snapshot_costs(World& world) {
    const std::size_t bytes = bytes_of(simulation_of(world));
    std::vector<char> one(bytes, 1), other(bytes, 2);
    // memcpy is called through a volatile pointer, or the compiler would leave the copies out.
    void* (*volatile copy)(void*, const void*, std::size_t) = std::memcpy;
    Snapshot snapshot = world.snapshot();

    std::vector<double> ours, plain;
    const auto time = [](std::vector<double>& times, auto there_and_back) {
        constexpr int repeats = 20;
        const auto start = std::chrono::steady_clock::now();
        for (int i = 0; i < repeats; ++i) there_and_back();
        times.push_back(std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count() /
                        repeats);
    };
    for (int round = 0; round < 25; ++round) {
        time(ours, [&] {
            world.snapshot(snapshot);
            world.restore(snapshot);
        });
        time(plain, [&] {
            copy(other.data(), one.data(), bytes);
            copy(one.data(), other.data(), bytes);
        });
    }
    return fmt::format("a snapshot and a restore of {} bytes take {:.3f} ms, {:.2f} times a memcpy each way", bytes,
                       median(ours), median(ours) / median(plain));
}

}  // namespace bestiary::bench
