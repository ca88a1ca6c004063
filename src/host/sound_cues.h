// From what a tick did to what is heard.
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

// In the first person.
struct Listener {
    Vec2 at;
    Angle facing;
    int tile = 1;
};

// All of a tick that bears on sound.
struct Heard {
    std::span<const Event> events;
    Vec2 camera;
    Size screen;
    std::string_view music;
    Number sound_volume = 1;
    Number music_volume = 1;
    Projection projection;
    std::optional<Listener> listener;
};

Heard heard_in(const World& world);

class SoundCues {
public:
    // `sounds` must outlive it.
    SoundCues(const std::vector<Sound>& sounds, const OpenAudio& open);

    // The old sounds are needed until this returns. False if the audio cannot go on with new ones.
    bool replace(const std::vector<Sound>& sounds);
    void hear(const Heard& heard);

private:
    std::vector<SoundFile> number(const std::vector<Sound>& sounds);
    std::optional<std::size_t> find(std::string_view name) const;

    std::map<std::string_view, std::size_t> indices_;
    std::unique_ptr<Audio> audio_;
    std::vector<Cue> cues_;  // Of the tick in hand.
    Music music_;
};

}  // namespace bestiary::host
