#include <algorithm>
#include <bit>
#include <deque>
#include <map>
#include <set>

#include <bestiary/tools/timeline.h>

#include "core/require.h"
#include "history/recording/renumbering.h"
#include "sim/state/simulation.h"

namespace bestiary {

using namespace history;

namespace {

constexpr std::size_t most_recent_moments = 24;

struct Moment {
    enum class Why : std::uint8_t {
        recent,   // Just before where a seek went, so that going on backward is quick.
        regular,  // At a multiple of the interval.
        pinned,   // Playing cannot make it again.
    };

    Snapshot snapshot;
    const Game* game = nullptr;
    std::size_t bytes = 0;
    Why why = Why::regular;
};

struct InputChange {
    std::int64_t tick = 0;
    Input input;
};

// With what the hash leaves out: the lists' own cost, and the charts' indices and spare pages.
std::size_t snapshot_bytes(const WorldState& state) {
    constexpr std::size_t overhead = 2048;
    const auto unhashed = [](const DistanceField& chart) {
        const std::size_t spare = chart.pages.size() - chart.progress.pages_used;
        return sizeof(FlowField) + chart.page_of.size() * sizeof(std::uint32_t) +
               chart.pages.size() * 2 * sizeof(Page) + spare * sizeof(FieldCell) * Page::side * Page::side;
    };
    std::size_t bytes = sizeof(WorldState) + overhead + bytes_of(state) + unhashed(state.navigation.path_search);
    for (const FlowField& field : state.navigation.fields) bytes += unhashed(field.near) + unhashed(field.far);
    return bytes;
}

std::size_t bytes_besides_atlas(const Game& game) {
    constexpr std::size_t for_rules = 1 << 20;
    std::size_t bytes = for_rules;
    for (const Sound& sound : game.package.sounds) bytes += sound.file.size();
    for (const Level& level : game.package.levels)
        bytes += level.cells.size() * sizeof(level.cells[0]) * (1 + 2 * level.scenery.layers.size());
    return bytes;
}

}  // namespace

struct Timeline::Impl {
    using Why = Moment::Why;

    World& world;
    TimelineDef def;
    std::map<std::int64_t, Moment> moments;  // The first is pinned.
    std::deque<InputChange> inputs;          // Each is numbered for the content that plays it.
    std::int64_t last = world.tick();
    std::int64_t interval = 32;
    std::map<const Game*, std::size_t> uses;  // How many moments keep each version alive.
    std::array<std::size_t, 3> bytes_by_why{};
    std::vector<std::int64_t> recent;

    auto moment_at(std::int64_t tick) const { return std::prev(moments.upper_bound(tick)); }

    auto change_after(std::int64_t tick) { return std::ranges::upper_bound(inputs, tick, {}, &InputChange::tick); }

    Input input(std::int64_t tick) {
        const auto after = change_after(tick);
        return after == inputs.begin() ? Input() : std::prev(after)->input;
    }

    std::size_t& bytes_of_those(Why why) { return bytes_by_why[static_cast<std::size_t>(why)]; }

    std::size_t bytes() const {
        std::size_t total = bytes_by_why[0] + bytes_by_why[1] + bytes_by_why[2] + inputs.size() * sizeof(InputChange);
        std::set<const Atlas*> older_atlases;
        for (const auto& [game, count] : uses) {
            const Game* latest = moments.rbegin()->second.game;
            if (game == latest) continue;
            total += bytes_besides_atlas(*game);
            const Atlas* atlas = game->package.atlas.get();
            if (atlas != latest->package.atlas.get() && older_atlases.insert(atlas).second)
                total += atlas_bytes(*atlas);
        }
        return total;
    }

    template <typename Test>
    void forget_if(std::int64_t from, std::int64_t to, Test test) {
        for (auto at = moments.lower_bound(from); at != moments.end() && at->first <= to;) {
            const Moment& moment = at->second;
            if (!test(at->first, moment.why)) {
                ++at;
                continue;
            }
            bytes_of_those(moment.why) -= moment.bytes;
            if (--uses[moment.game] == 0) uses.erase(moment.game);
            if (moment.why == Why::recent) std::erase(recent, at->first);
            at = moments.erase(at);
        }
    }

    void forget(std::int64_t from, std::int64_t to) {
        forget_if(from, to, [](std::int64_t, Why) { return true; });
    }

    // Those after the present go first, since they are of no use for going back.
    void forget_a_recent_one() {
        const std::int64_t tick = std::ranges::max(
            recent, {}, [&](std::int64_t at) { return std::pair(at > world.tick(), std::abs(at - world.tick())); });
        forget(tick, tick);
    }

    bool forget_beginning() {
        const auto second = std::next(moments.begin());
        if (second == moments.end() || second->first > world.tick()) return false;
        Moment& next = second->second;
        bytes_of_those(next.why) -= next.bytes;
        bytes_of_those(next.why = Why::pinned) += next.bytes;
        std::erase(recent, second->first);
        forget(INT64_MIN, second->first - 1);
        if (const auto after = change_after(second->first); after != inputs.begin())
            inputs.erase(inputs.begin(), std::prev(after));
        return true;
    }

