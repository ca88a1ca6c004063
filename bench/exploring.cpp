// `explore`: how many places of each level of a game the explorer reaches in two seconds, beside random input with the
// same time. Random input starts again whenever its run ends. Each figure is the median of three seeds.
#include <cmath>
#include <ctime>

#include <fmt/core.h>

#include <bestiary/bake.h>
#include <bestiary/threads.h>

#include "sim/collision/collision_map.h"
#include "tools/explorer/search/level_search.h"
#include "workload.h"

namespace bestiary::bench {
namespace {

using namespace tools;

constexpr double seconds_to_explore = 2;
constexpr std::uint64_t seeds_to_explore_with = 3;

// Notes when the count of places grew.
class Coverage {
public:
    double seconds() const { return static_cast<double>(std::clock() - began_) / CLOCKS_PER_SEC; }
    void note(const Sightings& seen) { times_.resize(seen.visits.size(), seconds()); }
    std::size_t places() const { return times_.size(); }
    // Returns infinity if it never had so many.
    double seconds_to(std::size_t count) const {
        return count <= places() ? times_[std::max<std::size_t>(count, 1) - 1] : HUGE_VAL;
    }

private:
    std::clock_t began_ = std::clock();
    std::vector<double> times_;
};

// Counts the squares that are not all wall. The player can reach no more than these, and side-on far fewer.
std::size_t open_places_in(const Content& content, int level) {
    World world(content, {.level = level});
    const sim::Simulation& sim = sim::simulation_of(world);
    const sim::CollisionMap map(sim);
    const PlaceGrid grid(sim);
    std::set<std::size_t> squares;
    for (int row = 0; row < map.size_in_tiles().height; ++row) {
        for (int column = 0; column < map.size_in_tiles().width; ++column) {
            if (!map.is_wall(column, row)) squares.insert(grid.square_at(Vec2{column, row} * sim.game->tile_size));
        }
    }
    return squares.size();
}

class Exploring final : public Workload {
public:
    explicit Exploring(Content content) : content_(std::move(content)) {}

    int count() const override { return content_.level_count(); }
    // A world of rooms is one search, from its first room.
    int frames() const override { return profile_.game.has_rooms ? 1 : content_.level_count(); }

    void play(int level) override {
        const WorldDef def{.level = level};
        const Mission mission{program_, content_, profile_, def};
        const std::unique_ptr<Workers> one_thread = make_thread_pool(1);
        std::vector<double> explored, at_random, sooner;
        for (std::uint64_t seed = 0; seed < seeds_to_explore_with; ++seed) {
            Crew crew(mission, *one_thread);
            LevelSearch search(crew, crew.start, seed, std::size_t{1} << 30);
            Coverage own;
            while (own.seconds() < seconds_to_explore) {
                search.play_round();
                own.note(crew.known);
            }
            const Coverage random = play_at_random(mission, crew.start, seed, own.seconds());
            explored.push_back(static_cast<double>(own.places()));
            at_random.push_back(static_cast<double>(random.places()));
            // Random input is timed only up to its last new place, and not to the end of its time.
            sooner.push_back(random.seconds_to(random.places()) / own.seconds_to(random.places()));
        }
        std::size_t open = 0;
        for (int index = 0; index < content_.level_count(); ++index)
            open += index == level || profile_.game.has_rooms ? open_places_in(content_, index) : 0;
        note_ +=
            fmt::format("{}level {}: {} places against {} of at most {}, {:.1f} times as many, {:.1f} times sooner",
                        level == 0 ? "" : "; ", level, median(explored), median(at_random), open,
                        median(explored) / median(at_random), median(sooner));
    }

    std::string note() const override { return note_; }

private:
    // Each set of buttons is held for up to a second, which gets much further than a new one in every tick.
    Coverage play_at_random(const Mission& mission, const Moment& start, std::uint64_t seed, double seconds) const {
        std::vector<Action> actions = profile_.buttons;
        actions.insert(actions.end(), {Action::left, Action::right, Action::up, Action::down});
        Playthrough play(mission);
        Dice dice(seed);
        Coverage coverage;
        while (coverage.seconds() < seconds) {
            if (play.outcome() != Playthrough::Outcome::playing) play.go_back_to(start);
            PlayerInput input;
            for (const Action action : actions) input.held |= dice.percent(35) ? PlayerInput::bit(action) : 0;
            for (int left = dice.between(5, 60); left > 0 && play.outcome() == Playthrough::Outcome::playing; --left)
                play.step(input);
            coverage.note(play.sightings);
        }
        return coverage;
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
