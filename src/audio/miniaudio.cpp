// Compiles miniaudio and stb_vorbis, and implements decoder.h and voice.h with them. No other file sees the two
// libraries, and none of their names leaves this one, so a program can link its own copies beside Bestiary.
#include <algorithm>
#include <array>
#include <cassert>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <set>

#include "audio/decoder.h"
#include "audio/mixer.h"
#include "audio/voice.h"

// NOLINTBEGIN(readability-identifier-naming, readability-duplicate-include)

// stb_vorbis has no option to make its functions static.
#define stb_vorbis_close bestiary_vorbis_close
#define stb_vorbis_decode_frame_pushdata bestiary_vorbis_decode_frame_pushdata
#define stb_vorbis_flush_pushdata bestiary_vorbis_flush_pushdata
#define stb_vorbis_get_comment bestiary_vorbis_get_comment
#define stb_vorbis_get_error bestiary_vorbis_get_error
#define stb_vorbis_get_file_offset bestiary_vorbis_get_file_offset
#define stb_vorbis_get_frame_float bestiary_vorbis_get_frame_float
#define stb_vorbis_get_info bestiary_vorbis_get_info
#define stb_vorbis_get_sample_offset bestiary_vorbis_get_sample_offset
#define stb_vorbis_get_samples_float bestiary_vorbis_get_samples_float
#define stb_vorbis_get_samples_float_interleaved bestiary_vorbis_get_samples_float_interleaved
#define stb_vorbis_open_memory bestiary_vorbis_open_memory
#define stb_vorbis_open_pushdata bestiary_vorbis_open_pushdata
#define stb_vorbis_seek bestiary_vorbis_seek
#define stb_vorbis_seek_frame bestiary_vorbis_seek_frame
#define stb_vorbis_seek_start bestiary_vorbis_seek_start
#define stb_vorbis_stream_length_in_samples bestiary_vorbis_stream_length_in_samples
#define stb_vorbis_stream_length_in_seconds bestiary_vorbis_stream_length_in_seconds
#define STB_VORBIS_NO_INTEGER_CONVERSION
#define STB_VORBIS_NO_STDIO
#define STB_VORBIS_HEADER_ONLY
#include <stb_vorbis.h>
#undef STB_VORBIS_HEADER_ONLY
// miniaudio mentions this function, but Bestiary never gives it a file's name.
#define stb_vorbis_open_filename(...) nullptr

#define MA_API static
#define MA_NO_DEVICE_IO
#define MA_NO_ENCODING
#define MA_NO_ENGINE
#define MA_NO_GENERATION
#define MA_NO_NODE_GRAPH
#define MA_NO_RESOURCE_MANAGER
#define MA_NO_THREADING
#define MA_DR_FLAC_NO_OGG
#define MA_DR_MP3_ONLY_MP3
#define MA_DR_MP3_FLOAT_OUTPUT
#define MINIAUDIO_IMPLEMENTATION
#ifdef __EMSCRIPTEN__
// Redefining `fopen` and `always_inline` makes the web build smaller. The decoders' code for reading files becomes
// unreachable, and the compiler decides for itself what to inline.
#define fopen(...) nullptr
#define always_inline unused
#endif
#include <miniaudio.h>
#undef fopen
#undef always_inline

// stb_vorbis 1.22 computes the sizes of its tables from numbers in the file, and passes them to two functions that take
// an int. A hostile file can make that overflow (CVE-2023-45676 and others). These overloads receive such a size before
// it is narrowed, and refuse any that no real file needs.
template <typename Size>
static void* setup_malloc(stb_vorbis* decoder, Size bytes);
template <typename Size>
static void* setup_temp_malloc(stb_vorbis* decoder, Size bytes);
// After an error, stb_vorbis frees entries of tables that it has not filled yet (CVE-2023-45679), so they are zeroed.
// It also leaks some tables, so those of the file that is being opened are listed.
static std::set<void*>& vorbis_tables() {
    thread_local std::set<void*> tables;
    return tables;
}
#define malloc(bytes) (*vorbis_tables().insert(calloc(1, bytes)).first)
#define free(table) (vorbis_tables().erase(table), free(table))
#include <stb_vorbis.h>
#undef free
#undef malloc
// NOLINTEND(readability-identifier-naming, readability-duplicate-include)

static bool vorbis_may_allocate(stb_vorbis* decoder, std::uint64_t bytes) {
    // The comments can hold a picture as large as the file. The tables of a real file take about 200 KB.
    const std::uint64_t limit = std::min<std::uint64_t>(decoder->stream_len, 1 << 30) + (8 << 20);
    if (bytes <= limit && decoder->setup_memory_required <= limit - bytes) return true;
    if (decoder->comment_list == nullptr) decoder->comment_list_length = 0;  // CVE-2023-45680
    return false;
}

