/// The whole of a play so far, to go back and forth in. It keeps each tick's input and some snapshots, and reaches any
/// other tick by playing from the snapshot before it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>

#include <bestiary/world.h>

namespace bestiary {

struct TimelineDef {
    std::function<void(World&)> after_tick;  ///< What the program does after each step. Seeking calls it again.
    /// In bytes. To stay under it, snapshots are spread further apart; when inputs, changes and older versions of the
    /// content fill half of it, the beginning is forgotten.
    std::size_t budget = std::size_t{192} << 20;
};

class Timeline {
public:
    /// It begins at the world's present tick. The world must outlive it.
    explicit Timeline(World& world, TimelineDef def = {});
    Timeline(Timeline&&) noexcept;
    Timeline& operator=(Timeline&&) noexcept;
    ~Timeline();

    /// Call after each `world.step(input)` and what follows it. Input that differs from the known forgets the future.
    void add(const Input& input);
    /// Puts a tick that is yet to be played after the last.
    void append(const Input& input);
    void forget_future();
    /// Call after changing the world between ticks. From here on it is the changed world that plays the known inputs.
    void note_change();

    /// Puts the world as it was, or will be, after this tick: the nearest from `first` to `last`.
    void seek(std::int64_t tick);

    std::int64_t first() const;
    std::int64_t last() const;
    /// Seeking past this tick must play all the way.
    std::int64_t reached() const;
    /// The latest tick, up to the present, at which `note_change` was called; or else the first.
    std::int64_t last_change() const;
    Input input(std::int64_t tick) const;  ///< Of a tick after `first`, up to `last`.
    std::size_t bytes() const;

private:
    struct Impl;
    std::unique_ptr<Impl> impl_;
};

}  // namespace bestiary
