// `explore`: how many places of each level of a game the explorer reaches in two seconds, beside random input with the
// same time. Random input starts again whenever its run ends.
#include <ctime>

#include <fmt/core.h>

#include <bestiary/bake.h>
#include <bestiary/threads.h>

#include "tools/explorer/search/level_search.h"
#include "workload.h"

namespace bestiary::bench {
namespace {

using namespace tools;

std::ptrdiff_t places_in(const Sightings& seen) { return std::ssize(seen.visits); }

class Exploring final : public Workload {
public:
    explicit Exploring(Content content) : content_(std::move(content)) {}

    int count() const override { return content_.level_count(); }
    // A world of rooms is one search, from its first room.
    int frames() const override { return model::game_of(content_).has_rooms ? 1 : content_.level_count(); }

    void play(int level) override {
        const WorldDef def{.level = level};
        const Mission mission{program_, content_, profile_, def};
        const std::unique_ptr<Workers> one_thread = make_thread_pool(1);
        Crew crew(mission, *one_thread);
        LevelSearch search(crew, crew.start, 0, std::size_t{1} << 30);
        const std::clock_t began = std::clock();
        while (std::clock() - began < 2 * CLOCKS_PER_SEC) search.play_round();
        note_ += fmt::format("{}level {}: {} places against {}", level == 0 ? "" : "; ", level,
                             places_in(crew.sightings()), places_at_random(mission, crew.start, std::clock() - began));
    }

    std::string note() const override { return note_; }

private:
    // Each set of buttons is held for up to a second, which gets much further than a new one in every tick.
    std::ptrdiff_t places_at_random(const Mission& mission, const Moment& start, std::clock_t time) const {
        std::vector<Action> actions = profile_.buttons;
        actions.insert(actions.end(), {Action::left, Action::right, Action::up, Action::down});
        Playthrough play(mission);
        Dice dice(0);
        for (const std::clock_t began = std::clock(); std::clock() - began < time;) {
            if (play.outcome() != Playthrough::Outcome::playing) play.go_back_to(start);
            PlayerInput input;
            for (const Action action : actions) input.held |= dice.percent(35) ? PlayerInput::bit(action) : 0;
            for (int left = dice.between(5, 60); left > 0 && play.outcome() == Playthrough::Outcome::playing; --left)
                play.step(input);
        }
        return places_in(play.sightings);
    }

    Content content_;
    Program program_;
    GameProfile profile_{game_of(content_)};
    std::string note_;
};

}  // namespace

MadeWorkload make_exploring(const Setup& setup) {
    const Result<Content> content = open_game(setup.game);
    if (!content) return content.problems();
    return {std::make_unique<Exploring>(*content)};
}

}  // namespace bestiary::bench
