#include "audio/mixer.h"

#include <algorithm>

#include "audio/voice.h"

namespace bestiary::audio {
namespace {

constexpr std::size_t max_effects = 32;
// Opening an Ogg Vorbis decoder takes as long as decoding a short effect, so this many are kept for the next time.
constexpr std::size_t max_idle = 64;
constexpr std::size_t fade_frames = mixer_rate / 4;
// Late music is skipped through at this many times its speed. That follows its loop points, as seeking would not, and
// spreads the work over many calls.
constexpr int skipping_speed = 16;

}  // namespace

struct Mixer::Channel {
    std::size_t sound = 0;
    std::string copy;  // The music's file, if the mixer's files can be replaced.
    std::unique_ptr<SoundStream> stream;
    std::optional<Voice> voice;
    bool is_new = true;  // The voice has started since the last `mix`.
};

Mixer::Mixer(std::vector<std::string_view> files, bool is_replaceable)
    : files_(std::move(files)), is_replaceable_(is_replaceable), is_unplayable_(files_.size()) {}

Mixer::~Mixer() = default;

std::unique_ptr<Mixer::Channel> Mixer::open(std::size_t sound, bool is_music) {
    if (is_unplayable_[sound] || files_[sound].data() == nullptr) return nullptr;
    auto channel = std::make_unique<Channel>();
    channel->sound = sound;
    std::string_view file = files_[sound];
    if (is_music && is_replaceable_) file = channel->copy = file;
    channel->stream = SoundStream::open(file, is_music);
    if (channel->stream) return channel;
    is_unplayable_[sound] = true;
    unreported_.push_back(sound);
    return nullptr;
}

void Mixer::play(const Cue& cue) {
    std::unique_ptr<Channel> channel;
    const auto idle =
        std::find_if(idle_.begin(), idle_.end(), [&](const auto& old) { return old->sound == cue.sound; });
    if (idle != idle_.end()) {
        channel = std::move(*idle);
        idle_.erase(idle);
        channel->stream->rewind();
    } else {
        channel = open(cue.sound, false);
    }
    if (!channel) return;
    if (effects_.size() == max_effects) stop_effect(0);
    channel->is_new = true;
    channel->voice.emplace(*channel->stream, cue.pitch);
    channel->voice->set_gain(cue.gain);
    channel->voice->set_pan(cue.pan);
    effects_.push_back(std::move(channel));
}

void Mixer::stop_effect(std::size_t index) {
    effects_[index]->voice.reset();
    if (idle_.size() == max_idle) idle_.erase(idle_.begin());
    idle_.push_back(std::move(effects_[index]));
    effects_.erase(effects_.begin() + static_cast<std::ptrdiff_t>(index));
}

void Mixer::set_music(const Music& music) {
    const bool is_unheard = music_ && (music_->is_new || late_by_ > 0);
    if (is_unheard && music_->sound != music.sound) music_.reset();
    if (music.sound != wanted_.sound) late_by_ = 0;
    wanted_ = music;
    // After silence, music starts at full volume, so that its first note is heard.
    if (!music_) return start_music(false);
    music_->voice->set_gain(music.volume);
    if (music_->sound == music.sound || fade_left_ > 0) return;
    fade_left_ = fade_frames;
    music_->voice->fade(std::nullopt, 0, fade_frames);
}

void Mixer::start_music(bool fades_in) {
    fade_left_ = 0;
    music_ = wanted_.sound ? open(*wanted_.sound, true) : nullptr;
    if (!music_) return;
    music_->voice.emplace(*music_->stream, 1.0F);
    music_->voice->set_gain(wanted_.volume);
    if (fades_in) music_->voice->fade(0.0F, 1, fade_frames);
}

void Mixer::replace(std::vector<std::string_view> files, const Music& music) {
    effects_.clear();
    idle_.clear();
    unreported_.clear();
    files_ = std::move(files);
    is_unplayable_.assign(files_.size(), false);
    if (music_ && music.sound && files_[*music.sound] == music_->copy) {
        music_->sound = *music.sound;
    } else {
        music_.reset();
    }
    set_music(music);
}

void Mixer::add_late_file(std::size_t sound, std::string_view file) {
    files_[sound] = file;
    if (!music_ && wanted_.sound == sound) start_music(false);
}

// Call it before mixing `frames` frames. It overwrites that many in `scratch`.
void Mixer::skip_late_music(float* scratch, std::size_t frames) {
    if (!music_ && wanted_.sound && files_[*wanted_.sound].data() == nullptr) late_by_ += frames;
    if (!music_ || late_by_ == 0) return;
    for (int i = 0; i < skipping_speed && late_by_ > 0; ++i) {
        const std::size_t skipped = std::min(frames, late_by_);
        music_->voice->add_to(scratch, skipped);
        late_by_ -= skipped;
    }
    if (late_by_ > 0) {
        late_by_ += frames;
    } else {
        music_->voice->fade(0.0F, 1, fade_frames);
    }
}

void Mixer::mix(float* samples, std::size_t frames) {
    // The next music starts at the very frame where the fade ends, however a host divides the time into calls.
    if (fade_left_ > 0) {
        const std::size_t fading = std::min(frames, fade_left_);
        mix_voices(samples, fading, Voices::all);
        fade_left_ -= fading;
        if (fade_left_ == 0) start_music(true);
        samples += 2 * fading;
        frames -= fading;
    }
    skip_late_music(samples, frames);
    mix_voices(samples, frames, Voices::all);
    if (music_) music_->is_new = false;
    for (const auto& effect : effects_) effect->is_new = false;
}

void Mixer::catch_up(float* samples, std::size_t frames) { mix_voices(samples, frames, Voices::only_new); }

void Mixer::mix_voices(float* samples, std::size_t frames, Voices which) {
    const auto add = [&](Channel& channel) {
        if (which == Voices::all || channel.is_new) channel.voice->add_to(samples, frames);
    };
    std::fill_n(samples, 2 * frames, 0.0F);
    if (music_ && late_by_ == 0) add(*music_);
    for (const auto& effect : effects_) add(*effect);
    for (std::size_t i = 0; i < 2 * frames; ++i) samples[i] = std::min(std::max(-1.0F, samples[i]), 1.0F);
    for (std::size_t i = effects_.size(); i-- > 0;) {
        if (effects_[i]->voice->has_ended()) stop_effect(i);
    }
}

std::optional<std::size_t> Mixer::take_unplayable() {
    if (unreported_.empty()) return std::nullopt;
    const std::size_t sound = unreported_.back();
    unreported_.pop_back();
    return sound;
}

}  // namespace bestiary::audio
