// Implements Timeline: the input of each tick that has been played, and a set of snapshots that is thinned to stay
// within a memory budget.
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

constexpr std::size_t max_recent_keyframes = 24;

// A snapshot of the world after one tick.
struct Keyframe {
    enum class Reason : std::uint8_t {
        recent,   // Taken shortly before the target of a backward seek, so that stepping further back is quick.
        regular,  // Taken at a tick that is a multiple of the interval.
        pinned,   // Taken at the start or after a change between ticks, so replaying inputs cannot recreate it.
    };

    Snapshot snapshot;
    const Game* game = nullptr;  // The version of the content, which the snapshot keeps alive.
    std::size_t bytes = 0;
    Reason reason = Reason::regular;
};

// The input from one tick on, until the next InputChange.
struct InputChange {
    std::int64_t tick = 0;
    Input input;
};

// Estimates a snapshot's memory. `bytes_of` counts only what the world's hash covers, so this adds the rest: the
// vectors' overhead, and the distance fields' page indices and spare pages.
std::size_t snapshot_bytes(const WorldState& state) {
    constexpr std::size_t overhead = 2048;
    const auto unhashed = [](const DistanceField& field) {
        const std::size_t spare = field.pages.size() - field.progress.pages_used;
        const std::size_t cell = sizeof(FieldCell) + (field.progress.query.is_fine() ? sizeof(Clearance) : 0);
        return sizeof(FlowField) + field.page_of.size() * sizeof(std::uint32_t) +
               field.pages.size() * 2 * sizeof(Page) + spare * cell * Page::side * Page::side;
    };
    std::size_t bytes = sizeof(WorldState) + overhead + bytes_of(state) + unhashed(state.navigation.path_search);
    for (const FlowField& field : state.navigation.fields) bytes += unhashed(field.near) + unhashed(field.far);
    return bytes;
}

