// `ticks`: half a minute of any game's first level, with no input and no drawing. It shows that game's worst tick.
#include <ctime>

#include <fmt/core.h>

#include <bestiary/bake.h>

#include "workload.h"

namespace bestiary::bench {
namespace {

class Ticks final : public Workload {
public:
    Ticks(const Content& content, std::clock_t began) : world_(content), start_(std::clock() - began) {}

    int count() const override { return static_cast<int>(world_.creatures().size()); }
    int frames() const override { return 30 * ticks_per_second; }
    void play(int /*frame*/) override { world_.step(); }
    std::string note() const override {
        return fmt::format("opening the game and starting its level took {} ms", start_ * 1000 / CLOCKS_PER_SEC);
    }

private:
    World world_;
    std::clock_t start_;
};

}  // namespace

MadeWorkload make_ticks(const Setup& setup) {
    const std::clock_t began = std::clock();
    const Result<Content> content = open_game(setup.game);
    if (!content) return content.problems();
    return {std::make_unique<Ticks>(*content, began)};
}

}  // namespace bestiary::bench
