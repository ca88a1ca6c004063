// Workloads in which 10,000 walkers each go to a goal of their own, across a large random level.
#include <map>

#include "sim/state/simulation.h"
#include "support/errands.h"
#include "workload.h"

namespace bestiary::bench {
namespace {

class Walkers final : public Workload {
public:
    Walkers(const Content& content, test::Errands errands) : errands_(std::move(errands)), world_(content) {
        errands_.spawn_walkers(world_, 10'000);
    }

    int count() const override { return static_cast<int>(errands_.walkers.size()); }
    int frames() const override { return 20 * ticks_per_second; }
    // Frames are averaged in groups, because walkers that set off together tend to ask for new paths together.
    int frames_per_sample() const override { return 60; }

    void play(int /*frame*/) override { world_.step(); }

    void review(int frame) override {
        waiting_ = errands_.count_waiting(world_);
        if (waiting_ > 0) last_start_ = frame + 2;
        const sim::Creatures& c = sim::simulation_of(world_).creatures;
        for (const test::Errands::Walker& walker : errands_.walkers)
            moves_ += c.position[walker.id.slot] != c.previous_position[walker.id.slot] ? 1 : 0;
        ++ticks_;
    }

    std::string note() const override {
        return fmt::format("{}; {} moved in the mean tick",
                           waiting_ > 0 ? fmt::format("{} never set off", waiting_)
                                        : fmt::format("the last set off in tick {}", last_start_),
                           moves_ / ticks_);
    }

private:
    test::Errands errands_;
    World world_;
    std::size_t waiting_ = 0;
    int last_start_ = 1;
    std::int64_t moves_ = 0;
    int ticks_ = 0;
};

}  // namespace

MadeWorkload make_walkers(const Setup& setup) {
    using enum test::Terrain;
    const std::map<std::string, test::Terrain> terrains{{"walkers", blocks},      {"walkers-maze", maze},
                                                        {"walkers-rooms", rooms}, {"walkers-shapes", shapes},
                                                        {"walkers-grid", grid},   {"walkers-side", ledges}};
    const test::Terrain terrain = terrains.at(setup.name);
    // In no crowd, a walker moves only by its own will.
    test::Errands errands(terrain, terrain == ledges ? Size{600, 200} : Size{1000, 1000}, "crowd = false");
    const Result<Content> content = bake(errands.source);
    if (!content) return content.problems();
    return {std::make_unique<Walkers>(*content, std::move(errands))};
}

}  // namespace bestiary::bench
