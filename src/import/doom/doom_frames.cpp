#include "import/doom/doom_frames.h"

#include <algorithm>
#include <array>

#include "import/binary.h"
#include "import/image/png.h"
#include "import/names.h"
#include "import/pixels.h"
#include "import/sprite/sprite_formats.h"

namespace bestiary::importers {
namespace {

// The character for each of the 16 rotations, starting from the front and going round by the creature's left side. 1 to
// 8 are the original eight, and the others lie between them.
constexpr std::string_view rotation_codes = "192A3B4C5D6E7F8G";
// The rotation that faces the viewer, in sixteenths of a turn from facing right.
constexpr int front_rotation = 4;
constexpr Time five_tics = Time::ms(143);  // DOOM runs at 35 tics a second.

// The frame letters that some of DOOM's own monsters use for each of `action_names`.
struct Monster {
    // The four-letter names of the sprites that use these letters, separated by spaces.
    std::string_view names;
    std::array<std::string_view, 4> letters;
};
constexpr std::array<const char*, 4> action_names{"walk", "attack", "hurt", "die"};
constexpr auto monsters = std::to_array<Monster>({
    {"PLAY", {"ABCD", "EF", "G", "HIJKLMN"}},
    {"POSS SPOS", {"ABCD", "EFE", "G", "HIJKL"}},
    {"CPOS", {"ABCD", "EFEF", "G", "HIJKLMN"}},
    {"TROO SSWV", {"ABCD", "EFG", "H", "IJKLM"}},
    {"SARG", {"ABCD", "EFG", "H", "IJKLMN"}},
    {"BOSS BOS2", {"ABCD", "EFG", "H", "IJKLMNO"}},
    {"HEAD", {"A", "BCD", "EF", "GHIJKL"}},
    {"SKUL", {"AB", "CD", "E", "FGHIJK"}},
    {"PAIN", {"ABC", "DEF", "G", "HIJKLM"}},
    {"SKEL", {"ABCDEF", "GHI", "L", "LMNOPQ"}},
    {"FATT", {"ABCDEF", "GHI", "J", "KLMNOPQRST"}},
    {"BSPI", {"ABCDEF", "AGH", "I", "JKLMNOP"}},
    {"SPID", {"ABCDEF", "AGH", "I", "JKLMNOPQRS"}},
    {"CYBR", {"ABCD", "EF", "G", "HIJKLMNOP"}},
    {"VILE", {"ABCDEF", "GHIJKLMNOP", "Q", "QRSTUVWXYZ"}},
});

// The sprites of the weapons in the player's hands, and of their muzzle flashes.
constexpr std::string_view weapons = "PUNG SAWG PISG PISF SHTG SHTF SHT2 CHGG CHGF MISG MISF PLSG PLSF BFGG BFGF";

bool is_listed(const std::string& sprite, std::string_view list) { return list.find(sprite) != std::string_view::npos; }

// Converts a name to upper case. Frame letters run on past Z to `[` and backslash, and since a file name cannot hold a
// backslash, `^` stands for it.
std::string in_doom_letters(std::string_view name) {
    std::string upper(name);
    for (char& letter : upper)
        letter = letter == '\\' ? '^' : is_ascii_lower(letter) ? static_cast<char>(letter - 'a' + 'A') : letter;
    return upper;
}

bool is_frame_letter(char letter) { return letter >= 'A' && letter <= '^'; }

}  // namespace

bool is_doom_name(std::string_view name) {
    const std::string upper = in_doom_letters(name);
    const auto is_frame = [&](std::size_t at) {
        return is_frame_letter(upper[at]) &&
               (upper[at + 1] == '0' || rotation_codes.find(upper[at + 1]) != std::string_view::npos);
    };
    return (upper.size() == 6 || (upper.size() == 8 && is_frame(6))) && is_frame(4);
}

// Names such as `ninja0` to `ninja7` fit the DOOM pattern by chance, so this also looks for a typical first frame.
bool are_doom_names(const std::vector<std::string>& names) {
    if (!std::ranges::all_of(names, is_doom_name)) return false;
    std::map<std::string, std::string> rotations;
    for (const std::string& name : names) rotations[in_doom_letters(name).substr(0, 5)] += name[5];
    const auto is_mixed = [](const auto& frame) {
        return frame.second.size() > 1 && frame.second.find('0') != std::string::npos;
    };
    return std::ranges::none_of(rotations, is_mixed) && std::ranges::any_of(names, [&](const std::string& name) {
               const std::string upper = in_doom_letters(name);
               if (upper[4] != 'A' || upper[5] > '9' || upper.back() > '9') return false;
               return name.size() == 8 || name[5] == '0' || rotations.contains(upper.substr(0, 4) + 'B') ||
                      (name == upper && rotations[upper.substr(0, 5)].size() >= 5);
           });
}

DoomPicture read_doom_picture(std::string_view bytes) {
    Image image = value_or_reject(import_picture(bytes));
    const std::optional<std::string_view> offsets = is_png(bytes) ? find_png_chunk(bytes, "grAb") : std::nullopt;
    if (!offsets) return {std::move(image)};
    ByteReader in(*offsets);
    const auto x = static_cast<std::int32_t>(in.u32_big_endian()), y = static_cast<std::int32_t>(in.u32_big_endian());
    return {std::move(image), pivot_at(x, y)};
}

void DoomFrames::add(const std::string& name, DoomPicture picture) {
    const std::string upper = in_doom_letters(name);
    // A weapon's offsets place it on a screen of 320 by 200 pixels, from a point 32 pixels below the top left corner.
    // This makes them relative to the middle of the screen's bottom edge.
    if (picture.pivot && is_listed(upper.substr(0, 4), weapons))
        picture.pivot = {picture.pivot->x + 160, picture.pivot->y + 168};
    if (upper.size() == 6) return add_frame(upper, std::move(picture));
    DoomPicture mirrored{flipped(picture.image, true, false, false), picture.pivot};
    if (mirrored.pivot) mirrored.pivot->x = picture.image.width - mirrored.pivot->x;
    add_frame(upper.substr(0, 6), std::move(picture));
    add_frame(upper.substr(0, 4) + upper.substr(6), std::move(mirrored));
}

void DoomFrames::add_frame(const std::string& name, DoomPicture picture) {
    const Rect whole = bounds_of(picture.image);
    atlas_.begin_page(std::move(picture.image), 0);
    const Size size{whole.width, whole.height};
    atlas_.add({.frame = {.size = size, .duration = five_tics, .pivot = picture.pivot, .name = name}, .area = whole});
    const int code = static_cast<int>(rotation_codes.find(name[5]));
    const int rotation = name[5] == '0' ? all_rotations : (code + front_rotation) % all_rotations;
    sprites_[name.substr(0, 4)][name[4]][rotation] = count_++;
}

// Adds one sprite's tags: a known monster's actions or else one clip of all its frames, and then a tag for each single
// frame.
void DoomFrames::add_tags(const std::string& sprite, std::vector<SourceTag>& tags) const {
    const std::string prefix = sprite + "_";
    const Letters& frames = sprites_.at(sprite);
    std::string all;
    std::vector<SourceTag> letters;
    for (const auto& [letter, rotations] : frames) {
        all += letter;
        for (const auto& [rotation, frame] : rotations) {
            const Angle angle{static_cast<std::uint16_t>(rotation * 65536 / all_rotations)};
            letters.push_back({.name = {letter},
                               .listed = {frame},
                               .angle = rotation == all_rotations ? std::nullopt : std::optional(angle),
                               .is_doom_frame = true});
        }
    }
    const auto add_clip = [&](const std::string& name, std::string_view spelling, PlayMode mode) {
        for (SourceTag& tag : clip_from_letters(letters, spelling)) {
            std::tie(tag.name, tag.mode) = std::pair(name, mode);
            tags.push_back(std::move(tag));
        }
    };
    const auto is_it = [&](const Monster& monster) {
        const auto is_drawn = [&](std::string_view some) {
            return some.find_first_not_of(all) == std::string_view::npos;
        };
        return is_listed(sprite, monster.names) && std::ranges::all_of(monster.letters, is_drawn);
    };
    if (const auto monster = std::ranges::find_if(monsters, is_it); monster != monsters.end()) {
        add_clip(prefix + "idle", "A", PlayMode::loop);
        for (std::size_t i = 0; i < action_names.size(); ++i)
            add_clip(prefix + action_names[i], monster->letters[i], i == 0 ? PlayMode::loop : PlayMode::once);
    } else {
        add_clip(sprite, all, PlayMode::loop);
    }
    for (SourceTag& letter : letters) {
        letter.name.insert(0, prefix);
        tags.push_back(std::move(letter));
    }
}

SourceSprite DoomFrames::finish(std::string format) {
    SourceSprite art = atlas_.finish(std::move(format), true);
    for (const auto& [sprite, frames] : sprites_) add_tags(sprite, art.tags);
    if (sprites_.size() == 1) art.only_prefix = sprites_.begin()->first;
    return art;
}

std::vector<SourceTag> clip_from_letters(const std::vector<SourceTag>& letters, std::string_view word) {
    std::map<char, std::vector<const SourceTag*>> rotations;
    std::set<std::uint16_t> angles;
    for (const SourceTag& letter : letters) {
        if (letter.name.size() != 1 || word.find(letter.name[0]) == std::string_view::npos) continue;
        rotations[letter.name[0]].push_back(&letter);
        if (letter.angle) angles.insert(letter.angle->raw);
    }
    if (word.empty() || !std::ranges::all_of(word, [&](char letter) { return rotations.contains(letter); })) return {};
    // A clip with no rotations is marked as facing the viewer, so that it is never mirrored.
    if (angles.empty()) angles.insert(front_rotation * 65536 / 16);

    std::vector<SourceTag> tags;
    for (const std::uint16_t angle : angles) {
        const auto error = [&](const SourceTag* rotation) {
            return rotation->angle ? std::abs(static_cast<std::int16_t>(rotation->angle->raw - angle)) : 1;
        };
        SourceTag& tag = tags.emplace_back(SourceTag{.name = std::string(word), .angle = Angle{angle}});
        for (const char letter : word)
            tag.listed.push_back((*std::ranges::min_element(rotations[letter], {}, error))->frame(0));
    }
    return tags;
}

}  // namespace bestiary::importers
