#include "import/sound/sound_check.h"

#include <algorithm>
#include <cstring>

#include <fmt/core.h>
#include <ogg/ogg.h>

#include "core/sound_probe.h"
#include "import/sound/sound_decoder.h"
#include "import/sound/wav.h"

namespace bestiary::importers {
namespace {

// Chromium decodes this range of sample rates, and SDL mixes up to this many channels.
constexpr std::int64_t min_playable_rate = 3000;
constexpr std::int64_t max_playable_rate = 768'000;
constexpr int max_playable_channels = 8;
// A browser decodes a whole piece of music into memory, so sound.js rejects any that could be longer than this.
constexpr int max_browser_minutes = 20;

bool is_riff_wave(std::string_view file) {
    return file.starts_with("RIFF") && file.size() > 12 && file.substr(8, 4) == "WAVE";
}

bool first_ogg_page_has(std::string_view file, std::string_view mark) {
    return file.starts_with("OggS") && file.substr(0, 128).find(mark) != std::string_view::npos;
}

// Checks the headers and the first samples. Returns what is wrong, or an empty string.
std::string check_start_of_sound(SoundDecoder& decoder) {
    if (!decoder.is_open()) return "is damaged, and no player can decode it; save it again";
    if (!decoder.has_samples()) return "has no samples, so it is silent";
    if (decoder.rate() < min_playable_rate || decoder.rate() > max_playable_rate) {
        return fmt::format("has {} samples a second, and browsers play only {} to {}; save it with 44100",
                           decoder.rate(), min_playable_rate, max_playable_rate);
    }
    if (decoder.channels() > max_playable_channels) {
        return fmt::format("has {} channels, and the desktop plays at most {}; save it as stereo", decoder.channels(),
                           max_playable_channels);
    }
    return "";
}

// Every page of an Ogg file has a checksum and a number, so damage is found without decoding the samples.
std::string check_ogg_pages(std::string_view file) {
    ogg_sync_state state;
    ogg_sync_init(&state);
    const std::unique_ptr<ogg_sync_state, int (*)(ogg_sync_state*)> pages(&state, ogg_sync_clear);
    const auto size = static_cast<long>(file.size());
    char* const buffer = ogg_sync_buffer(pages.get(), size);
    if (buffer == nullptr) return "cannot be checked, since there is not enough memory";
    std::memcpy(buffer, file.data(), file.size());
    ogg_sync_wrote(pages.get(), size);

    long position = 0, next_number = 0;
    bool has_ended = false;
    ogg_page page;
    for (long length = 0; (length = ogg_sync_pageseek(pages.get(), &page)) != 0; position += length) {
        // Some programs append metadata to the file, which decoders ignore.
        if (length < 0 && has_ended) break;
        if (length > 0 && ogg_page_bos(&page) != 0 && position > 0)
            return "holds several streams, and a player may play only the first; save it as one";
        if (length < 0 || (position > 0 && ogg_page_pageno(&page) != next_number))
            return fmt::format("is damaged at byte {}, and will not play whole; save it again", position);
        next_number = ogg_page_pageno(&page) + 1;
        has_ended = ogg_page_eos(&page) != 0;
    }
    return has_ended ? "" : "is cut short, and will not play whole; copy or save it again";
}

SoundCheck check_vorbis(std::string_view file) {
    if (std::string fault = check_ogg_pages(file); !fault.empty()) return {std::move(fault)};
    SoundDecoder decoder(file);
    return {check_start_of_sound(decoder)};
}

SoundCheck check_wav(std::string_view file, std::size_t max_bytes) {
    const Result<WavFile> wav = read_wav(file);
    if (!wav) return {wav.problems().front().message};
    if (wav->samples.empty()) return {"has no samples, so it is silent"};

    SoundCheck check;
    const std::string repaired = write_wav(wav->format, wav->samples);
    SoundDecoder decoder(repaired);
    if (!decoder.is_open())
        return {fmt::format("holds {} that cannot be decoded; save it as 16-bit PCM", describe_samples(*wav))};
    if (std::string fault = check_start_of_sound(decoder); !fault.empty()) return {std::move(fault)};

    if (!is_played_everywhere(*wav)) {
        check.fault = fmt::format("holds {}, which {} cannot decode", describe_samples(*wav),
                                  wav->encoding == WavEncoding::pcm ? "the desktop" : "browsers");
        const std::optional<std::string> samples = decoder.read_16_bit_samples(max_bytes);
        if (samples) check.converted = write_wav(pcm_16_format(decoder.channels(), decoder.rate()), *samples);
        check.fault += samples ? ", so the game gets a copy in 16-bit PCM" : ", and is too long to convert";
        check.fault += "; save it as 16-bit PCM or Ogg Vorbis";
    } else if (!wav->header_fault.empty()) {
        check = {
            wav->header_fault + ", which the desktop cannot read, so the game gets a corrected copy; save it again",
            repaired};
    }
    if (wav->missing_bytes > 0) {
        check.fault = fmt::format("is cut short by {} bytes, and will not play whole; copy or save it again{}{}",
                                  wav->missing_bytes, check.fault.empty() ? "" : ". It also ", check.fault);
    }
    return check;
}

}  // namespace

bool is_wav_or_vorbis(std::string_view file) { return is_riff_wave(file) || first_ogg_page_has(file, "\x01vorbis"); }

std::string_view other_sound_format(std::string_view file) {
    if (file.empty()) return "an empty file";
    if (first_ogg_page_has(file, "OpusHead")) return "Opus in an Ogg file";
    if (first_ogg_page_has(file, "FLAC")) return "FLAC in an Ogg file";
    if (file.starts_with("OggS")) return "an Ogg file that is cut short or holds another codec";
    if (file.starts_with("RIFF") && file.size() <= 12) return "a file that is cut short";
    if (file.starts_with("RIFX") || file.starts_with("RF64")) return "a big-endian or 64-bit variant of WAV";
    if (file.starts_with("fLaC")) return "a FLAC file";
    if (file.starts_with("FORM")) return "an AIFF file";
    if (file.starts_with("MThd")) return "a MIDI file";
    if (file.starts_with("version https://git-lfs")) return "a Git LFS pointer";
    if (file.size() >= 8 && file.substr(4, 4) == "ftyp") return "an MP4 file";
    const bool has_mp3_frame = file.size() >= 2 && file[0] == '\xFF' && (file[1] & 0xE6) == 0xE2;
    return file.starts_with("ID3") || has_mp3_frame ? "an MP3 file" : "";
}

SoundCheck check_sound(std::string_view file, std::size_t max_bytes) {
    SoundCheck check = is_riff_wave(file) ? check_wav(file, max_bytes) : check_vorbis(file);
    if (!check.fault.empty()) return check;
    // Both targets run this same probe before they decode a file.
    const std::optional<SoundProbe> probe = probe_sound(file);
    if (!probe) return {"has a damaged header, and no player will decode it; save it again"};
    if (probe->max_seconds <= 60 * max_browser_minutes) return {};
    return {
        fmt::format("may last over {} minutes, which is more than a browser plays; shorten it", max_browser_minutes)};
}

}  // namespace bestiary::importers
