// Checks that a sound will play on both targets. The desktop decodes effects and music with SDL_mixer, and a browser
// uses `decodeAudioData`.
#pragma once

#include <string>
#include <string_view>

#include "import/layer.h"

namespace bestiary::importers {

struct SoundCheck {
    // Why a target cannot play the whole file, or empty if both can. The text is worded to follow the file's name.
    std::string fault;
    // If not empty, this is the same sound as a WAV file that both targets can play.
    std::string converted;

    static void members(auto& self, auto& visit) { visit(self.fault, self.converted); }
};

// Whether the file begins as a WAV or an Ogg Vorbis file does.
bool is_wav_or_vorbis(std::string_view file);
// Describes a file that is neither WAV nor Ogg Vorbis, as in "an MP3 file". The result is empty if the format is
// unknown.
std::string_view other_sound_format(std::string_view file);

// Checks a WAV or Ogg Vorbis file, and converts it if necessary. It is not converted if the result would exceed
// `max_bytes`.
SoundCheck check_sound(std::string_view file, std::size_t max_bytes);

}  // namespace bestiary::importers
