#pragma once

#include <cstdint>

#include "content/package.h"

namespace bestiary::recording {

// Changes with what a game says, but not with where its files say it, nor with how it looks or sounds.
std::uint64_t content_hash(const Package& package);

}  // namespace bestiary::recording
