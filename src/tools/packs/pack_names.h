// Reads what the path of a file in a pack says: whose art it is, which animation, which direction and which frame.
#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include <bestiary/math.h>

#include "tools/layer.h"

namespace bestiary::tools::packs {

// What an animation is for. The first five are the ones that the stock creatures play.
enum class Purpose : std::uint8_t { idle, walk, attack, hurt, die, other };
inline constexpr const char* purpose_names[] = {"idle", "walk", "attack", "hurt", "die"};

struct PackName {
    std::string path;
    std::string folder;                // The creature's folder, without those of clips and directions.
    std::set<std::string> subject;     // The other words of the name, such as "goblin" and "red", in lower case.
    std::vector<std::string> action;   // The words that name the animation, as they are written.
    std::string direction;             // Such as "left" or "side". It is empty if the name has none.
    std::optional<int> number;         // The number of a frame, or of one of several strips.
    std::optional<Size> frame;         // From a name such as "Run (32x32)".
    std::optional<int> frame_count;    // From a name such as "run_strip8".
    std::vector<std::string> remarks;  // The subject's words that come after the action.
    // The name alone does not show that this is the creature's art, so it is used only if its pixels do.
    bool is_unproven = false;
    bool fills_gap = false;  // It is unproven, but its name has a purpose for which the creature has no clip.
};

PackName read_pack_name(const std::string& path);

// Splits a name into words and numbers, at separators and at capitals.
std::vector<std::string> split_words(std::string_view name);
// Returns a file's extension in lower case, with its dot.
std::string extension_of(const std::string& path);
// Whether a name suggests something other than a creature, such as a preview, a projectile or a tileset.
bool is_stray_name(const std::string& name);
// Whether a name is that of an effect which is drawn without the creature, such as "slash-effect".
bool is_effect_name(const std::string& name);
// Compares two names with their numbers by value, so that "2" comes before "10".
bool is_naturally_before(const std::string& a, const std::string& b);

// How well a clip's name suits its purpose. A lower rank is better: "Attack1" beats "Air attack".
struct ClipMeaning {
    Purpose purpose = Purpose::other;
    int rank = 0;
    bool plays_once = false;
};
ClipMeaning meaning_of_clip(const std::string& name);
// One of the pieces in which an animation comes, such as "attack_start".
struct ClipPart {
    enum class Stage : std::uint8_t { start, loop, end };

    std::string whole;  // The name without the word for the stage.
    Stage stage = Stage::start;
};
std::optional<ClipPart> part_named(const std::string& name);
// Whether any word of a name is that of an animation, such as "jump".
bool has_known_action(const std::string& name);
// Whether a clip with an unusual name, such as "breath" or "squashed", can serve a purpose that no other clip does.
bool hints_at(const std::string& name, Purpose purpose);

}  // namespace bestiary::tools::packs