    void keep_to_budget() {
        while (recent.size() > most_recent_moments || bytes_of_those(Why::recent) > def.budget / 4)
            forget_a_recent_one();
        while (bytes() > def.budget) {
            const bool can_thin = bytes_of_those(Why::regular) > 0 && interval <= last;
            const std::size_t spare = bytes_of_those(Why::regular) + bytes_of_those(Why::recent);
            if ((!can_thin || bytes() - spare > def.budget / 2) && forget_beginning()) continue;
            if (!can_thin) return;
            interval *= 2;
            forget_if(INT64_MIN, INT64_MAX,
                      [&](std::int64_t tick, Why why) { return why == Why::regular && tick % interval != 0; });
        }
    }

    void keep(Why why) {
        const Simulation& sim = simulation_of(world);
        const Moment& moment = moments[world.tick()] = {world.snapshot(), sim.game, snapshot_bytes(sim), why};
        bytes_of_those(why) += moment.bytes;
        ++uses[sim.game];
        if (why == Why::recent) recent.push_back(world.tick());
        keep_to_budget();
    }

    // The world has just played a tick whose input is known.
    void arrive(bool is_worth_keeping) {
        const auto known = moments.find(world.tick());
        if (known != moments.end()) {
            if (known->second.why == Why::pinned) world.restore(known->second.snapshot);
        } else if (world.tick() % interval == 0) {
            keep(Why::regular);
        } else if (is_worth_keeping) {
            keep(Why::recent);
        }
    }

    void append(const Input& next) {
        ++last;
        if (next == (inputs.empty() ? Input() : inputs.back().input)) return;
        inputs.push_back({last, next});
        keep_to_budget();
    }

    void end_at(std::int64_t tick) {
        forget(tick + 1, INT64_MAX);
        inputs.erase(change_after(tick), inputs.end());
        last = tick;
    }

    // Later changes of content are about to be forgotten, so the inputs that were numbered for them are numbered anew.
    void renumber_future() {
        const Controls& now = game_of(world.content()).controls;
        const std::int64_t present = world.tick();
        if (present == last) return;
        std::vector<std::int64_t> starts{present + 1};
        for (auto at = moments.upper_bound(present); at != moments.end() && at->first < last; ++at) {
            if (at->second.why == Why::pinned) starts.push_back(at->first + 1);
        }
        for (auto at = change_after(present); at != inputs.end(); ++at) starts.push_back(at->tick);
        std::ranges::sort(starts);
        starts.erase(std::unique(starts.begin(), starts.end()), starts.end());
        std::vector<InputChange> future;
        for (const std::int64_t tick : starts) {
            const Controls& old = moment_at(tick - 1)->second.game->controls;
            const bool is_same = old.actions == now.actions && old.axes == now.axes;
            future.push_back(
                {tick, is_same
                           ? input(tick)
                           : recording::Renumbering(old.actions, old.axes, now.actions, now.axes).input(input(tick))});
        }
        inputs.erase(change_after(present), inputs.end());
        inputs.insert(inputs.end(), future.begin(), future.end());
    }
};

Timeline::Timeline(World& world, TimelineDef def) : impl_(new Impl{world, std::move(def)}) {
    impl_->keep(Moment::Why::pinned);
}

Timeline::Timeline(Timeline&&) noexcept = default;
Timeline& Timeline::operator=(Timeline&&) noexcept = default;
Timeline::~Timeline() = default;

void Timeline::add(const Input& input) {
    const std::int64_t tick = impl_->world.tick();
    require(tick > first() && tick <= last() + 1, "a timeline must be told of every tick");
    if (tick <= last() && input != impl_->input(tick)) impl_->end_at(tick - 1);
    if (tick > last()) append(input);
    impl_->arrive(false);
}

void Timeline::append(const Input& input) { impl_->append(input); }

void Timeline::forget_future() { impl_->end_at(impl_->world.tick()); }

void Timeline::note_change() {
    const std::int64_t tick = impl_->world.tick();
    require(tick >= first() && tick <= last(), "this world is at a tick that its timeline does not have");
    impl_->renumber_future();
    impl_->forget(tick, INT64_MAX);
    impl_->keep(Moment::Why::pinned);
}

void Timeline::seek(std::int64_t tick) {
    World& world = impl_->world;
    tick = std::clamp(tick, first(), last());
    const bool goes_back = tick < world.tick();
    // A single tick is played, so that it has its events.
    if (const auto before = impl_->moment_at(tick);
        goes_back || (before->first > world.tick() && tick > world.tick() + 1))
        world.restore(before->second.snapshot);
    while (world.tick() < tick) {
        world.step(impl_->input(world.tick() + 1));
        if (impl_->def.after_tick) impl_->def.after_tick(world);
        impl_->arrive(goes_back && std::has_single_bit(static_cast<std::uint64_t>(tick - world.tick())));
    }
}

std::int64_t Timeline::first() const { return impl_->moments.begin()->first; }
std::int64_t Timeline::last() const { return impl_->last; }
std::int64_t Timeline::reached() const { return std::max(impl_->moments.rbegin()->first, impl_->world.tick()); }

std::int64_t Timeline::last_change() const {
    auto at = impl_->moment_at(impl_->world.tick());
    while (at->second.why != Moment::Why::pinned) --at;
    return at->first;
}

Input Timeline::input(std::int64_t tick) const { return impl_->input(tick); }
std::size_t Timeline::bytes() const { return impl_->bytes(); }

}  // namespace bestiary
