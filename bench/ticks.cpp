// `ticks`: half a minute of any game's first level, with no input and no drawing. It shows that game's worst tick.
#include <ctime>

#include <fmt/core.h>

#include <bestiary/bake.h>

#include "workload.h"

namespace bestiary::bench {
namespace {

class Ticks final : public Workload {
public:
    // The first tick fills every cache, so it counts as a part of loading.
    Ticks(const Content& content, std::clock_t began) : world_(content) {
        world_.step();
        start_ = std::clock() - began;
        note_overload();
    }

    int count() const override { return static_cast<int>(world_.creatures().size()); }
    int frames() const override { return 30 * ticks_per_second; }
    void play(int /*frame*/) override { world_.step(); }
    void review(int /*frame*/) override { note_overload(); }
    std::string note() const override {
        return fmt::format("opening the game and playing its first tick took {} ms{}", start_ * 1000 / CLOCKS_PER_SEC,
                           has_dropped_work_ ? "; a tick passed a limit, and dropped work" : "");
    }

private:
    void note_overload() {
        for (const Event& event : world_.events()) has_dropped_work_ |= event.type == Event::Type::overload;
    }

    World world_;
    std::clock_t start_ = 0;
    bool has_dropped_work_ = false;
};

}  // namespace

MadeWorkload make_ticks(const Setup& setup) {
    const std::clock_t began = std::clock();
    const Result<Content> content = open_game(setup.game);
    if (!content) return content.problems();
    return {std::make_unique<Ticks>(*content, began)};
}

}  // namespace bestiary::bench
