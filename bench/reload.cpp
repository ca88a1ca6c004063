// From a saved edit to a world that plays by it: noticing, baking again and carrying the world over.
#include <fstream>
#include <random>

#include <bestiary/bake.h>
#include <bestiary/recording.h>
#include <bestiary/save.h>
#include <fmt/format.h>

#include "workload.h"

namespace bestiary::bench {
namespace {

namespace fs = std::filesystem;

class Reloading final : public Workload {
public:
    // In a copy of the game, a minute into its recorded run.
    explicit Reloading(const std::string& name) {
        fs::create_directories(scratch_);
        fs::copy(fs::path(SOURCE_DIR "/games") / name, scratch_ / "game", fs::copy_options::recursive);
        Recording recording = Recording::open(scratch_ / "game/tests/win.recording").or_exit();
        world_ = recording.start(game_.bake().or_exit()).or_exit();
        while (world_->tick() < std::int64_t{60} * ticks_per_second) world_->step(*recording.next());
    }
    ~Reloading() override {
        std::error_code ignored;
        fs::remove_all(scratch_, ignored);
    }

    int count() const override { return static_cast<int>(world_->creatures().size()); }
    int frames() const override { return 15; }

    void play(int frame) override {
        std::ofstream(scratch_ / "game/creatures/newcomer.toml") << "like = 'chaser'\nhealth = " << (1 << frame);
        if (!game_.has_changed() || change_content(*world_, game_.bake().or_exit()) == CarriedOver::exactly)
            throw std::runtime_error("an edit was missed");
        world_->step();
    }

private:
    fs::path scratch_ = fs::temp_directory_path() / fmt::format("bestiary-reload-{}", std::random_device()());
    WatchedGame game_{{.folder = scratch_ / "game", .cache = {scratch_ / "cache"}}};
    std::optional<World> world_;
};

}  // namespace

MadeWorkload make_reloading(const Setup& setup) {
    return {std::make_unique<Reloading>(setup.name.substr(setup.name.find('-') + 1))};
}

}  // namespace bestiary::bench
