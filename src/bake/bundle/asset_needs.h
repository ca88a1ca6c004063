// Estimates which pictures and which music the title screen and each level need, from the maps and from the names in
// the rules. A wrong estimate costs a web page only time, because it waits for any picture that it is about to draw.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "bake/layer.h"
#include "model/game.h"

namespace bestiary::baker {

// An asset can be listed more than once.
struct AssetNeeds {
    std::vector<PictureId> pictures;
    std::vector<std::size_t> sounds;  // Indexes into Package::sounds.
};

class AssetSurvey {
public:
    explicit AssetSurvey(const Game& game);

    // What is on the screen before the player starts, which includes the first level as it begins.
    AssetNeeds of_title() const;
    // What any level may need, such as the creatures that game.toml spawns. Its sounds are only music.
    AssetNeeds of_game() const;
    // Its sounds are only music.
    AssetNeeds of_level(std::size_t index) const;
    // Tells whether a sound is played only as music.
    bool is_music(std::size_t sound) const { return is_music_[sound]; }

private:
    using Kinds = std::set<std::size_t>;  // Indexes into Package::creatures.

    // What the rules of one definition name.
    struct Mentions {
        Kinds spawned;
        std::vector<std::size_t> music;
    };

    Mentions mentions_in(const Node& definition) const;
    void find_music();
    std::vector<const Level*> maps_of(std::size_t level) const;
    void add_ground(std::size_t level, AssetNeeds& needs) const;
    void add_map_art(const Level& map, AssetNeeds& needs) const;
    void add_creatures(Mentions mentions, AssetNeeds& needs) const;
    void add_clip(const Clip& clip, const Sprite* sprite, AssetNeeds& needs) const;
    void add_sprite(const Sprite* sprite, AssetNeeds& needs) const;
    std::int64_t pixels_of(const Sprite& sprite) const;

    const Game& game_;
    const Package& package_;
    std::multimap<std::string, std::size_t> kinds_by_name_;  // In lower case. A variant has its original's name.
    std::vector<Mentions> of_creature_;
    std::vector<bool> is_music_;
};

}  // namespace bestiary::baker
