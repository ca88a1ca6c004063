// Workloads in which 1,000 stock chasers pursue a runner through a random side-view level. In `digging`, ten kinds of
// chaser do that while a tile changes in every tick.
#include <fmt/format.h>

#include <bestiary/bake.h>
#include <bestiary/creature.h>

#include "generated_art.h"
#include "import/image/png.h"
#include "sim/state/simulation.h"
#include "support/caves.h"
#include "workload.h"

namespace bestiary::bench {

using namespace importers;
using namespace sim;

namespace {

constexpr Size hunting_ground{500, 100};

constexpr const char* hunter_toml = R"(
like = "chaser"
body.size = [12, 14]

[sprite]
file = "sheet.png"
frame = [16, 16]
fps = 15
clips = { idle.row = 0, walk.row = 1, jump.row = 2, fall.row = 3, attack.row = 4 }
)";

constexpr const char* runner_toml = R"(
team = "players"
health = 1000000000
body = { size = [12, 14], speed = 90, jumps = 2 }
do = ["goal = random_point if not goal or arrived or blocked", 'move_to(goal)']
on.hazard = []
on.fall_out = ["position = home"]
)";

class Hunters final : public Workload {
public:
    Hunters(const Content& content, test::Cave& cave, int kinds) : world_(content) {
        const CreatureId runner = world_.spawn({content.kind("runner").or_exit(), cave.random_floor()});
        for (std::size_t i = 0; i < hunters_.size(); ++i) {
            const std::string kind = fmt::format("hunter{}", i % kinds);
            hunters_[i] = world_.spawn({content.kind(kind).or_exit(), cave.random_floor()});
            world_.creature(hunters_[i]).hunt(world_.creature(runner));
        }
    }

    int count() const override { return static_cast<int>(hunters_.size()); }
    int frames() const override { return 60 * ticks_per_second; }
    // Frames are averaged in groups, so that the median includes the ticks in which the runner changes tile.
    int frames_per_sample() const override { return 60; }

    void play(int /*frame*/) override { world_.step(); }

    void review(int /*frame*/) override {
        for (const Event& event : world_.events()) jumps_ += event.type == Event::Type::jump ? 1 : 0;
        for (const Route& route : simulation_of(world_).navigation.platformers.routes)
            routed_ += route.end == Route::End::at_goal || route.end == Route::End::unfinished ? 1 : 0;
    }

    std::string note() const override {
        const auto alive =
            std::count_if(hunters_.begin(), hunters_.end(), [&](CreatureId id) { return world_.alive(id); });
        return fmt::format("{} jumps; {} had a route in the mean tick; {} are alive", jumps_, routed_ / frames(),
                           alive);
    }

private:
    World world_;
    std::array<CreatureId, 1000> hunters_;
    int jumps_ = 0;
    int routed_ = 0;
};

}  // namespace

MadeWorkload make_hunters(const Setup& setup) {
    test::Cave cave(hunting_ground, 1);
    const bool digs = setup.name == "digging";
    const int kinds = digs ? 10 : 1;
    const char* rules =
        digs ? "do = ['set_tile(random_point, solid) if chance(0.5)', 'set_tile(random_point, empty)']" : "";
    GameSource source;
    source.files = {{"game.toml", fmt::format("view = 'side'\nlevels = ['map.txt']\n{}\n[legend]\n'#' = 'solid'{}",
                                              rules, test::cave_legend)},
                    {"map.txt", fmt::to_string(fmt::join(cave.rows, "\n"))},
                    {"sheet.png", encode_png(figure_sheet(16))},
                    {"creatures/hunter.toml", hunter_toml},
                    {"creatures/runner.toml", runner_toml}};
    for (int kind = 0; kind < kinds; ++kind) {
        source.files.emplace(fmt::format("creatures/hunter{}.toml", kind),
                             fmt::format("like = 'hunter'\nbody.speed = {}", 60 + 5 * kind));
    }
    const Result<Content> content = bake(source);
    if (!content) return content.problems();
    return {std::make_unique<Hunters>(*content, cave, kinds)};
}

}  // namespace bestiary::bench