// Estimates the memory of one version of the content, without its atlas, which versions may share.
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
    using Reason = Keyframe::Reason;

    World& world;
    TimelineDef def;
    std::map<std::int64_t, Keyframe> keyframes;  // By tick. The first is always pinned.
    std::deque<InputChange> inputs;              // Each uses the action numbering of the content at its tick.
    std::int64_t last = world.tick();            // The last tick whose input is known.
    std::int64_t interval = 32;               // The ticks between regular keyframes. It doubles when memory runs short.
    std::map<const Game*, std::size_t> uses;  // How many keyframes keep each version of the content alive.
    std::array<std::size_t, 3> bytes_by_reason{};
    std::vector<std::int64_t> recent;  // The ticks of the `recent` keyframes.

    // Returns the last keyframe at or before the tick.
    auto keyframe_at(std::int64_t tick) const { return std::prev(keyframes.upper_bound(tick)); }

    auto change_after(std::int64_t tick) {
        return std::partition_point(inputs.begin(), inputs.end(),
                                    [&](const InputChange& change) { return change.tick <= tick; });
    }

    Input input(std::int64_t tick) {
        const auto after = change_after(tick);
        return after == inputs.begin() ? Input() : std::prev(after)->input;
    }

    std::size_t& bytes_for(Reason reason) { return bytes_by_reason[static_cast<std::size_t>(reason)]; }

    std::size_t bytes() const {
        std::size_t total =
            bytes_by_reason[0] + bytes_by_reason[1] + bytes_by_reason[2] + inputs.size() * sizeof(InputChange);
        if (uses.size() < 2) return total;
        // The versions of a game share the pages of their atlases that an edit left alone.
        const Game* latest = keyframes.rbegin()->second.game;
        std::set<const Image*> counted;
        for (const Image& page : latest->package.atlas->pages) counted.insert(&page);
        for (const auto& [game, count] : uses) {
            if (game == latest) continue;
            total += bytes_besides_atlas(*game);
            for (const Image& page : game->package.atlas->pages)
                total += counted.insert(&page).second ? page.pixels.size() * sizeof(Color) : 0;
        }
        return total;
    }

    // Removes the keyframes from tick `from` to tick `to`, inclusive, for which `test(tick, reason)` is true.
    template <typename Test>
    void forget_if(std::int64_t from, std::int64_t to, Test test) {
        for (auto at = keyframes.lower_bound(from); at != keyframes.end() && at->first <= to;) {
            const Keyframe& keyframe = at->second;
            if (!test(at->first, keyframe.reason)) {
                ++at;
                continue;
            }
            bytes_for(keyframe.reason) -= keyframe.bytes;
            if (--uses[keyframe.game] == 0) uses.erase(keyframe.game);
            if (keyframe.reason == Reason::recent) std::erase(recent, at->first);
            at = keyframes.erase(at);
        }
    }

    // Removes every keyframe from tick `from` to tick `to`, inclusive.
    void clear_field(std::int64_t from, std::int64_t to) {
        forget_if(from, to, [](std::int64_t, Reason) { return true; });
    }

    // Removes the recent keyframe furthest from the present. Those in the future go first, as they do not help to go
    // back.
    void forget_furthest_recent() {
        const auto rank = [&](std::int64_t at) { return std::pair(at > world.tick(), std::abs(at - world.tick())); };
        const std::int64_t tick =
            *std::max_element(recent.begin(), recent.end(), [&](auto a, auto b) { return rank(a) < rank(b); });
        clear_field(tick, tick);
    }

    // Drops everything before the second keyframe. Returns false if that would lose the present.
    bool forget_beginning() {
        const auto second = std::next(keyframes.begin());
        if (second == keyframes.end() || second->first > world.tick()) return false;
        Keyframe& next = second->second;
        bytes_for(next.reason) -= next.bytes;
        bytes_for(next.reason = Reason::pinned) += next.bytes;
        std::erase(recent, second->first);
        clear_field(INT64_MIN, second->first - 1);
        if (const auto after = change_after(second->first); after != inputs.begin())
            inputs.erase(inputs.begin(), std::prev(after));
        return true;
    }

    void keep_to_budget() {
        while (recent.size() > max_recent_keyframes || bytes_for(Reason::recent) > def.budget / 4)
            forget_furthest_recent();
        while (bytes() > def.budget) {
            const bool can_thin = bytes_for(Reason::regular) > 0 && interval <= last;
            const std::size_t spare = bytes_for(Reason::regular) + bytes_for(Reason::recent);
            // Give up the oldest history if thinning is impossible, or if what it cannot free takes over half the
            // budget.
            if ((!can_thin || bytes() - spare > def.budget / 2) && forget_beginning()) continue;
            if (!can_thin) return;
            interval *= 2;
            forget_if(INT64_MIN, INT64_MAX, [&](std::int64_t tick, Reason reason) {
                return reason == Reason::regular && tick % interval != 0;
            });
        }
    }

    void take_keyframe(Reason reason) {
        const Simulation& sim = simulation_of(world);
        std::size_t size = snapshot_bytes(sim);
        // Keyframes share a save, so it is counted for the one that follows it.
        for (const std::shared_ptr<const WorldState>& saved : sim.saves.states) {
            if (saved && saved->globals.tick <= world.tick() && saved->globals.tick + interval > world.tick())
                size += snapshot_bytes(*saved);
        }
        const Keyframe& keyframe = keyframes[world.tick()] = {world.snapshot(), sim.game, size, reason};
        bytes_for(reason) += keyframe.bytes;
        ++uses[sim.game];
        if (reason == Reason::recent) recent.push_back(world.tick());
        keep_to_budget();
    }

    // Call this after the world has played a tick. It applies a change that was pinned there, or takes a regular
    // keyframe if one is due. If the tick has no keyframe after that, `is_worth_keeping` asks for a recent one.
    void after_step(bool is_worth_keeping) {
        const auto known = keyframes.find(world.tick());
        if (known != keyframes.end()) {
            if (known->second.reason == Reason::pinned) world.restore(known->second.snapshot);
        } else if (world.tick() % interval == 0) {
            take_keyframe(Reason::regular);
        } else if (is_worth_keeping) {
            take_keyframe(Reason::recent);
        }
    }

    void append(const Input& next) {
        ++last;
        if (next == (inputs.empty() ? Input() : inputs.back().input)) return;
        inputs.push_back({last, next});
        keep_to_budget();
    }

    void end_at(std::int64_t tick) {
        clear_field(tick + 1, INT64_MAX);
        inputs.erase(change_after(tick), inputs.end());
        last = tick;
    }

    // Converts all future input to the present content's action numbering, before later changes of content are
    // forgotten.
    void renumber_future() {
        const Controls& now = game_of(world.content()).controls;
        const std::int64_t present = world.tick();
        if (present == last) return;
        std::set<std::int64_t> starts{present + 1};
        for (auto at = keyframes.upper_bound(present); at != keyframes.end() && at->first < last; ++at) {
            if (at->second.reason == Reason::pinned) starts.insert(at->first + 1);
        }
        for (auto at = change_after(present); at != inputs.end(); ++at) starts.insert(at->tick);
        std::vector<InputChange> future;
        for (const std::int64_t tick : starts) {
            const Controls& old = keyframe_at(tick - 1)->second.game->controls;
            Input held = input(tick);
            if (old.actions != now.actions || old.axes != now.axes)
                held = recording::Renumbering(old.actions, old.axes, now.actions, now.axes).input(held);
            future.push_back({tick, held});
        }
        inputs.erase(change_after(present), inputs.end());
        inputs.insert(inputs.end(), future.begin(), future.end());
    }
};

