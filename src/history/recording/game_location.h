// Stores in a recording where its game is, and finds the game again. Recordings are sent to other people, so the paths
// that are written there are never absolute, and do not name a user's folder.
#pragma once

#include <filesystem>
#include <vector>

#include "history/recording/format.h"

namespace bestiary::history::recording {

// Fills in each of the header's paths that reveals nothing private. If `def.cache` is not empty, it also stores the
// game's full path in that folder, in a file named after the header's content hash.
void note_game_location(const RecordingDef& def, Header& header);

// Returns the paths at which the game of a recording in `folder` may be, with the likeliest first.
std::vector<std::filesystem::path> game_locations(const Header& header, const std::filesystem::path& folder,
                                                  const std::filesystem::path& cache);

}  // namespace bestiary::history::recording
