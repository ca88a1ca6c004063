// What a sound file's headers tell, before a decoder is trusted with it.
#pragma once

#include <optional>
#include <string_view>

namespace bestiary::core {

struct SoundProbe {
    enum class Format { wav, vorbis };

    Format format = Format::wav;
    double most_seconds = 0;  // It cannot decode to more than this, whatever length it claims.
};

// Nothing for any other format: a mixer knows many, and a stranger's game should reach only these two decoders.
std::optional<SoundProbe> probe_sound(std::string_view file);

}  // namespace bestiary::core
