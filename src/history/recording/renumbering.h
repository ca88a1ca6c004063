// A later version of a game may number its actions and axes otherwise. Their names say which is which.
#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include <bestiary/input.h>

#include "history/layer.h"

namespace bestiary::history::recording {

// For each old name, its place among the present ones, if it still has one.
using Places = std::vector<std::optional<std::size_t>>;

inline Places places_of(const std::vector<std::string>& old, const std::vector<std::string>& present) {
    Places places;
    for (const std::string& name : old) {
        const auto place = static_cast<std::size_t>(std::find(present.begin(), present.end(), name) - present.begin());
        places.push_back(place < present.size() ? std::optional(place) : std::nullopt);
    }
    return places;
}

class Renumbering {
public:
    using Names = std::vector<std::string>;

    Renumbering() = default;
    Renumbering(const Names& old_actions, const Names& old_axes, const Names& actions, const Names& axes)
        : actions_(places_of(old_actions, actions)), axes_(places_of(old_axes, axes)) {}

    std::uint32_t actions(std::uint32_t old_bits) const {
        std::uint32_t bits = 0;
        for (std::size_t i = 0; i < actions_.size(); ++i) {
            if (actions_[i]) bits |= (old_bits >> i & 1) << *actions_[i];
        }
        return bits;
    }

    Input input(Input input) const {
        for (PlayerInput& player : input.players) {
            for (std::uint32_t* bits : {&player.held, &player.pressed, &player.released}) *bits = actions(*bits);
            const auto old = player.axes;
            player.axes = {};
            for (std::size_t i = 0; i < axes_.size(); ++i) {
                if (axes_[i]) player.axes[*axes_[i]] = old[i];
            }
        }
        return input;
    }

private:
    Places actions_;
    Places axes_;
};

}  // namespace bestiary::history::recording
