#include "bake/bundle/asset_needs.h"

#include <algorithm>

#include "bake/sprite/palettes.h"
#include "import/pixels.h"
#include "language/rules/rule_search.h"

namespace bestiary::baker {
namespace {

// The title takes all of a sprite that has fewer pixels than this. Its frames compress much better together.
constexpr std::int64_t small_sprite_pixels = 1 << 16;
// When a variable or a table chooses the music, a sound of this many bytes is taken to be music.
constexpr std::size_t long_sound_bytes = 1 << 18;

}  // namespace

AssetSurvey::AssetSurvey(const Game& game) : game_(game), package_(game.package) {
    for (std::size_t kind = 0; kind < package_.creatures.size(); ++kind)
        kinds_by_name_.emplace(lower_case(package_.creatures[kind].key), kind);
    find_music();
    for (const Node& creature : package_.creatures) of_creature_.push_back(mentions_in(creature));
}

void AssetSurvey::find_music() {
    std::set<std::string> music, effects;
    const auto search = [&](const Node& definition) {
        add_argument_words(definition, "music", music);
        add_argument_words(definition, "sound", effects);
    };
    search(package_.game);
    for (const Node& creature : package_.creatures) search(creature);
    for (const Level& level : package_.levels) search(level.definition);
    for (const LevelRules& level : game_.levels) {
        if (level.music.value_or(no_sound) != no_sound) music.insert(package_.sounds[*level.music - 1].name);
    }
    std::set<std::string> other_words = music;
    other_words.erase("none");
    for (const Sound& sound : package_.sounds) other_words.erase(sound.name);
    for (const Sound& sound : package_.sounds) {
        const bool may_be_chosen = !other_words.empty() && sound.file.size() >= long_sound_bytes;
        is_music_.push_back((music.contains(sound.name) || may_be_chosen) && !effects.contains(sound.name));
    }
}

AssetSurvey::Mentions AssetSurvey::mentions_in(const Node& definition) const {
    Mentions found;
    std::set<std::string> kinds, music;
    add_spawnable_names(definition, kinds);
    for (const std::string& name : kinds) {
        for (auto [kind, end] = kinds_by_name_.equal_range(name); kind != end; ++kind)
            found.spawned.insert(kind->second);
    }
    add_argument_words(definition, "music", music);
    for (std::size_t sound = 0; sound < package_.sounds.size() && !music.empty(); ++sound) {
        if (music.contains(package_.sounds[sound].name)) found.music.push_back(sound);
    }
    return found;
}

AssetNeeds AssetSurvey::of_title() const {
    AssetNeeds needs;
    for (const Glyph& glyph : package_.shaped_texts.glyphs)
        needs.pictures.insert(needs.pictures.end(), {glyph.face.picture, glyph.outline.picture});
    const Interface& interface = game_.interface;
    const auto add_elements = [&](const std::vector<Element>& elements) {
        for (const Element& element : elements) {
            for (const Sprite* sprite :
                 {element.icon.sprite, element.empty.sprite, element.panel.value_or(Panel{}).slices})
                add_sprite(sprite, needs);
        }
    };
    add_elements(interface.hud);
    if (interface.title) {
        const Screen& title = interface.screens[*interface.title];
        add_elements(title.show);
        add_elements(title.menu);
        add_sprite(title.panel.slices, needs);
    }
    for (const Sprite* sprite : {game_.cursor, interface.style.plate.slices, interface.style.chosen_plate.slices})
        add_sprite(sprite, needs);
    for (const SoundId sound : {interface.style.move_sound, interface.style.choose_sound}) {
        if (sound != no_sound) needs.sounds.push_back(sound - 1);
    }

    add_ground(0, needs);
    Kinds placed;
    for (const Level* map : maps_of(0)) {
        for (const Placement& placement : map->placements) placed.insert(placement.kind);
    }
    for (const std::size_t index : placed) {
        const Kind& kind = game_.kind(static_cast<KindId>(index + 1));
        const Appearance& look = kind.appearance;
        if (look.skin != nullptr) add_clip(look.skin->walk, nullptr, needs);
        if (look.sprite == nullptr) continue;
        if (pixels_of(*look.sprite) < small_sprite_pixels) add_sprite(look.sprite, needs);
        const State& start = kind.states[kind.start];
        for (const ClipId clip : {start.clip, start.fallback_clip, look.movement_clips.idle})
            add_clip(*look.clips[static_cast<std::size_t>(clip)], look.sprite, needs);
    }
    return needs;
}

AssetNeeds AssetSurvey::of_game() const {
    AssetNeeds needs;
    Mentions mentions = mentions_in(package_.game);
    for (const Room& room : package_.rooms) {
        if (!room.is_stamp) continue;
        add_map_art(room.map, needs);
        for (const Placement& placement : room.map.placements) mentions.spawned.insert(placement.kind);
    }
    for (const Particles& particles : game_.particles) add_sprite(particles.sprite, needs);
    add_creatures(std::move(mentions), needs);
    return needs;
}

AssetNeeds AssetSurvey::of_level(std::size_t index) const {
    AssetNeeds needs;
    if (const SoundId music = game_.levels[index].music.value_or(no_sound); music != no_sound)
        needs.sounds.push_back(music - 1);
    add_ground(index, needs);
    Mentions mentions = mentions_in(package_.levels[index].definition);
    for (const Level* map : maps_of(index)) {
        for (const Placement& placement : map->placements) mentions.spawned.insert(placement.kind);
        // A map can tell a placed creature what to spawn.
        for (const InitialValueDef& initial : map->initial_values) {
            const auto named = kinds_by_name_.find(lower_case(initial.value.text));
            if (named != kinds_by_name_.end()) mentions.spawned.insert(named->second);
        }
    }
    add_creatures(std::move(mentions), needs);
    return needs;
}

// Returns the level's own map, and the rooms that it may be generated from.
std::vector<const Level*> AssetSurvey::maps_of(std::size_t level) const {
    std::vector<const Level*> maps{&package_.levels[level]};
    for (const PoolEntry& entry : package_.levels[level].generator.pool)
        maps.push_back(&package_.rooms[entry.room].map);
    return maps;
}

void AssetSurvey::add_ground(std::size_t level, AssetNeeds& needs) const {
    const Surroundings& around = game_.levels[level].surroundings;
    for (const SurfaceLook* look : {&around.floor, &around.ceiling, &around.sky}) add_sprite(look->sprite, needs);
    for (const Level* map : maps_of(level)) add_map_art(*map, needs);
}

void AssetSurvey::add_map_art(const Level& map, AssetNeeds& needs) const {
    needs.pictures.push_back(map.backdrop.cutout.picture);
    for (const TileArt& art : map.scenery.tile_arts) {
        for (const TileArtFrame& frame : art.frames) needs.pictures.push_back(frame.cutout.picture);
    }
    std::vector<bool> is_used(package_.tiles.size());
    for (const std::uint16_t cell : map.cells) is_used[cell] = true;
    if (map.generator.exists()) is_used[map.generator.fill] = true;
    for (std::size_t tile = 0; tile < is_used.size(); ++tile) {
        for (const std::int32_t sprite : {package_.tiles[tile].sprite, package_.tiles[tile].ceiling}) {
            if (is_used[tile] && sprite >= 0) add_sprite(&package_.sprites[static_cast<std::size_t>(sprite)], needs);
        }
    }
}

// Adds the creatures that are mentioned, and all that those can spawn in turn.
void AssetSurvey::add_creatures(Mentions mentions, AssetNeeds& needs) const {
    needs.sounds.insert(needs.sounds.end(), mentions.music.begin(), mentions.music.end());
    std::set<const Sprite*> sprites;
    for (std::vector<std::size_t> open(mentions.spawned.begin(), mentions.spawned.end()); !open.empty();) {
        const Mentions& own = of_creature_[open.back()];
        const Appearance& look = game_.kind(static_cast<KindId>(open.back() + 1)).appearance;
        open.pop_back();
        if (sprites.insert(look.sprite).second) add_sprite(look.sprite, needs);
        if (look.skin != nullptr) add_clip(look.skin->walk, nullptr, needs);
        needs.sounds.insert(needs.sounds.end(), own.music.begin(), own.music.end());
        for (const std::size_t kind : own.spawned) {
            if (mentions.spawned.insert(kind).second) open.push_back(kind);
        }
    }
}

// Adds each frame in every palette of `sprite`, which may be null, and with its outline.
void AssetSurvey::add_clip(const Clip& clip, const Sprite* sprite, AssetNeeds& needs) const {
    std::vector<const Palette*> palettes;
    for (const Palette& palette : package_.palettes) {
        if (sprite != nullptr && sprite == &package_.sprites[palette.sprite]) palettes.push_back(&palette);
    }
    const auto add = [&](PictureId body) {
        needs.pictures.insert(needs.pictures.end(), {body, swapped(package_.outlines, body, PictureId::none)});
    };
    for (const Direction& direction : clip.directions) {
        for (const Frame& frame : direction.frames) {
            needs.pictures.push_back(frame.shadow.picture);
            add(frame.body.picture);
            for (const Palette* palette : palettes) add(swapped(palette->swaps, frame.body.picture, PictureId::none));
        }
    }
}

void AssetSurvey::add_sprite(const Sprite* sprite, AssetNeeds& needs) const {
    if (sprite == nullptr) return;
    for (const Clip& clip : sprite->clips) add_clip(clip, sprite, needs);
}

std::int64_t AssetSurvey::pixels_of(const Sprite& sprite) const {
    std::int64_t pixels = 0;
    for (const PictureId picture : body_pictures(sprite)) pixels += area_of(package_.atlas->region(picture).rect);
    return pixels;
}

}  // namespace bestiary::baker
