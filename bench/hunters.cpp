// Two workloads in a random side-view level. `ledges` builds the navigation graph for one kind of platformer, and
// `hunters` has 1,000 stock chasers pursue a runner.
#include <fmt/format.h>

#include <bestiary/bake.h>
#include <bestiary/creature.h>

#include "generated_art.h"
#include "import/image/png.h"
#include "sim/bodies/platformer/params.h"
#include "sim/navigation/platformer/nav_graph.h"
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
    Hunters(const Content& content, test::Cave& cave) : world_(content) {
        const CreatureId runner = world_.spawn({content.kind("runner").or_exit(), cave.random_floor()});
        for (CreatureId& id : hunters_) {
            id = world_.spawn({content.kind("hunter").or_exit(), cave.random_floor()});
            world_.creature(id).hunt(world_.creature(runner));
        }
        // The navigation graphs of a level's own creatures are built as it loads.
        world_.step();
        world_.step();
    }

    int count() const override { return static_cast<int>(hunters_.size()); }
    int frames() const override { return 60 * ticks_per_second; }
    // Frames are averaged in groups, so that the median includes the ticks in which the runner changes tile.
    int frames_per_sample() const override { return 60; }

    void play(int /*frame*/) override { world_.step(); }

    void review(int /*frame*/) override {
        for (const Event& event : world_.events()) jumps_ += event.type == Event::Type::jump ? 1 : 0;
        for (const CreatureId id : hunters_)
            routed_ += simulation_of(world_).platformer_states[id.slot].has_path ? 1 : 0;
    }

    std::string note() const override {
        return fmt::format("{} jumps; {} had a way to the runner in the mean tick; {} are alive", jumps_,
                           routed_ / frames(), world_.count(world_.content().kind("hunter").or_exit()));
    }

private:
    World world_;
    std::array<CreatureId, 1000> hunters_;
    int jumps_ = 0;
    int routed_ = 0;
};

class LedgeBuild final : public Workload {
public:
    LedgeBuild(const Content& content, test::Cave& cave)
        : world_(content), hunter_(world_.spawn({content.kind("hunter").or_exit(), cave.random_floor()})) {}

    int count() const override { return hunting_ground.width * hunting_ground.height; }
    int frames() const override { return 5; }

    void play(int /*frame*/) override {
        NavGraph map(planning_params_of(simulation_of(world_), hunter_.slot));
        map.build(CollisionMap(simulation_of(world_)));
        note_ = fmt::format("{} perches and {} links", map.nodes().size(), map.links().size());
    }

    std::string note() const override { return note_; }

private:
    World world_;
    CreatureId hunter_;
    std::string note_;
};

}  // namespace

MadeWorkload make_hunters(const Setup& setup) {
    test::Cave cave(hunting_ground, 1);
    GameSource source;
    source.files = {
        {"game.toml", fmt::format("view = 'side'\nlevels = ['map.txt']\n[legend]\n'#' = 'solid'{}", test::cave_legend)},
        {"map.txt", fmt::to_string(fmt::join(cave.rows, "\n"))},
        {"sheet.png", encode_png(figure_sheet(16))},
        {"creatures/hunter.toml", hunter_toml},
        {"creatures/runner.toml", runner_toml}};
    const Result<Content> content = bake(source);
    if (!content) return content.problems();
    if (setup.name == "ledges") return {std::make_unique<LedgeBuild>(*content, cave)};
    return {std::make_unique<Hunters>(*content, cave)};
}

}  // namespace bestiary::bench
