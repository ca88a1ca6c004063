// Reads a sound file's headers to learn its format and a bound on its length, before any decoder is given the file.
#pragma once

#include <optional>
#include <string_view>

namespace bestiary::core {

struct SoundProbe {
    enum class Format { wav, vorbis };

    Format format = Format::wav;
    double max_seconds = 0;  // The file cannot decode to more than this, whatever length it claims.
};

// Returns nothing unless the file is WAV or Ogg Vorbis. The mixer has many other decoders, which an untrusted game
// should not be able to reach.
std::optional<SoundProbe> probe_sound(std::string_view file);

}  // namespace bestiary::core
