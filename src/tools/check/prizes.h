// What `check` expects a player to be able to reach.
#pragma once

#include <algorithm>

#include "model/game.h"
#include "tools/layer.h"

namespace bestiary::tools {

// Whether the kind has an `on.touch` rule that the other kind sets off.
inline bool reacts_to_touch_of(const Game& game, const Kind& kind, KindId other) {
    return std::any_of(kind.hears.begin(), kind.hears.end(), [&](MessageId message) {
        if (!is_touch(message)) return false;
        const std::vector<KindId>& group =
            game.groups[static_cast<GroupId>(message) - static_cast<GroupId>(MessageId::first_touch)];
        return std::binary_search(group.begin(), group.end(), other);
    });
}

// A pickup, a lever or an exit: scenery that stands still, and that a player's touch sets off.
inline bool is_prize(const Game& game, const Kind& kind, KindId player) {
    return kind.team == no_team && !kind.uses.walks && !kind.physics.assumed_reachable &&
           reacts_to_touch_of(game, kind, player);
}

}  // namespace bestiary::tools