template <typename Size>
static void* setup_malloc(stb_vorbis* decoder, Size bytes) {
    return vorbis_may_allocate(decoder, bytes) ? setup_malloc(decoder, static_cast<int>(bytes)) : nullptr;
}

template <typename Size>
static void* setup_temp_malloc(stb_vorbis* decoder, Size bytes) {
    return vorbis_may_allocate(decoder, bytes) ? setup_temp_malloc(decoder, static_cast<int>(bytes)) : nullptr;
}

namespace bestiary::audio {

namespace {

// Opens one of miniaudio's decoders, or returns null. They are used directly, because `ma_decoder` would also link a
// resampler and the conversions between all formats of samples.
template <typename Decoder, typename Init, typename... Input>
std::shared_ptr<ma_data_source> open_source(Init init, void (*uninit)(Decoder*, const ma_allocation_callbacks*),
                                            Input... input) {
    const ma_decoding_backend_config config = ma_decoding_backend_config_init(ma_format_f32, 0);
    auto decoder = std::make_unique<Decoder>();
    if (init(input..., &config, nullptr, decoder.get()) != MA_SUCCESS) return nullptr;
    return {decoder.release(), [uninit](Decoder* opened) { uninit(std::unique_ptr<Decoder>(opened).get(), nullptr); }};
}

}  // namespace

struct SoundDecoder::State {
    const SoundLayout* layout = nullptr;
    std::size_t offset = 0;  // How far miniaudio has read, in the layout's header followed by its data.
    std::shared_ptr<ma_data_source> source;
    ma_uint32 channels = 0;
    ma_uint32 rate = 0;
    ma_channel_converter to_stereo{};

    ~State() { ma_channel_converter_uninit(&to_stereo, nullptr); }

    bool open() {
        const char* const bytes = layout->data.data();
        const std::size_t size = layout->data.size();
        if (layout->format == SoundFormat::wav && !layout->header.empty())
            source = open_source(ma_wav_init, ma_wav_uninit, read, seek, nullptr, this);
        if (layout->format == SoundFormat::vorbis)
            source = open_source(ma_stbvorbis_init_memory, ma_stbvorbis_uninit, bytes, size);
#ifdef MA_HAS_MP3
        if (layout->format == SoundFormat::mp3) source = open_source(ma_mp3_init_memory, ma_mp3_uninit, bytes, size);
#endif
#ifdef MA_HAS_FLAC
        if (layout->format == SoundFormat::flac) source = open_source(ma_flac_init_memory, ma_flac_uninit, bytes, size);
#endif
        if (!source) {
            for (void* const leaked : vorbis_tables()) std::free(leaked);
        }
        vorbis_tables().clear();

        std::array<ma_channel, MA_MAX_CHANNELS> speakers{};
        if (ma_data_source_get_data_format(source.get(), nullptr, &channels, &rate, speakers.data(), speakers.size()) !=
                MA_SUCCESS ||
            channels > speakers.size())
            return false;
        const ma_channel_converter_config config = ma_channel_converter_config_init(
            ma_format_f32, channels, speakers.data(), 2, nullptr, ma_channel_mix_mode_default);
        return ma_channel_converter_init(&config, nullptr, &to_stereo) == MA_SUCCESS;
    }

    // Seeking in a damaged FLAC file can report success, yet end inside a frame that has not been decoded. Reading from
    // there would crash.
    bool can_read() const {
#ifdef MA_HAS_FLAC
        if (layout->format != SoundFormat::flac) return true;
        const ma_dr_flac& flac = *static_cast<const ma_flac*>(source.get())->dr;
        const ma_dr_flac_frame& frame = flac.currentFLACFrame;
        return frame.pcmFramesRemaining == 0 ||
               (frame.pcmFramesRemaining <= frame.header.blockSizeInPCMFrames &&
                frame.header.blockSizeInPCMFrames <= flac.maxBlockSizeInPCMFrames &&
                ma_dr_flac__get_channel_count_from_channel_assignment(
                    static_cast<ma_int8>(frame.header.channelAssignment)) == flac.channels &&
                frame.subframes[flac.channels - 1].pSamplesS32 != nullptr);
#else
        return true;
#endif
    }

