// Stores in a recording where its game is, and finds the game again. Recordings are sent to other people, so one never
// holds an absolute path or the name of a user.
#pragma once

#include <filesystem>
#include <vector>

#include "history/recording/format.h"

namespace bestiary::history::recording {

// Fills in each of the header's paths that reveals nothing private. It also stores the game's full path in the folder
// `def.cache`, in a file named after the header's content hash.
void note_game_location(const RecordingDef& def, Header& header);

// Returns the paths at which the game of a recording in `folder` may be, with the likeliest first.
std::vector<std::filesystem::path> game_locations(const Header& header, const std::filesystem::path& folder,
                                                  const std::filesystem::path& cache);

}  // namespace bestiary::history::recording
