// `horde-1k`, `horde` and `horde-100k`: stock chasers run after a player who goes round a map of blocks.
// `horde-shapes` is `horde-1k` with a diamond-shaped post on one open tile in ten.
#include <algorithm>
#include <vector>

#include <fmt/format.h>

#include <bestiary/bake.h>
#include <bestiary/threads.h>

#include "crowd_quality.h"
#include "generated_art.h"
#include "horde_inputs.h"
#include "import/image/png.h"
#include "language/compile.h"
#include "portable/horde_run.h"
#include "sim/state/simulation.h"
#include "snapshots.h"
#include "workload.h"

namespace bestiary::bench {

using namespace importers;
using namespace sim;

namespace {

// These set the workload's sizes, speeds and times. All else is the stock chaser's, which looks, flinches and dies as
// usual.
constexpr const char* enemy_toml = R"(
like = "chaser"
vars = { delay = 0 }
body = { size = [8, 8], speed = 48 }

[sprite]
frame = [16, 16]
fps = 15
clips.idle = { image = "sheet.png", rows = [0, 45, 90, 135, 180, 225, 270, 315] }
clips.walk = { image = "sheet.png", rows = [0, 45, 90, 135, 180, 225, 270, 315] }
clips.attack = { image = "sheet.png", rows = [0, 45, 90, 135, 180, 225, 270, 315] }

[states]
idle.go = ["chase if time >= delay"]
chase.go = ["attack if distance < 24"]
attack.hit = { frames = [3, 4], box = [0, -8, 28, 16], knockback = 0, stop = 0 }
attack.go = ["recover if time >= 0.4"]
recover.go = ["chase if time >= 0.5"]
)";

constexpr const char* player_toml = R"(
team = "players"
health = 1000000000
body.size = [1, 1]
)";

TilePoint in_tiles(Vec2 position) {
    return {position.x.to_double() / tile_pixels, position.y.to_double() / tile_pixels};
}

Result<Content> with_posts(const Content& content) {
    Package package = game_of(content).package;
    const auto post = static_cast<std::uint16_t>(package.tiles.size());
    package.tiles.push_back({.collision = Collision::solid, .shape = {{2, 8, 8, 2, 8, 14}, {8, 14, 2, 8, 14, 8}}});
    std::vector<std::uint16_t>& cells = package.levels.front().cells;
    for (std::size_t i = 0; i < cells.size(); ++i) {
        if (package.tiles[cells[i]].collision == Collision::empty && scramble(i) % 10 == 0) cells[i] = post;
    }
    return language::compile_game(std::move(package), {});
}

class Horde final : public Workload {
public:
    Horde(const Content& content, HordeInputs inputs, int threads)
        : workers_(make_thread_pool(threads)), run_(content, std::move(inputs)) {
        if (threads > 1) run_.world.use_workers(workers_.get());
    }

    int count() const override { return static_cast<int>(run_.enemies.size()); }
    int frames() const override { return static_cast<int>(run_.inputs.path.size()); }
    // Frames are averaged in groups, so that the median includes the ticks that rebuild the flow field.
    int frames_per_sample() const override { return 16; }

    void play(int frame) override { run_.play(frame); }

    void review(int frame) override {
        if (frame + 1 == frames()) snapshot_costs_ = snapshot_costs(run_.world);
    }

    std::string note() const override {
        const World& world = run_.world;
        std::vector<TilePoint> bodies;
        bodies.reserve(run_.enemies.size());
        for (const CreatureId id : run_.enemies) bodies.push_back(in_tiles(world.view(id).value().position));
        return fmt::format("{}; {} attacks, {} hits; {} bytes of state a creature; hash {:016x}; {}",
                           crowd_quality(bodies, run_.inputs.rows, in_tiles(world.view(run_.player).value().position)),
                           run_.attacks, run_.hits,
                           bytes_of(simulation_of(world)) / std::max<std::size_t>(bodies.size(), 1), world.hash(),
                           snapshot_costs_);
    }

    Result<Done> write_for_browser(const std::filesystem::path& folder) const override {
        if (Result<Done> done = save_bundle(run_.world.content(), folder / "game.bundle"); !done) return done;
        return write_horde_inputs(folder, run_.inputs);
    }

private:
    std::unique_ptr<Workers> workers_;
    HordeRun run_;
    std::string snapshot_costs_;
};

}  // namespace

MadeWorkload make_horde(const Setup& setup) {
    const int count = setup.name == "horde-100k" ? 100'000 : setup.name == "horde" ? 10'000 : 1000;
    Result<HordeInputs> inputs = setup.inputs.empty() ? generate_horde_inputs(count) : read_horde_inputs(setup.inputs);
    if (!inputs) return inputs.problems();
    GameSource source;
    source.files = {{"game.toml", fmt::format("tile = {}\nlevels = ['map.txt']\nlegend.'#' = 'solid'", tile_pixels)},
                    {"map.txt", fmt::to_string(fmt::join(inputs->rows, "\n"))},
                    {"sheet.png", encode_png(figure_sheet(16))},
                    {"creatures/enemy.toml", enemy_toml},
                    {"creatures/player.toml", player_toml}};
    Result<Content> content = bake(source);
    if (content && setup.name == "horde-shapes") content = with_posts(*content);
    if (!content) return content.problems();
    return {std::make_unique<Horde>(*content, std::move(*inputs), setup.threads)};
}

}  // namespace bestiary::bench
