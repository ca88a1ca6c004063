// Hashes a game's content, so that a recording or a save can tell whether the game has changed since it was made.
#pragma once

#include <cstdint>

#include "history/layer.h"
#include "model/package.h"

namespace bestiary::history::recording {

// The hash covers what can affect play. It ignores pixels, a map's scenery and level name, audio data, and the files
// and lines that definitions are written on.
std::uint64_t content_hash(const Package& package);

}  // namespace bestiary::history::recording
