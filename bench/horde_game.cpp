// `horde-game`: the game Horde as its recorded run plays it, from when 10,000 are alive until dawn. A frame is a tick,
// the draw list and the picture.
#include <algorithm>
#include <climits>
#include <set>

#include <fmt/core.h>

#include <bestiary/bake.h>
#include <bestiary/draw.h>
#include <bestiary/recording.h>
#include <bestiary/threads.h>

#include "workload.h"

namespace bestiary::bench {
namespace {

constexpr int full_strength = 10'000;
constexpr int dawn_ticks = 5 * ticks_per_second;  // At the end of the run, the enemies die and the win screen opens.

struct Census {
    int alive = 0;
    int in_view = 0;
};

Census census_of(const World& world) {
    static const std::set<std::string_view> undead{"shade", "rattler", "bat", "ghoul", "hexer", "reaper"};
    const Size view = world.content().size();
    Census census;
    for (const CreatureId id : world.creatures()) {
        const CreatureView creature = world.view(id).value();
        if (creature.health <= 0 || !undead.contains(creature.kind)) continue;
        const Vec2 at = creature.position - world.camera();
        ++census.alive;
        census.in_view += at.x >= 0 && at.x < view.width && at.y >= 0 && at.y < view.height ? 1 : 0;
    }
    return census;
}

class HordeGame final : public Workload {
public:
    HordeGame(Recording recording, World world, const Setup& setup)
        : recording_(std::move(recording)),
          workers_(make_thread_pool(setup.threads)),
          world_(std::move(world)),
          painter_(setup.painter) {
        if (setup.threads > 1) world_.use_workers(workers_.get());
        painter_.use(world_.content().atlas());
    }

    // Returns false if the recording ends first.
    bool play_to_the_peak() {
        while (frames() > 0 && (world_.tick() % ticks_per_second != 0 || census_of(world_).alive < full_strength))
            world_.step(recording_.next().value());
        return frames() > 0;
    }

    int count() const override { return static_cast<int>(median(alive_)); }
    int frames() const override { return static_cast<int>(recording_.ticks() - dawn_ticks - world_.tick()); }

    void play(int /*frame*/) override {
        world_.step(recording_.next().value());
        build_draw_list(world_, {}, list_);
        painter_.draw(list_);
    }

    void review(int frame) override {
        if (frame % ticks_per_second != 0) return;
        const Census census = census_of(world_);
        alive_.push_back(census.alive);
        in_view_.push_back(census.in_view);
    }

    std::string note() const override {
        const auto [least, most] = std::minmax_element(in_view_.begin(), in_view_.end());
        return fmt::format("{} enemies in view at the median, from {} to {}", median(in_view_), *least, *most);
    }

private:
    Recording recording_;
    std::unique_ptr<Workers> workers_;
    World world_;
    Painter& painter_;
    DrawList list_;
    std::vector<double> alive_;
    std::vector<double> in_view_;
};

}  // namespace

MadeWorkload make_horde_game(const Setup& setup) {
    if (!setup.inputs.empty()) return Problem{{setup.name}, "this workload has no input files; leave out --inputs"};
    const Result<Content> content = open_game(SOURCE_DIR "/games/horde");
    if (!content) return content.problems();
    Result<Recording> recording = Recording::open(SOURCE_DIR "/games/horde/tests/win.recording");
    if (!recording) return recording.problems();
    Result<World> world = recording->start(*content);
    if (!world) return world.problems();
    auto game = std::make_unique<HordeGame>(std::move(*recording), std::move(*world), setup);
    if (!game->play_to_the_peak()) return Problem{{setup.name}, "the recorded run never meets 10,000 enemies"};
    return {std::move(game)};
}

}  // namespace bestiary::bench
