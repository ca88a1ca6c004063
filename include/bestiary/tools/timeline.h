/// Lets a tool rewind a world and fast-forward it again. A Timeline stores each tick's input and some snapshots, and
/// reaches any other tick by playing from the snapshot before it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>

#include <bestiary/world.h>

namespace bestiary {

struct TimelineDef {
    std::function<void(World&)> after_tick;  ///< What the program does after each step. `seek` calls it too.
    /// The memory limit, in bytes. To stay under it, snapshots are spread further apart. When inputs, changes and older
    /// versions of the content fill half of it, the oldest ticks are forgotten.
    std::size_t budget = std::size_t{192} << 20;
};

class Timeline {
public:
    /// The timeline begins at the world's present tick. The world must outlive the timeline.
    explicit Timeline(World& world, TimelineDef def = {});
    Timeline(Timeline&&) noexcept;
    Timeline& operator=(Timeline&&) noexcept;
    ~Timeline();

    /// Call this after each `world.step(input)` and `after_tick`. If the world was rewound and the input differs from
    /// the stored one, all later ticks are forgotten.
    void add(const Input& input);
    /// Adds the input of one more tick after `last()`, without playing it.
    void append(const Input& input);
    /// Forgets all ticks after the world's present one.
    void forget_future();
    /// Call this after changing the world between ticks. The stored inputs of later ticks then apply to the changed
    /// world.
    void note_change();

    /// Puts the world in its state after this tick, which is clamped between `first()` and `last()`.
    void seek(std::int64_t tick);

    std::int64_t first() const;  ///< The earliest tick that `seek` can reach.
    std::int64_t last() const;   ///< The latest tick whose input is stored.
    /// Returns the furthest tick that has a snapshot or is the present. A seek past it must play every tick from there.
    std::int64_t reached() const;
    /// Returns the latest tick, up to the present, at which `note_change` was called, or `first()` if there is none.
    std::int64_t last_change() const;
    Input input(std::int64_t tick) const;  ///< The input of a tick after `first()`, up to `last()`.
    std::size_t bytes() const;             ///< An estimate of the memory in use.

private:
    struct Impl;
    std::unique_ptr<Impl> impl_;
};

}  // namespace bestiary
