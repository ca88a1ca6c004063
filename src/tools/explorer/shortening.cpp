#include "tools/explorer/shortening.h"

#include <algorithm>

namespace bestiary::tools {
namespace {

constexpr int ticks_between_cuts = 20;
constexpr int ticks_of_an_ending = 10 * ticks_per_second;
constexpr int endings_tried = 4;
constexpr std::int64_t ticks_for_shortening = 200'000;
constexpr double share_for_shortening = 0.1;

// It goes along the run. Wherever the run later comes back to the same spot, it tries leaving out what lies between.
// Near the end it also lets the pilot look for a quicker finish.
class Shortener {
public:
    Shortener(Crew& crew, const Budget& budget, std::uint64_t seed) : crew_(crew), budget_(budget), dice_(seed) {}

    Trail run(const Trail& win) {
        const std::vector<PlayerInput> inputs = win.inputs();
        play_.go_back_to(from_);
        for (const PlayerInput& input : std::span(inputs).subspan(static_cast<std::size_t>(from_.trail.ticks())))
            step(input);
        if (!keep_if_it_wins()) return win;
        while (std::ssize(rest_) > ticks_between_cuts && can_go_on()) {
            for (const std::size_t tick : ticks_to_skip_to()) {
                if (try_skipping_to(tick)) break;
            }
            for (int i = 0; i < endings_tried && std::ssize(rest_) <= ticks_of_an_ending; ++i) try_another_ending();
            if (std::ssize(rest_) > ticks_between_cuts) advance();
        }
        std::vector<PlayerInput> last;
        for (const Tick& tick : rest_) last.push_back(tick.input);
        return from_.trail.with(last);
    }

private:
    // An input, and where it left the player.
    struct Tick {
        PlayerInput input;
        int level = 0;
        Vec2 at;
        std::uint64_t signature = 0;
    };

    bool can_go_on() const { return crew_.ticks < last_tick_ && budget_.used() < until_; }
    bool is_playing() const { return play_.outcome() == Playthrough::Outcome::playing; }

    void note_tick() {
        ++crew_.ticks;
        if (tried_.size() % 4 == 0 && is_playing()) signature_ = play_.look().signature;
        tried_.push_back({play_.last_input(), play_.grid.level, play_.last_position(), signature_});
    }

    void step(const PlayerInput& input) {
        if (!is_playing()) return;
        play_.step(input);
        note_tick();
    }

    bool keep_if_it_wins() {
        const bool is_better =
            play_.outcome() == Playthrough::Outcome::finished && (rest_.empty() || tried_.size() < rest_.size());
        if (is_better) rest_.swap(tried_);
        tried_.clear();
        return is_better;
    }

    // Returns the last time that the run is back at this spot, and the last and the first time that it is back with
    // nothing gained.
    std::vector<std::size_t> ticks_to_skip_to() const {
        constexpr std::size_t shortest_cut = 10, longest_gamble = 20 * ticks_per_second;
        const Fixed near = Fixed(play_.sim().game->tile_size) / 4;
        std::size_t last = 0, last_alike = 0, first_alike = 0;
        for (std::size_t tick = shortest_cut; tick < rest_.size(); ++tick) {
            const Tick& then = rest_[tick];
            if (then.level != rest_[0].level || chebyshev_length(then.at - rest_[0].at) > near) continue;
            // A cut that leaves out something needed may fail only at the very end, which is costly in a long run.
            if (rest_.size() - tick < longest_gamble) last = tick;
            if (then.signature != rest_[0].signature) continue;
            if (first_alike == 0 || first_alike + 1 == tick) first_alike = tick;
            last_alike = tick;
        }
        std::vector<std::size_t> ticks{last, last_alike, first_alike};
        ticks.erase(std::unique(ticks.begin(), ticks.end()), ticks.end());
        std::erase(ticks, 0);
        return ticks;
    }

    // It gives up once the player has strayed from where the run was.
    bool try_skipping_to(std::size_t first) {
        const Fixed astray = play_.sim().game->tile_size * 2;
        play_.go_back_to(from_);
        for (std::size_t tick = first; tick < rest_.size() && is_playing() && can_go_on(); ++tick) {
            step(rest_[tick].input);
            if (play_.grid.level == rest_[tick].level &&
                chebyshev_length(play_.last_position() - rest_[tick].at) > astray)
                break;
        }
        return keep_if_it_wins();
    }

    void try_another_ending() {
        play_.go_back_to(from_);
        const auto after_tick = [&] {
            note_tick();
            if (tried_.size() >= rest_.size() || !can_go_on()) play_.give_up();
        };
        pilot_.fly(
            {.seed = dice_.bits(), .ticks = ticks_of_an_ending, .known = &crew_.known, .after_tick = after_tick});
        keep_if_it_wins();
    }

    void advance() {
        play_.go_back_to(from_);
        for (const Tick& tick : std::span(rest_).first(ticks_between_cuts)) step(tick.input);
        tried_.clear();
        rest_.erase(rest_.begin(), rest_.begin() + ticks_between_cuts);
        from_ = play_.keep({});
        from_.trail = play_.trail();
    }

    Crew& crew_;
    const Budget& budget_;
    Dice dice_;
    const std::int64_t last_tick_ = crew_.ticks + ticks_for_shortening;
    const double until_ = std::min(budget_.used() + share_for_shortening, 1.0);
    Playthrough play_{crew_.mission(), &crew_.start};
    Pilot pilot_{play_};
    Moment from_ = crew_.start;  // All that comes before this moment is settled.
    std::vector<Tick> rest_;     // The best way so far from there to the win.
    std::vector<Tick> tried_;
    std::uint64_t signature_ = 0;
};

}  // namespace

Trail shorten(Crew& crew, const Trail& win, const Budget& budget, std::uint64_t seed) {
    return budget.used() < 1 ? Shortener(crew, budget, seed).run(win) : win;
}

}  // namespace bestiary::tools
