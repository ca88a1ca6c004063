// `seek`: jumps to random ticks of an hour of the game Cavern, as the time machine does.
#include <sys/resource.h>

#include <random>

#include <bestiary/bake.h>
#include <bestiary/tools/timeline.h>
#include <fmt/format.h>

#include "core/random.h"
#include "tour/tour.h"
#include "workload.h"

namespace bestiary::bench {

using namespace core;
using namespace sim;

namespace {

constexpr std::int64_t an_hour = std::int64_t{3600} * ticks_per_second;

class Seeking final : public Workload {
public:
    Seeking(const Content& content, Recording recording)
        : world_(recording.start(content).or_exit()),
          tour_(recording, an_hour),
          timeline_(world_, {[this](World& world) { after_tick(world); }}) {
        const std::filesystem::path file =
            std::filesystem::temp_directory_path() / fmt::format("bestiary-hour-{}.rec", std::random_device()());
        Recorder recorder = Recorder::create({.file = file, .world = recording.world()}, world_).or_exit();
        while (world_.tick() < an_hour) {
            const Input input = tour_.next_input(world_);
            world_.step(input);
            recorder.add(input, world_);
            if (world_.tick() <= tour_.lap()) first_lap_.push_back(world_.level());
            after_tick(world_);
            timeline_.add(input);
            hashes_.push_back(world_.hash());
            ticks_lost_ += world_.screen() == "game_over" ? 1 : 0;
        }
        recorder.finish().or_exit();
        recorded_bytes_ = std::filesystem::file_size(file);
        std::filesystem::remove(file);
    }

    int count() const override { return static_cast<int>(an_hour); }
    int frames() const override { return 1000; }

    void play(int frame) override {
        timeline_.seek(random_between(random_bits(1, 1, static_cast<std::uint32_t>(frame)), 1, an_hour));
    }

    void review(int /*frame*/) override {
        if (world_.hash() != hashes_[static_cast<std::size_t>(world_.tick() - 1)])
            throw std::runtime_error("a seek gave another world");
    }

    std::string note() const override {
        rusage usage{};
        getrusage(RUSAGE_SELF, &usage);
        return fmt::format(
            "the timeline holds {} MB, and the process at most {} MB; the recording is {} KB; the hero lies dead for "
            "{} % of the hour",
            timeline_.bytes() / 1'000'000, usage.ru_maxrss * 1024 / 1'000'000, recorded_bytes_ / 1000,
            100 * ticks_lost_ / an_hour);
    }

private:
    // Random numbers differ from lap to lap, so the recorded inputs may miss an opening. The hero is then taken to
    // the room that the first lap entered.
    void after_tick(World& world) const {
        const auto in_lap = static_cast<std::size_t>(world.tick() % tour_.lap());
        if (world.tick() > tour_.lap() && in_lap > 0 && world.level() != first_lap_[in_lap - 1])
            request_level_change(simulation_of(world), LevelChange::travel, first_lap_[in_lap - 1]);
        tour_.after_tick(world);
    }

    World world_;
    test::Tour tour_;
    Timeline timeline_;
    std::vector<int> first_lap_;  // The level that is being played after each tick of the first lap.
    std::vector<std::uint64_t> hashes_;
    std::int64_t ticks_lost_ = 0;
    std::uintmax_t recorded_bytes_ = 0;
};

}  // namespace

MadeWorkload make_seeking(const Setup& /*setup*/) {
    const Result<Content> content = open_game(SOURCE_DIR "/games/cavern");
    if (!content) return content.problems();
    Result<Recording> recording = Recording::open(SOURCE_DIR "/games/cavern/tests/win.recording");
    if (!recording) return recording.problems();
    return {std::make_unique<Seeking>(*content, std::move(*recording))};
}

}  // namespace bestiary::bench
