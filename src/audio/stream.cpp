#include "audio/stream.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace bestiary::audio {

std::unique_ptr<SoundStream> SoundStream::open(std::string_view file, bool loops) {
    std::optional<SoundLayout> layout = read_sound_layout(file);
    if (!layout) return nullptr;
    auto stream = std::make_unique<SoundStream>(std::move(*layout), loops);
    const SoundDecoder& decoder = stream->decoder_;
    if (!decoder.is_open() || decoder.rate() < min_file_rate || decoder.rate() > max_file_rate ||
        decoder.channels() > max_file_channels)
        return nullptr;
    if (loops && stream->layout_.format == SoundFormat::vorbis)
        stream->loop_ = loop_in_comments(decoder.vorbis_comments(), decoder.rate());
    if (loops && stream->layout_.format == SoundFormat::flac)
        stream->loop_ = loop_in_comments(stream->layout_.comments, decoder.rate());
    if (stream->layout_.delay > 0) stream->rewind();
    return stream;
}

SoundStream::SoundStream(SoundLayout layout, bool loops)
    : layout_(std::move(layout)), decoder_(layout_), loops_(loops), loop_(loops ? layout_.loop : LoopPoints{}) {}

std::size_t SoundStream::read(float* samples, std::size_t frames) {
    std::size_t done = 0;
    while (done < frames) {
        const bool is_past_loop = loop_.times != 0 && passes_ == loop_.times;
        const Frames end = std::min(is_past_loop ? end_of_sound : loop_.end, layout_.length);
        const auto wanted = static_cast<std::size_t>(std::min<Frames>(frames - done, end - std::min(end, position_)));
        const std::size_t got = wanted > 0 ? decoder_.read(samples + 2 * done, wanted) : 0;
        done += got;
        position_ += got;
        if (got == 0 && !wrap()) break;
    }
    // A file of floating-point samples can hold values that would spoil everything that they are mixed with.
    std::replace_if(samples, samples + 2 * done, [](float sample) { return !std::isfinite(sample); }, 0.0F);
    return done;
}

bool SoundStream::wrap() {
    if (!loops_) return false;
    if (loop_ == LoopPoints{} || (loop_.times != 0 && passes_ == loop_.times)) {
        // Seeking is slow, so a file with next to no samples plays only once.
        if (position_ < rate() / max_loops_a_second) return false;
        passes_ = 0;
        seek(0);
    } else if (position_ < loop_.start + rate() / max_loops_a_second) {
        loop_ = {};
    } else if (loop_.times == 0 || ++passes_ < loop_.times) {
        seek(loop_.start);
    }
    return true;
}

void SoundStream::seek(Frames position) {
    position_ = position;
    if (!decoder_.seek(position) && position > 0) {
        loop_ = {};
        position_ = 0;
        decoder_.seek(0);
    }
    // Only an MP3 file has a delay, and it has no loop points. The delay is decoded, and not skipped by seeking,
    // because each packet's sound depends on the one before.
    std::array<float, 2 * 256> discarded;
    for (Frames left = layout_.delay; left > 0; left -= std::min<Frames>(left, 256))
        decoder_.read(discarded.data(), static_cast<std::size_t>(std::min<Frames>(left, 256)));
}

}  // namespace bestiary::audio
