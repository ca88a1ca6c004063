// Mixes a game's sound effects and music into stereo samples. Every host (the desktop player or a web page) runs this
// mixer at the same sample rate, so the same calls give the same sound everywhere.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "audio/layer.h"

namespace bestiary::audio {

inline constexpr int mixer_rate = 44'100;  // In frames a second. A frame is a left and a right sample.

// A request to play one sound effect.
struct Cue {
    std::size_t sound = 0;  // An index into the mixer's files.
    float gain = 1;         // 1 plays the sound at its recorded volume.
    float pan = 0;          // From -1 (left) to 1 (right).
    float pitch = 1;        // 2 plays the sound twice as fast and an octave higher.
};

struct Music {
    std::optional<std::size_t> sound;  // An index into the mixer's files, or nothing for silence.
    float volume = 1;                  // From 0 to 1.

    bool operator==(const Music&) const = default;
};

// Only one thread at a time may use a mixer.
class Mixer {
public:
    // The files' bytes must outlive the mixer. With `is_replaceable`, the music plays from a copy of its file, so that
    // it can play on through `replace`. A null view stands for a file that `add_late_file` will give.
    explicit Mixer(std::vector<std::string_view> files, bool is_replaceable = false);
    ~Mixer();

    // When 32 effects are playing, this stops the oldest.
    void play(const Cue& cue);
    // Loops this music. Different music that is playing fades out first. If the same music is playing and is not fading
    // out, only its volume changes.
    void set_music(const Music& music);
    // Stops the effects, and switches to other files. `music` indexes the new files. It plays on without a break if the
    // mixer is replaceable and the file's bytes are those of the music that is playing.
    void replace(std::vector<std::string_view> files, const Music& music);

    // Gives a file that was still being downloaded. If it is the music, it fades in at the place that it would have
    // reached by now. An effect that was played before its file came is not heard.
    void add_late_file(std::size_t sound, std::string_view file);

    // Writes the next `frames` pairs of left and right samples, each from -1 to 1.
    void mix(float* samples, std::size_t frames);
    // Like `mix`, but only for the sounds that have started since the last `mix`. A host that has mixed far ahead uses
    // this to add them to the samples that are already queued.
    void catch_up(float* samples, std::size_t frames);

    // Returns the index of a file that could not be played, if there is one. Each is reported once.
    std::optional<std::size_t> take_unplayable();

private:
    struct Channel;
    enum class Voices { all, only_new };

    // Returns null if the file cannot be played.
    std::unique_ptr<Channel> open(std::size_t sound, bool is_music);
    void stop_effect(std::size_t index);
    void start_music(bool fades_in);
    void skip_late_music(float* scratch, std::size_t frames);
    void mix_voices(float* samples, std::size_t frames, Voices which);

    std::vector<std::string_view> files_;
    bool is_replaceable_;
    std::vector<bool> is_unplayable_;
    std::vector<std::size_t> unreported_;

    std::vector<std::unique_ptr<Channel>> effects_;  // The effects that are playing, oldest first.
    std::vector<std::unique_ptr<Channel>> idle_;     // Those that have ended, oldest first, kept for their decoders.
    std::unique_ptr<Channel> music_;
    Music wanted_;
    std::size_t fade_left_ = 0;  // The frames until `music_` has faded out, or 0 if it is not fading out.
    std::size_t late_by_ = 0;    // The frames of the wanted music that have passed in silence, and must be skipped.
};

}  // namespace bestiary::audio
