// `horde-1k`, `horde` and `horde-100k`: stock chasers run after a player who goes round a map of blocks.
// `horde-shapes` is `horde-1k` with a diamond-shaped post on one open tile in ten.
#include <algorithm>
#include <cmath>
#include <vector>

#include <fmt/format.h>

#include <bestiary/bake.h>
#include <bestiary/creature.h>
#include <bestiary/threads.h>

#include "crowd_quality.h"
#include "generated_art.h"
#include "horde_inputs.h"
#include "import/image/png.h"
#include "language/compile.h"
#include "sim/state/simulation.h"
#include "snapshots.h"
#include "workload.h"

namespace bestiary::bench {

using namespace importers;
using namespace sim;

namespace {

constexpr int tile_pixels = 16;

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

Vec2 in_pixels(TilePoint place) {
    const auto along = [](double tiles) { return Fixed::from_raw(std::llround(tiles * tile_pixels * Fixed::one)); };
    return {along(place.x), along(place.y)};
}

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
        : inputs_(std::move(inputs)), workers_(make_thread_pool(threads)), world_(content) {
        if (threads > 1) world_.use_workers(workers_.get());
        player_ = world_.spawn({content.kind("player").or_exit(), in_pixels(inputs_.path.front())});
        const KindId kind = content.kind("enemy").or_exit();
        for (const Start& start : inputs_.starts) {
            const CreatureId id = enemies_.emplace_back(world_.spawn({kind, in_pixels(start.place)}));
            world_.creature(id).set("delay", Time::ticks(start.delay).in_seconds());
        }
    }

    int count() const override { return static_cast<int>(enemies_.size()); }
    int frames() const override { return static_cast<int>(inputs_.path.size()); }
    // Frames are averaged in groups, so that the median includes the ticks that rebuild the flow field.
    int frames_per_sample() const override { return 16; }

    void play(int frame) override {
        world_.creature(player_).place(in_pixels(inputs_.path[static_cast<std::size_t>(frame)]));
        world_.step();
        for (const Event& event : world_.events()) {
            attacks_ += event.type == Event::Type::state && event.name == "attack" ? 1 : 0;
            hits_ += event.type == Event::Type::hit ? 1 : 0;
        }
    }

    void review(int frame) override {
        if (frame + 1 == frames()) snapshot_costs_ = snapshot_costs(world_);
    }

    std::string note() const override {
        std::vector<TilePoint> bodies;
        bodies.reserve(enemies_.size());
        for (const CreatureId id : enemies_) bodies.push_back(in_tiles(world_.view(id).value().position));
        return fmt::format("{}; {} attacks, {} hits; {} bytes of state a creature; hash {:016x}; {}",
                           crowd_quality(bodies, inputs_.rows, in_tiles(world_.view(player_).value().position)),
                           attacks_, hits_, bytes_of(simulation_of(world_)) / std::max<std::size_t>(enemies_.size(), 1),
                           world_.hash(), snapshot_costs_);
    }

private:
    HordeInputs inputs_;
    std::unique_ptr<Workers> workers_;
    World world_;
    CreatureId player_;
    std::vector<CreatureId> enemies_;
    int attacks_ = 0;
    int hits_ = 0;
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
