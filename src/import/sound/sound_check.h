// Checks that a sound will play whole, using the same decoders that play it on the desktop and on the web.
#pragma once

#include <string>
#include <string_view>

#include "import/layer.h"

namespace bestiary::importers {

// Whether the file begins as a WAV, Ogg Vorbis, MP3 or FLAC file does.
bool is_sound_file(std::string_view file);
// Describes a file that `is_sound_file` refuses, as in "an AIFF file". The result is empty if the format is unknown.
std::string_view other_sound_format(std::string_view file);

// Returns why a sound file will not play as it should, worded to follow the file's name, or else an empty text.
// `is_sound_file` must be true of the file.
std::string check_sound(std::string_view file);

}  // namespace bestiary::importers
