#include "host/sound_cues.h"

#include <algorithm>
#include <cmath>

#include "sim/state/simulation.h"

namespace bestiary::host {
namespace {

constexpr double loudest = 4;
constexpr double faintest = 1.0 / 256;
// At the screen's edge. Sound from one ear alone is tiring.
constexpr double widest_pan = 0.5;

double fraction(Number volume) { return std::clamp(volume.to_double(), 0.0, 1.0); }

Cue cue_for(const Event& event, std::size_t sound, const Heard& heard) {
    double gain = std::clamp(event.value.to_double(), 0.0, loudest) * fraction(heard.sound_volume), pan = 0;
    if (event.creature && heard.listener) {
        // In tiles: up to the first it is at its loudest, and from the second on it is silent.
        constexpr double near = 2, far = 20, widest = 0.8;
        const Vec2 way = event.at - heard.listener->at, ahead = unit_vector(heard.listener->facing);
        const double tiles = length(way).to_double() / heard.listener->tile;
        const double left_of_fade = std::clamp((far - tiles) / (far - near), 0.0, 1.0);
        gain *= left_of_fade * left_of_fade;
        pan = widest * (way.y * ahead.x - way.x * ahead.y).to_double() / heard.listener->tile / std::max(tiles, 1.0);
    } else if (event.creature) {
        const double width = heard.screen.width, height = heard.screen.height;
        // From the middle of the screen.
        const Vec2 at = heard.projection.shown(event.at);
        const double x = at.x.to_double() - heard.camera.x.to_double() - width / 2;
        const double y = at.y.to_double() - heard.camera.y.to_double() - height / 2;
        const double off_screen =
            std::hypot(std::max(0.0, std::abs(x) - width / 2), std::max(0.0, std::abs(y) - height / 2));
        gain *= std::max(0.0, 1 - off_screen / std::max(width, height));
        pan = widest_pan * std::clamp(2 * x / width, -1.0, 1.0);
    }
    return {sound, static_cast<float>(gain), static_cast<float>(pan)};
}

}  // namespace

Heard heard_in(const World& world) {
    const Simulation& sim = simulation_of(world);
    std::optional<Listener> listener;
    if (sim.game->view == View::first_person)
        listener = {sim.globals.first_person_camera.at, sim.globals.first_person_camera.facing, sim.game->tile_size};
    return {world.events(),       world.camera(),       world.content().size(),   world.music(),
            world.sound_volume(), world.music_volume(), sim.level().projection(), listener};
}

SoundCues::SoundCues(const std::vector<Sound>& sounds, const OpenAudio& open) : audio_(open(number(sounds))) {}

bool SoundCues::replace(const std::vector<Sound>& sounds) {
    std::string_view playing;
    for (const auto& [name, index] : indices_) playing = index == music_.sound ? name : playing;
    const std::vector<SoundFile> files = number(sounds);
    music_.sound = find(playing);
    return audio_->replace(files, music_);
}

std::vector<SoundFile> SoundCues::number(const std::vector<Sound>& sounds) {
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

void SoundCues::hear(const Heard& heard) {
    cues_.clear();
    for (const Event& event : heard.events) {
        const std::optional<std::size_t> sound = event.type == Event::Type::sound ? find(event.name) : std::nullopt;
        if (!sound) continue;
        const Cue cue = cue_for(event, *sound, heard);
        if (cue.gain < faintest) continue;
        // Copies that start together only add up to a louder one, and a crowd's would clip. The loudest is kept.
        const auto same = std::find_if(cues_.begin(), cues_.end(), [&](const Cue& c) { return c.sound == cue.sound; });
        if (same == cues_.end()) {
            cues_.push_back(cue);
        } else if (cue.gain > same->gain) {
            *same = cue;
        }
    }
    for (const Cue& cue : cues_) audio_->play(cue);

    const Music music{find(heard.music), static_cast<float>(fraction(heard.music_volume))};
    if (music != music_) audio_->set_music(music_ = music);
}

}  // namespace bestiary::host
