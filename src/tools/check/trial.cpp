#include "tools/check/trial.h"

#include "core/random.h"

namespace bestiary::tools {
namespace {

// A trial may use only this much of a budget between rewinds, so that an attempt that never ends leaves some for the
// next.
constexpr std::int64_t max_work_per_trial = 16'000'000;

std::optional<ScreenId> find_screen(const Game& game, std::string_view name) {
    const std::vector<Screen>& screens = game.interface.screens;
    const auto found = std::ranges::find(screens, name, &Screen::name);
    if (found == screens.end() || !found->exists) return std::nullopt;
    return static_cast<ScreenId>(found - screens.begin());
}

}  // namespace

bool has_button_for(const Game& game, Action action) {
    return std::ranges::count(game.controls.buttons, action, &ButtonBinding::action) > 0;
}

std::optional<ScreenId> game_over_screen(const Game& game) { return find_screen(game, "game_over"); }

ButtonMasher::ButtonMasher(const Game& game, bool presses_pause) : game_(game) {
    for (std::size_t i = 0; i < game.controls.actions.size(); ++i) {
        const auto action = static_cast<Action>(i);
        if (has_button_for(game, action) && (presses_pause || action != Action::pause)) actions_.push_back(action);
    }
}

Input ButtonMasher::next() {
    const auto pick = [&](std::uint32_t stream, std::size_t count) {
        return static_cast<std::size_t>(random_bits(0, stream, ticks_) % count);
    };
    input_.next_tick();
    PlayerInput& player = input_.players[0];
    if (++ticks_ % 2 == 0) {
        for (const Action action : actions_) player.release(action);
    } else if (actions_.empty() || pick(0, 4) == 0) {
        player.tap({static_cast<int>(pick(1, static_cast<std::size_t>(game_.size.width))),
                    static_cast<int>(pick(2, static_cast<std::size_t>(game_.size.height)))});
    } else {
        player.press(actions_[pick(3, actions_.size())]);
    }
    return input_;
}

Trial::Trial(const Content& content, const RuleIndex& rules, const PlayableDef& def, int level, std::uint64_t seed)
    : rules_(rules), world_(content, {.level = level, .seed = seed}) {
    if (def.start) def.start(world_);
    sim().observer = this;
    set_checkpoint();
}

World Trial::copy_world() const {
    World copy(world_.content());
    copy.restore(world_.snapshot());
    return copy;
}

std::vector<Slot> Trial::players() const {
    std::vector<Slot> slots;
    for (const KindId kind : rules_.players()) std::ranges::copy(sim().all(kind), std::back_inserter(slots));
    return slots;
}

KindSet Trial::player_kinds() const {
    KindSet kinds;
    for (const Slot slot : players()) kinds.insert(sim().creatures.kind[slot]);
    return kinds;
}

std::vector<Slot> Trial::first_players() const {
    std::vector<Slot> slots = players();
    std::set<int> seen;
    std::erase_if(slots, [&](Slot slot) { return !seen.insert(sim().creatures.player[slot]).second; });
    return slots;
}

bool Trial::is_dead(Slot slot) const {
    const bool has_no_health = sim().number(slot, VariableId::health) <= 0;
    return sim().state_of(slot).name == "die" || (has_no_health && rules_.needs_health(sim().creatures.kind[slot]));
}

void Trial::set_checkpoint() {
    world_.snapshot(checkpoint_);
    log_ = {};
}

void Trial::rewind() {
    world_.restore(checkpoint_);
    log_ = {};
}

// A tick visits every kind, even one that has no creatures. The rules of each level count as a kind too.
std::int64_t Trial::cost_of_step() const {
    constexpr std::int64_t overhead = 20;
    return overhead + sim().creatures.slots() + std::ssize(sim().game->kinds);
}

bool Trial::can_afford_step(const WorkBudget& budget) const {
    return budget.left > 0 && log_.spent < max_work_per_trial;
}

void Trial::dismiss_screen() {
    if (!sim().screens.empty() && sim().screen_orders.empty()) sim().screen_orders.push_back(close_screen);
}

void Trial::step(WorkBudget& budget, const Input& input) {
    const int level_before = world_.level();
    world_.step(input);
    ++log_.ticks;
    log_.spent += cost_of_step();
    budget.left -= cost_of_step();
    log_.opened.clear();
    for (const Event& event : world_.events()) note(event, level_before);
}

void Trial::system_ends(const char*) {
    if (sim().globals.level_change != LevelChange::none) level_change_ = sim().globals.level_change;
}

// Adds an event to the log.
void Trial::note(const Event& event, int level_before) {
    const Game& game = *sim().game;
    if (event.type == Event::Type::quit) {
        log_.has_left = true;
    } else if (event.type == Event::Type::load) {
        log_.has_retried = true;
    } else if (event.type == Event::Type::level) {
        (level_change_ == LevelChange::restart ? log_.has_restarted
         : world_.level() == level_before      ? log_.has_retried
                                               : log_.has_left) = true;
    } else if (event.type == Event::Type::open) {
        const std::optional<ScreenId> screen = find_screen(game, event.name);
        if (screen) log_.opened.push_back(*screen);
        if (screen && screen == game.interface.win) log_.has_won = true;
    } else if (event.type == Event::Type::hit && sim().creatures.alive(event.creature)) {
        if (rules_.is_player(sim().creatures.kind[event.creature.slot])) log_.was_player_hit = true;
    }
}

}  // namespace bestiary::tools
