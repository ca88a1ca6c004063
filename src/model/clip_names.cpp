#include "model/clip_names.h"

#include <algorithm>
#include <string>
#include <vector>

#include "core/text.h"

namespace bestiary::model {
namespace {

using Words = std::vector<std::string>;

// Each family is a list of synonyms, in order of preference.
const std::vector<Words>& families() {
    static const std::vector<Words> lists = {
        {"idle", "idling", "stand", "standing", "still", "rest", "wait", "default"},
        {"walk", "walking", "run", "running", "move", "moving", "chase", "fly", "flying", "swim", "crawl"},
        {"attack", "attacking", "atk", "melee", "strike", "slash", "swing", "bite", "punch", "stab", "kick", "shoot"},
        {"hurt", "hit", "takehit", "gethit", "damage", "damaged", "pain", "flinch"},
        {"die", "death", "dying", "dead", "defeat", "defeated", "ko"},
        {"jump", "jumping", "leap", "rise", "rising", "jumpup"},
        {"fall", "falling", "jumpdown"},
        {"climb", "climbing", "ladder"},
        {"cling", "wallslide", "wallcling", "wallgrab"},
        {"dash", "dashing"},
    };
    return lists;
}

// Splits a name into lower-case words. For example, "Goblin_RunFast2" gives goblin, run and fast.
Words words_of(std::string_view name) {
    Words words;
    char previous = ' ';
    const auto is_lower = [](char c) { return (c >= 'a' && c <= 'z') || (c & 0x80) != 0; };
    const auto is_upper = [](char c) { return c >= 'A' && c <= 'Z'; };
    for (const char c : name) {
        if (is_lower(c) || is_upper(c)) {
            if (!is_upper(previous) && (is_upper(c) || !is_lower(previous))) words.emplace_back();
            words.back() += lower_case({&c, 1});
        }
        previous = c;
    }
    return words;
}

std::string joined(const Words& words) {
    std::string text;
    for (const std::string& word : words) text += word;
    return text;
}

const Words* family_of(const std::string& word) {
    for (const Words& family : families()) {
        if (std::find(family.begin(), family.end(), word) != family.end()) return &family;
    }
    return nullptr;
}

// Returns the word that says what a clip shows. A word for an attack wins, as in "jump_attack" or "run_shoot".
// A word for climbing comes next, as in "climbMove". Otherwise the last known word does.
std::string meaning_of(const Words& words) {
    std::string meaning;
    for (const std::string& word : words) {
        const Words* family = family_of(word);
        if (family == nullptr || family_of(meaning) == family_of("attack")) continue;
        if (family_of(meaning) != family_of("climb") || family == family_of("attack")) {
            meaning = word;
        } else if (family == family_of("idle")) {
            meaning = "ladder";  // This is the last synonym, so "climbMove" is preferred to "climbIdle".
        }
    }
    return meaning;
}

template <typename Test>
std::optional<std::size_t> first_clip(const Sprite& sprite, Test test) {
    for (std::size_t i = 0; i < sprite.clips.size(); ++i) {
        if (test(sprite.clips[i].name)) return i;
    }
    return std::nullopt;
}

}  // namespace

bool has_usual_meaning(std::string_view name) { return !meaning_of(words_of(name)).empty(); }

std::optional<std::size_t> find_clip(const Sprite& sprite, std::string_view name) {
    const std::string wanted = lower_case(name);
    if (auto found = first_clip(sprite, [&](const std::string& clip) { return clip == name; })) return found;
    if (auto found = first_clip(sprite, [&](const std::string& clip) { return lower_case(clip) == wanted; }))
        return found;

    Words names{wanted};
    if (const Words* family = family_of(wanted)) names.insert(names.end(), family->begin(), family->end());
    for (const std::string& usual : names) {
        const auto whole = [&](const std::string& clip) { return joined(words_of(clip)) == usual; };
        if (auto found = first_clip(sprite, whole)) return found;
    }
    for (const std::string& usual : names) {
        const auto part = [&](const std::string& clip) { return meaning_of(words_of(clip)) == usual; };
        if (auto found = first_clip(sprite, part)) return found;
    }
    return std::nullopt;
}

std::size_t fallback_clip_for(const Sprite& sprite, std::string_view name) {
    const std::optional<std::size_t> hurt = find_clip(sprite, "hurt");
    if (hurt && family_of(lower_case(name)) == family_of("die")) return *hurt;
    return find_clip(sprite, "idle").value_or(find_clip(sprite, "walk").value_or(0));
}

}  // namespace bestiary::model
