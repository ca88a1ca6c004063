#include "tools/explorer/difficulty.h"

#include <algorithm>

namespace bestiary::tools {
namespace {

constexpr std::int64_t ticks_in_a_stretch = 2 * ticks_per_second;
constexpr int longest_reaction = ticks_per_second / 4;
constexpr int percent_of_slips = 10;
constexpr int ticks_in_a_slip = 20;

// Reads the winning run's inputs for one stretch, as a human's hands would give them. Each button is late by its own
// reaction time, and now and then they slip.
class HumanHands {
public:
    HumanHands(std::span<const PlayerInput> inputs, std::int64_t first, Dice& dice) : inputs_(inputs), first_(first) {
        for (int& lag : lags_) lag = dice.between(0, longest_reaction);
        if (!dice.percent(percent_of_slips)) return;
        slip_ = first + dice.between(0, static_cast<int>(ticks_in_a_stretch));
    }

    PlayerInput at(std::int64_t tick) const {
        PlayerInput input = late_by(lags_.back(), tick);
        input.held = input.pressed = 0;
        for (std::size_t action = 0; action < max_actions; ++action) {
            const PlayerInput late = late_by(lags_[action], tick);
            input.held |= late.held & 1U << action;
            input.pressed |= late.pressed & 1U << action;
        }
        if (tick >= slip_ && tick < slip_ + ticks_in_a_slip)
            input = {.pointer = input.pointer, .aiming = input.aiming, .aim = input.aim};
        return input;
    }

private:
    // Until its first input arrives, a hand only goes on holding what it held.
    PlayerInput late_by(int lag, std::int64_t tick) const {
        if (tick - lag >= first_) return inputs_[static_cast<std::size_t>(tick - lag)];
        return {.held = first_ > 0 ? inputs_[static_cast<std::size_t>(first_ - 1)].held : 0};
    }

    std::span<const PlayerInput> inputs_;
    std::int64_t first_;
    std::array<int, max_actions + 1> lags_{};  // The last is for the axes, the pointer and the aim.
    std::int64_t slip_ = -ticks_in_a_slip;     // The tick from which the hands let go of everything for a moment.
};

double total_of(const std::map<std::string, double>& damage) {
    double total = 0;
    for (const auto& [kind, amount] : damage) total += amount;
    return total;
}

double health_of(const Playthrough& play) {
    const std::optional<Slot> avatar = play.avatar();
    return avatar ? play.sim().number(*avatar, VariableId::health).to_double() : 0;
}

}  // namespace

std::map<int, Difficulty> measure_difficulty(Crew& crew, const Trail& win, const Budget& budget, std::uint64_t seed) {
    const std::vector<PlayerInput> inputs = win.inputs();
    std::map<int, Difficulty> sums;
    std::array<double, Crew::size> debts{};  // How much less health each run has than the winning one.
    Playthrough guide(crew.first().mission);
    Moment moment = crew.start;
    for (std::int64_t first = 0; first < win.ticks(); first += ticks_in_a_stretch) {
        if (budget.used() >= 1) return {};
        const std::int64_t end = std::min(first + ticks_in_a_stretch, win.ticks());
        guide.go_back_to(moment);
        Difficulty& sum = sums.try_emplace(guide.grid.level, Difficulty{.runs = Crew::size}).first->second;
        sum.seconds += static_cast<double>(end - first) / ticks_per_second;
        const double health = health_of(guide);
        for (std::int64_t tick = first; tick < end; ++tick) guide.step(inputs[static_cast<std::size_t>(tick)]);
        const double own_damage = total_of(guide.damage),
                     healed = std::max(health_of(guide) - health + own_damage, 0.0);

        std::array<std::map<std::string, double>, Crew::size> damage;
        std::array<bool, Crew::size> has_died{};
        crew.each([&](int index, Crew::Member& member) {
            Dice dice(random_bits(seed, static_cast<std::uint32_t>(index), static_cast<std::uint32_t>(first)));
            const HumanHands hands(inputs, first, dice);
            member.play.go_back_to(moment);
            for (std::int64_t tick = first; tick < end && member.play.outcome() == Playthrough::Outcome::playing;
                 ++tick)
                member.play.step(hands.at(tick));
            damage[index] = member.play.damage;
            has_died[index] = member.play.outcome() == Playthrough::Outcome::died;
        });
        crew.gather();
        for (std::size_t run = 0; run < debts.size(); ++run) {
            for (const auto& [kind, amount] : damage[run]) sum.damage[kind] += amount / Crew::size;
            const double lost = debts[run] + total_of(damage[run]);
            const bool dies = has_died[run] || (health > 0 && lost >= health + healed);
            debts[run] = dies ? 0 : std::max(lost - own_damage, 0.0);
            sum.deaths += dies ? 1.0 / Crew::size : 0;
        }
        moment = guide.keep({});
        moment.trail = guide.trail();
    }
    return sums;
}

}  // namespace bestiary::tools
