// Checks that both players can decode a sound: SDL_mixer on the desktop, as an effect and as music, and a browser's
// `decodeAudioData`.
#pragma once

#include <string>
#include <string_view>

#include "import/layer.h"

namespace bestiary::importers {

struct SoundCheck {
    // Why a player cannot play all of the file, worded to follow its name. Empty if both can.
    std::string fault;
    // If not empty, the same sound as a WAV file that both players can play.
    std::string converted;

    static void members(auto& self, auto& visit) { visit(self.fault, self.converted); }
};

// Whether the file begins as a WAV or an Ogg Vorbis file does.
bool is_wav_or_vorbis(std::string_view file);
// For any other file: what it is instead, such as "an MP3 file", or nothing if that is not known.
std::string_view other_sound_format(std::string_view file);

// The file must be WAV or Ogg Vorbis. It is not converted if the result would be longer than `max_bytes`.
SoundCheck check_sound(std::string_view file, std::size_t max_bytes);

}  // namespace bestiary::importers
