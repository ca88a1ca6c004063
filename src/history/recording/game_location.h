// How a recording says where its game is. Recordings are sent to other people, so one never holds an absolute path or
// the name of a user.
#pragma once

#include <filesystem>
#include <vector>

#include "history/recording/format.h"

namespace bestiary::history::recording {

// Fills in those of the header's paths that give nothing away, and notes the full path in `def.cache`, under the
// header's content hash.
void note_game_location(const RecordingDef& def, Header& header);

// The places where the game of a recording in `folder` may be, the likeliest first.
std::vector<std::filesystem::path> game_locations(const Header& header, const std::filesystem::path& folder,
                                                  const std::filesystem::path& cache);

}  // namespace bestiary::history::recording
