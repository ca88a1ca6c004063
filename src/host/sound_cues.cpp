#include "host/sound_cues.h"

#include <algorithm>
#include <cmath>

#include "sim/systems/camera.h"

namespace bestiary::host {
namespace {

constexpr double max_gain = 4;
constexpr double min_gain = 1.0 / 256;
// The pan of a sound at the edge of the screen. It is less than 1, because sound in only one ear is tiring.
constexpr double max_pan = 0.5;

double fraction(Number volume) { return std::clamp(volume.to_double(), 0.0, 1.0); }

Cue cue_for(const Event& event, std::size_t sound, const AudioFrame& frame) {
    double gain = std::clamp(event.value.to_double(), 0.0, max_gain) * fraction(frame.sound_volume), pan = 0;
    if (event.creature && frame.listener) {
        // The volume falls off quadratically between these two distances from the listener.
        constexpr double full_volume_tiles = 2, silent_tiles = 20, max_first_person_pan = 0.8;
        const Vec2 offset = event.at - frame.listener->at, ahead = unit_vector(frame.listener->facing);
        const double tiles = length(offset).to_double() / frame.listener->tile_size;
        const double falloff = std::clamp((silent_tiles - tiles) / (silent_tiles - full_volume_tiles), 0.0, 1.0);
        gain *= falloff * falloff;
        pan = max_first_person_pan * (offset.y * ahead.x - offset.x * ahead.y).to_double() / frame.listener->tile_size /
              std::max(tiles, 1.0);
    } else if (event.creature) {
        const double width = std::max(frame.screen.width, 1), height = std::max(frame.screen.height, 1);
        // x and y are measured from the centre of the screen.
        const Vec2 at = frame.projection.shown(event.at);
        const double x = at.x.to_double() - frame.camera.x.to_double() - width / 2;
        const double y = at.y.to_double() - frame.camera.y.to_double() - height / 2;
        const double off_screen =
            std::hypot(std::max(0.0, std::abs(x) - width / 2), std::max(0.0, std::abs(y) - height / 2));
        gain *= std::max(0.0, 1 - off_screen / std::max(width, height));
        pan = max_pan * std::clamp(2 * x / width, -1.0, 1.0);
    }
    return {sound, static_cast<float>(gain), static_cast<float>(pan), static_cast<float>(event.pitch.to_double())};
}

}  // namespace

AudioFrame audio_frame_of(const World& world) {
    const Simulation& sim = simulation_of(world);
    std::optional<Listener> listener;
    if (sim.game->view == View::first_person)
        listener = {sim.globals.camera.first_person.at, sim.globals.camera.first_person.facing, sim.game->tile_size};
    const Box area = visible_area(sim);
    return {world.events(),
            {area.x, area.y},
            {area.width.floor(), area.height.floor()},
            world.music(),
            world.sound_volume(),
            world.music_volume(),
            sim.level().projection(),
            listener};
}

SoundCues::SoundCues(const std::vector<Sound>& sounds, const OpenAudio& open) : audio_(open(index_sounds(sounds))) {}

bool SoundCues::replace(const std::vector<Sound>& sounds) {
    std::string_view playing;
    for (const auto& [name, index] : indices_) playing = index == music_.sound ? name : playing;
    const std::vector<SoundFile> files = index_sounds(sounds);
    music_.sound = find(playing);
    return audio_->replace(files, music_);
}

std::vector<SoundFile> SoundCues::index_sounds(const std::vector<Sound>& sounds) {
    indices_.clear();
    std::vector<SoundFile> files;
    for (const Sound& sound : sounds) {
        indices_.emplace(sound.name, files.size());
        files.push_back({sound.name, sound.file});
    }
    return files;
}

std::optional<std::size_t> SoundCues::find(std::string_view name) const {
    const auto found = indices_.find(name);
    return name.empty() || found == indices_.end() ? std::nullopt : std::optional(found->second);
}

void SoundCues::update(const AudioFrame& frame) {
    cues_.clear();
    for (const Event& event : frame.events) {
        const std::optional<std::size_t> sound = event.type == Event::Type::sound ? find(event.name) : std::nullopt;
        if (!sound) continue;
        const Cue cue = cue_for(event, *sound, frame);
        if (cue.gain < min_gain) continue;
        // Copies of a sound that start together only add up to a louder one, and a crowd's would clip. So only the
        // loudest copy plays.
        const auto same = std::find_if(cues_.begin(), cues_.end(), [&](const Cue& c) { return c.sound == cue.sound; });
        if (same == cues_.end()) {
            cues_.push_back(cue);
        } else if (cue.gain > same->gain) {
            *same = cue;
        }
    }
    for (const Cue& cue : cues_) audio_->play(cue);

    const Music music{find(frame.music), static_cast<float>(fraction(frame.music_volume))};
    if (music != music_) audio_->set_music(music_ = music);
}

}  // namespace bestiary::host
