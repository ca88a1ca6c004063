// A web page has no files, so there a Recorder writes to memory, from which the page offers the recording as a
// download.
#pragma once

#include <cstddef>

#include "history/layer.h"

namespace bestiary::history {

struct PageRecording {
    char* bytes = nullptr;  // They move as the recording grows.
    std::size_t size = 0;
};

// The recording that was begun last. A page plays only one game.
inline PageRecording page_recording;

}  // namespace bestiary::history
