#pragma once

#include <cstdint>

#include "history/layer.h"
#include "model/package.h"

namespace bestiary::history::recording {

// Changes with what a game says, but not with where its files say it, nor with how it looks or sounds.
std::uint64_t content_hash(const Package& package);

}  // namespace bestiary::history::recording