Timeline::Timeline(World& world, TimelineDef def) : impl_(new Impl{world, std::move(def)}) {
    impl_->take_keyframe(Keyframe::Reason::pinned);
}

Timeline::Timeline(Timeline&&) noexcept = default;
Timeline& Timeline::operator=(Timeline&&) noexcept = default;
Timeline::~Timeline() = default;

void Timeline::add(const Input& input) {
    const std::int64_t tick = impl_->world.tick();
    require(tick > first() && tick <= last() + 1, "a timeline must be told of every tick");
    if (tick <= last() && input != impl_->input(tick)) impl_->end_at(tick - 1);
    if (tick > last()) append(input);
    impl_->after_step(false);
}

void Timeline::append(const Input& input) { impl_->append(input); }

void Timeline::forget_future() { impl_->end_at(impl_->world.tick()); }

void Timeline::note_change() {
    const std::int64_t tick = impl_->world.tick();
    require(tick >= first() && tick <= last(), "this world is at a tick that its timeline does not have");
    impl_->renumber_future();
    impl_->clear_field(tick, INT64_MAX);
    impl_->take_keyframe(Keyframe::Reason::pinned);
}

void Timeline::seek(std::int64_t tick) {
    World& world = impl_->world;
    tick = std::clamp(tick, first(), last());
    const bool goes_back = tick < world.tick();
    // A step of one tick forward is always played and never restored, so that the tick's events happen.
    if (const auto before = impl_->keyframe_at(tick);
        goes_back || (before->first > world.tick() && tick > world.tick() + 1))
        world.restore(before->second.snapshot);
    while (world.tick() < tick) {
        world.step(impl_->input(world.tick() + 1));
        if (impl_->def.after_tick) impl_->def.after_tick(world);
        // After going back, keep the ticks 1, 2, 4 and so on before the target, so that going further back is quick.
        impl_->after_step(goes_back && std::has_single_bit(static_cast<std::uint64_t>(tick - world.tick())));
    }
}

std::int64_t Timeline::first() const { return impl_->keyframes.begin()->first; }
std::int64_t Timeline::last() const { return impl_->last; }
std::int64_t Timeline::reached() const { return std::max(impl_->keyframes.rbegin()->first, impl_->world.tick()); }

std::int64_t Timeline::last_change() const {
    auto at = impl_->keyframe_at(impl_->world.tick());
    while (at->second.reason != Keyframe::Reason::pinned) --at;
    return at->first;
}

Input Timeline::input(std::int64_t tick) const { return impl_->input(tick); }
std::size_t Timeline::bytes() const { return impl_->bytes(); }

}  // namespace bestiary
