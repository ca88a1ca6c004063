// A walker's side of navigation: which way to go in this tick. It only reads the fields, and notes what it lacks for
// the planner; so any number may ask at once.
#pragma once

#include "sim/simulation.h"
#include "sim/terrain.h"

namespace bestiary {

struct Leg {
    enum class Kind : std::uint8_t {
        straight,  // To the goal.
        along,     // `heading`.
        through,   // `point`, and on from there.
        up_to,     // `point`, which is as near as it can get.
        unknown,   // The way is being searched for.
    };

    Kind kind = Kind::straight;
    std::uint8_t heading = 0;  // In 1/256 of a turn.
    Vec2 point;
};

// `goal` is a position. `target` is whoever stands there, if it is a creature that is sought.
Leg find_way(Simulation& sim, Slot slot, Vec2 goal, CreatureId target);

// What `find_way` gives most of a crowd, with all that they share worked out once.
class Stream {
public:
    Stream(const Simulation& sim, const Kind& kind, CreatureId target);

    struct Sign {
        std::int16_t heading;  // Of a leg `along`; or -1, which leaves it to `find_way`.
        Need::Of need;
    };

    // With no branch on what it finds, so that the waits for many creatures' places overlap.
    BESTIARY_HOT Sign sign_at(Vec2 position) const {
        const auto line_at = [&](std::int64_t raw) {
            return per_tile_(static_cast<int>(std::max<std::int64_t>(raw, 0) >> Fixed::fraction_bits));
        };
        const Point place{line_at(std::int64_t{position.x.raw} + offset_.x.raw),
                          line_at(std::int64_t{position.y.raw} + offset_.y.raw)};
        if (!field_->near.holds(place)) return {-1};
        const std::uint32_t block = field_->near.block_of(place);
        const std::size_t index = Page::index_of(place);
        const Page &near_page = page_or_blank(field_->near, block), &far_page = page_or_blank(field_->far, block);
        const Spot *near = &near_page.spots[index], *far = &far_page.spots[index];
        const bool is_near = near->has(Spot::settled);
        const Spot& spot = *std::array{far, near}[is_near];
        const bool is_current = (far_page.round == field_->far.progress.round) & far->has(Spot::settled);
        const bool leads = spot.has(Spot::leads) & ((spot.via_x | spot.via_y) != 0) &
                           !(is_near & near->has(Spot::direct)) & (gap_between(position, goal_) > close_.raw);
        constexpr std::array needs{Need::Of::further, Need::Of::far, Need::Of::near, Need::Of::near};
        return {static_cast<std::int16_t>(spot.heading | (leads - 1)), needs[2 * is_near + is_current]};
    }

    // Without a field there are no signs.
    explicit operator bool() const { return field_ != nullptr; }
    FieldId field() const { return id_; }

private:
    static inline const Page blank{.spots = std::vector<Spot>(std::size_t{Page::side} * Page::side)};

    static const Page& page_or_blank(const Chart& chart, std::uint32_t block) {
        const std::uint32_t number = block < chart.page_of.size() ? chart.page_of[block] : 0;
        return *std::array{chart.pages.data() + (number - static_cast<std::uint32_t>(number != 0)),
                           &blank}[number == 0];
    }

    const Field* field_ = nullptr;
    FieldId id_{};
    Divider per_tile_;
    Vec2 offset_;
    Vec2 goal_;
    Fixed close_;
};

// The place that a body at this position stands on, and the position in the middle of a place.
Point place_at(const Simulation& sim, const Kind& kind, Vec2 position);
Vec2 position_on(const Simulation& sim, const Kind& kind, Point place);
// The tile that the middle of a body at this position would be on.
Point goal_tile(const Simulation& sim, const Kind& kind, Vec2 position);

// A creature's field goes wherever that does.
inline bool serves(const Field& field, const Quest& quest) {
    const Quest& own = field.use.quest;
    return own.target == quest.target && own.span == quest.span && (quest.target || own.goal == quest.goal) &&
           field.use.last_tick >= 0;
}

}  // namespace bestiary
