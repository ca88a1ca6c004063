// Matches things by name between two versions of a game, which may number the same things differently.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include <bestiary/input.h>

#include "history/layer.h"

namespace bestiary::history {

// For each item of an old list, its index in a new list, or nothing if the new list lacks it.
using IndexMap = std::vector<std::optional<std::size_t>>;

inline IndexMap match_names(const std::vector<std::string>& old, const std::vector<std::string>& now) {
    // Tables can give a game hundreds of thousands of names, which is too many to compare each with each.
    std::map<std::string, std::size_t> indices;
    for (std::size_t i = now.size(); i-- > 0;) indices[now[i]] = i;
    IndexMap matches;
    for (const std::string& name : old) {
        const auto found = indices.find(name);
        matches.push_back(found != indices.end() ? std::optional(found->second) : std::nullopt);
    }
    return matches;
}

}  // namespace bestiary::history

namespace bestiary::history::recording {

// Converts input from an old version's numbering of actions and axes to the new version's. It drops any that are gone.
class Renumbering {
public:
    using Names = std::vector<std::string>;

    Renumbering() = default;
    Renumbering(const Names& old_actions, const Names& old_axes, const Names& actions, const Names& axes)
        : actions_(match_names(old_actions, actions)), axes_(match_names(old_axes, axes)) {}

    // Converts a set of actions that has one bit for each.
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
    IndexMap actions_;
    IndexMap axes_;
};

}  // namespace bestiary::history::recording