    static ma_result read(void* self, void* into, std::size_t bytes, std::size_t* done) {
        State& state = *static_cast<State*>(self);
        const std::string_view header = state.layout->header;
        char* const out = static_cast<char*>(into);
        *done = state.offset < header.size() ? header.copy(out, bytes, state.offset) : 0;
        if (*done < bytes)
            *done += state.layout->data.copy(out + *done, bytes - *done, state.offset + *done - header.size());
        state.offset += *done;
        return *done > 0 ? MA_SUCCESS : MA_AT_END;
    }

    static ma_result seek(void* self, ma_int64 bytes, ma_seek_origin origin) {
        State& state = *static_cast<State*>(self);
        const std::size_t size = state.layout->header.size() + state.layout->data.size();
        bytes += static_cast<ma_int64>(origin == ma_seek_origin_start     ? 0
                                       : origin == ma_seek_origin_current ? state.offset
                                                                          : size);
        if (bytes < 0 || bytes > static_cast<ma_int64>(size)) return MA_BAD_SEEK;
        state.offset = static_cast<std::size_t>(bytes);
        return MA_SUCCESS;
    }
};

SoundDecoder::SoundDecoder(const SoundLayout& layout) : state_(std::make_unique<State>()) {
    state_->layout = &layout;
    if (!state_->open()) state_.reset();
}

SoundDecoder::~SoundDecoder() = default;

std::uint32_t SoundDecoder::rate() const { return state_->rate; }

std::uint32_t SoundDecoder::channels() const { return state_->channels; }

Frames SoundDecoder::stated_length() {
    ma_uint64 length = 0;
    ma_data_source_get_length_in_pcm_frames(state_->source.get(), &length);
    return length;
}

std::vector<std::string_view> SoundDecoder::vorbis_comments() const {
    const stb_vorbis_comment all = stb_vorbis_get_comment(static_cast<ma_stbvorbis*>(state_->source.get())->stb);
    return {all.comment_list, all.comment_list + std::max(all.comment_list_length, 0)};
}

std::size_t SoundDecoder::read(float* samples, std::size_t frames) {
    std::array<float, 1024> block;
    std::size_t done = 0;
    while (done < frames) {
        const std::size_t wanted = std::min(frames - done, block.size() / channels());
        ma_uint64 count = 0;
        ma_data_source_read_pcm_frames(state_->source.get(), block.data(), wanted, &count);
        if (count == 0) break;
        ma_channel_converter_process_pcm_frames(&state_->to_stereo, samples + 2 * done, block.data(), count);
        done += static_cast<std::size_t>(count);
    }
    return done;
}

bool SoundDecoder::seek(Frames position) {
    ma_uint64 cursor = 0;
    ma_data_source_get_cursor_in_pcm_frames(state_->source.get(), &cursor);
    if ((cursor == position || ma_data_source_seek_to_pcm_frame(state_->source.get(), position) == MA_SUCCESS) &&
        state_->can_read())
        return true;
    if (SoundDecoder fresh(*state_->layout); fresh.state_) state_.swap(fresh.state_);
    return false;
}

struct Voice::State {
    ma_fader fader{};
    ma_panner panner{};
};

Voice::Voice(SoundStream& stream, float pitch)
    : resampler_(stream, static_cast<double>(pitch) * stream.rate() / mixer_rate), state_(std::make_unique<State>()) {
    const ma_fader_config fader = ma_fader_config_init(ma_format_f32, 2, mixer_rate);
    ma_fader_init(&fader, &state_->fader);
    const ma_panner_config panner = ma_panner_config_init(ma_format_f32, 2);
    ma_panner_init(&panner, &state_->panner);
}

Voice::~Voice() = default;

void Voice::set_pan(float pan) { ma_panner_set_pan(&state_->panner, pan); }

void Voice::fade(std::optional<float> from, float to, std::size_t frames) {
    ma_fader_set_fade(&state_->fader, from.value_or(-1), to, frames);
}

void Voice::add_to(float* samples, std::size_t frames) {
    constexpr std::size_t block_frames = 256;
    std::array<float, 2 * block_frames> block{};
    for (std::size_t done = 0; done < frames && !has_ended_; done += block_frames) {
        const std::size_t wanted = std::min(block_frames, frames - done);
        const std::size_t count = resampler_.read(block.data(), wanted);
        ma_fader_process_pcm_frames(&state_->fader, block.data(), block.data(), count);
        ma_panner_process_pcm_frames(&state_->panner, block.data(), block.data(), count);
        ma_mix_pcm_frames_f32(samples + 2 * done, block.data(), count, 2, gain_);
        has_ended_ = count < wanted;
    }
}

}  // namespace bestiary::audio
