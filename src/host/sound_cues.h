// Turns the sound events of each tick into calls to the audio device. It works out each sound's volume and stereo pan
// from its position, and keeps the right music playing.
#pragma once

#include <functional>
#include <map>
#include <span>
#include <string_view>

#include <bestiary/world.h>

#include "host/layer.h"
#include "model/package.h"
#include "platform/audio.h"

namespace bestiary::host {

using OpenAudio = std::function<std::unique_ptr<Audio>(std::vector<SoundFile>)>;

// The position and heading of the camera in a first-person game.
struct Listener {
    Vec2 at;
    Angle facing;
    int tile_size = 1;  // The size of a tile, in pixels.
};

// Everything about one tick that affects its sound.
struct AudioFrame {
    std::span<const Event> events;
    Vec2 camera;  // The top left corner of the screen.
    Size screen;  // How much of the level the screen shows.
    std::string_view music;
    Number sound_volume = 1;
    Number music_volume = 1;
    Projection projection;
    std::optional<Listener> listener;  // Set only in a first-person game.
};

AudioFrame audio_frame_of(const World& world);

class SoundCues {
public:
    // Opens the audio device. `sounds` must stay valid until this object is destroyed or `replace` has returned.
    SoundCues(const std::vector<Sound>& sounds, const OpenAudio& open);

    // Switches to new sounds after a hot reload. The old ones must stay valid until this returns. Returns false if the
    // device cannot switch and must be opened again.
    bool replace(const std::vector<Sound>& sounds);
    // Plays the tick's sounds, and updates the music.
    void update(const AudioFrame& frame);

private:
    // Rebuilds `indices_`, and returns the files in the order of their indices.
    std::vector<SoundFile> index_sounds(const std::vector<Sound>& sounds);
    std::optional<std::size_t> find(std::string_view name) const;

    std::map<std::string_view, std::size_t> indices_;
    std::unique_ptr<Audio> audio_;
    std::vector<Cue> cues_;  // Scratch space for the current tick's sounds.
    Music music_;
};

}  // namespace bestiary::host
