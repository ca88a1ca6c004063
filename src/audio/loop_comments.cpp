// Reads loop points from the comments of an Ogg Vorbis or FLAC file, in the forms that RPG Maker and SDL_mixer have
// made usual.
#include <algorithm>

#include "audio/sound_layout.h"

namespace bestiary::audio {
namespace {

// Reads a count of frames such as "88200", or a time such as "0:02.5" or "1:00:00". A negative one gives nothing.
std::optional<Frames> read_position(std::string_view text, std::uint32_t rate) {
    constexpr double max_frames = 1e15;
    const bool is_time = text.find(':') != std::string_view::npos;
    double minutes = 0, number = 0, divisor = 1;
    bool has_point = false;
    for (const char c : text.substr(0, 64)) {
        if (c >= '0' && c <= '9') {
            number = 10 * number + (c - '0');
            if (has_point) divisor *= 10;
        } else if (c == ':' && !has_point) {
            minutes = 60 * minutes + number;
            number = 0;
        } else if (c == '.' && is_time) {
            has_point = true;
        } else if (c == '-') {
            return std::nullopt;
        } else if (c != ' ' && c != '+') {
            break;
        }
    }
    return static_cast<Frames>(std::min(is_time ? 60 * minutes * rate + number * rate / divisor : number, max_frames));
}

// Returns a comment's name in capitals, and without the separator of LOOP_START or LOOP-START.
std::string comment_name(std::string_view comment) {
    std::string name;
    for (const char c : comment.substr(0, std::min<std::size_t>(comment.find('='), 16))) {
        if (c != '_' && c != '-') name += c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
    }
    return name;
}

}  // namespace

LoopPoints loop_in_comments(const std::vector<std::string_view>& comments, std::uint32_t rate) {
    Frames start = 0, extent = 0;
    bool is_length = false;  // Whether `extent` is the loop's length and not its end. The later comment decides.
    for (const std::string_view comment : comments) {
        const std::string name = comment_name(comment);
        if (name != "LOOPSTART" && name != "LOOPLENGTH" && name != "LOOPEND") continue;
        const std::optional<Frames> value = read_position(comment.substr(comment.find('=') + 1), rate);
        if (!value) return {};
        (name == "LOOPSTART" ? start : extent) = *value;
        if (name != "LOOPSTART") is_length = name == "LOOPLENGTH";
    }
    return {start, extent == 0 ? end_of_sound : is_length ? start + extent : extent};
}

}  // namespace bestiary::audio
