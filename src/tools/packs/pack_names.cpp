#include "tools/packs/pack_names.h"

#include <algorithm>
#include <array>

#include "bake/sprite/clip_directions.h"
#include "core/text.h"
#include "import/names.h"

namespace bestiary::tools::packs {
namespace {

// Each list has a space on both sides of every word. The lists of purposes are in order of preference.
constexpr std::array<std::string_view, 6> action_words = {
    " idle idling iddle stand standing stance breathe breathing wait still rest default ready ilde parado quieto "
    "reposo repos ",
    " walk walking walkcycle run running move moving movement fly flying flight chase hop swim swimming crawl sprint "
    "float hover walks runs andar andando caminar caminando correr correndo corriendo marche laufen ",
    " attack attacking attacks atack attak atk att melee slash slashing strike swing bite punch stab thrust slice kick "
    "kicking cleave smash combo shoot shooting shot throw throwing cast casting spellcast attck ataque atacar atacando "
    "attaque angriff ",
    " hurt takehit gethit hit hitted damage damaged dmg pain flinch hurting hited dano ",
    " die death dying dead dies died defeat defeated ko faint collapse knockdown knockout fallback deadth dieing "
    "muerte morir morte morrendo mort ",
    " jump jumping fall falling land landing climb climbing ladder dash roll rolling slide sliding crouch crouching "
    "duck "
    "block blocking defend guard parry dodge taunt sleep sit spawn appear disappear wake turn push pull charge heal "
    "victory win cheer stun dizzy teleport summon blink blinking grab hang protect reload recharge emote talk "
    "standup getup sleeping sitting hanging defending dashing stunned "};
constexpr std::string_view looping_words =
    " fall falling climb climbing ladder slide sliding sleep sit push pull hang sleeping sitting hanging ";
// These belong to the animation's name when they stand beside its main word, as in "Take hit" and "Wall jump".
constexpr std::string_view modifier_words =
    " take taking get got double wall air special sp basic start end loop to in out combat ranged range extra and "
    "from ";
// These are in the order of `ClipPart::Stage`.
constexpr std::array<std::string_view, 3> stage_words = {" start begin startup intro windup ", " loop mid middle ",
                                                         " end finish outro recovery "};
// These tell variants apart, as in "AttackA" and "AttackB".
constexpr std::string_view variant_letters = " a b c ";
constexpr std::string_view filler_words =
    " sheet sheets spritesheet spritesheets sprite sprites spr strip strips anim anims animation animations animated "
    "png pngs gif gifs frame frames sequence sequences separate separated individual aseprite ase export px ";
constexpr std::string_view stray_words =
    " preview previews icon icons portrait portraits face faces faceset avatar thumbnail thumb cover banner logo "
    "mockup "
    "screenshot promo coupon example background backgrounds bg tile tiles tileset tilesets tilemap terrain projectile "
    "projectiles bullet bullets arrow fireball missile fx vfx effect effects particle particles dust explosion shadow "
    "shadows "
    "ui "
    "gui hud font item items object objects prop props trap traps decor decoration decorations weapon weapons parts "
    "coin coins gem gems pickup pickups palette silhouette body head hand hands ";
constexpr std::string_view effect_words = " fx vfx effect effects particle particles projectile projectiles ";
constexpr std::string_view walk_hints = " rush march creep sneak slither gallop trot patrol wander ";
constexpr std::string_view attack_hints =
    " breath firebreath spit spell skill claw swipe slam stomp lunge fire firing magic ability ";
constexpr std::string_view death_hints = " squashed squished crushed killed destroy destroyed explode burn ";

std::size_t place_in(std::string_view list, const std::string& word) { return list.find(' ' + lower_case(word) + ' '); }
bool is_in(std::string_view list, const std::string& word) { return place_in(list, word) != std::string_view::npos; }

bool is_action(const std::string& word) {
    return std::ranges::any_of(action_words, [&](std::string_view list) { return is_in(list, word); });
}

// In a title such as "Bringer of Death", the word names no animation.
bool is_action_at(const std::vector<std::string>& words, std::ptrdiff_t at) {
    return is_action(words[at]) && (at == 0 || !is_in(" of the ", words[at - 1]));
}

bool is_direction(const std::string& word) {
    const std::string lower = lower_case(word);
    return lower == "side" || (lower != "top" && lower != "bottom" && direction_in_words(word));
}

// Splits a word such as "goblinidle" or "walkleft", which has no separator or capital to split at.
std::vector<std::string> split_joined(const std::string& word) {
    if (is_action(word)) return {word};
    const std::string lower = lower_case(word);
    for (const std::string main : {"idle", "walk", "attack", "death", "hurt", "jump", "run", "sheet"}) {
        const std::size_t at = lower.find(main), end = at + main.size();
        if (at == std::string::npos) continue;
        const std::string before = word.substr(0, at), after = word.substr(end);
        if (!after.empty() &&
            (after.size() < 2 || !(is_direction(after) || is_in(filler_words, after) || lower_case(after) == "no")))
            continue;
        std::vector<std::string> parts{before, word.substr(at, main.size()), after};
        std::erase(parts, "");
        return parts;
    }
    return {word};
}

// Whether a name has a word of the list. In "No swoosh effects" and "With shadow", the word only marks a variant.
bool is_named_for(std::string_view list, const std::string& name) {
    int since_variant = 3;
    for (const std::string& whole : split_words(name)) {
        for (const std::string& word : split_joined(whole)) {
            since_variant = is_in(" no with without ", word) ? 0 : since_variant + 1;
            if (is_in(list, word) && since_variant > 2) return true;
        }
    }
    return false;
}

// Returns the words of one part of a path, without fillers. Sizes and counts of frames go into `name`.
std::vector<std::string> meaningful_words(std::string_view part, PackName& name) {
    const std::vector<std::string> all = split_words(part);
    const auto number_at = [&](std::size_t i) { return i < all.size() ? parse_number<int>(all[i]) : std::nullopt; };
    std::vector<std::string> words;
    for (std::size_t i = 0; i < all.size(); ++i) {
        if (number_at(i) && number_at(i + 2) && lower_case(all[i + 1]) == "x") {
            name.frame = Size{*number_at(i), *number_at(i + 2)};
            i += 2;
        } else if (lower_case(all[i]) == "strip" && number_at(i + 1)) {
            name.frame_count = number_at(++i);
        } else {
            for (const std::string& word : split_joined(all[i])) {
                if (!is_in(filler_words, word)) words.push_back(word);
            }
        }
    }
    return words;
}

bool has_word(const std::vector<std::string>& words, const std::string& wanted) {
    return std::ranges::any_of(words, [&](const std::string& word) { return lower_case(word) == lower_case(wanted); });
}

// Whether a folder holds one clip or one direction, and not a creature. "Flying eye/Attack.png" is a creature's.
bool is_clip_folder(const std::vector<std::string>& folder, const std::vector<std::string>& inside) {
    if (std::ranges::all_of(folder, is_direction)) return true;
    const auto action = std::ranges::find_if(folder, is_action);
    if (action == folder.end() || !is_action_at(folder, action - folder.begin())) return false;
    const auto own = std::ranges::find_if(inside, is_action);
    if (own == inside.end()) return true;
    // A folder may have a synonym for its name, as in "Death/die_1.png". "Fly/Walk.png" is an insect's, though.
    const Purpose purpose = meaning_of_clip(*action).purpose;
    const bool is_one_word = std::ranges::count(folder, false, is_all_digits) == 1;
    if (is_one_word && !has_word(folder, "fly") && purpose == meaning_of_clip(*own).purpose) return true;
    return std::ranges::any_of(folder, [&](const auto& word) { return is_action(word) && has_word(inside, word); });
}

// Sorts the words of one part of a path into the fields of `name`.
void sort_words(const std::vector<std::string>& words, bool is_file, PackName& name) {
    // In "Flying eye idle", the animation is the last run of words that name one.
    std::ptrdiff_t last = std::ssize(words) - 1;
    while (last >= 0 && !is_action_at(words, last)) --last;
    std::ptrdiff_t first = last;
    while (first > 0 && (is_action_at(words, first - 1) || is_in(modifier_words, words[first - 1]))) --first;

    std::vector<std::string> action, directions;
    std::ptrdiff_t counter = is_file ? std::ssize(words) - 1 : -1;
    while (counter >= 0 && !is_all_digits(words[counter])) --counter;
    if (counter > 0 && counter < first) counter = -1;  // As in "orc2_walk".
    if (counter >= 0) name.number = parse_number<int>(words[counter]);
    for (std::ptrdiff_t i = 0; i < std::ssize(words); ++i) {
        const std::string& word = words[i];
        const bool is_after = last >= 0 && i > last;
        if (i == counter || (i == 0 && is_all_digits(word))) continue;
        if ((i >= first && i <= last) ||
            (is_after && (is_all_digits(word) || is_in(modifier_words, word) || is_in(variant_letters, word)))) {
            action.push_back(word);
        } else if (is_direction(word)) {
            directions.push_back(lower_case(word));
        } else if (name.subject.insert(lower_case(word)).second && is_after) {
            name.remarks.push_back(word);
        }
    }
    // A folder such as "Attack2" can say more than the files in it do.
    if (action.size() > name.action.size()) name.action = action;
    if (!name.direction.empty()) return;
    for (const std::string& word : directions) name.direction += (name.direction.empty() ? "" : "_") + word;
    if (!name.direction.empty() && !is_direction(name.direction)) name.direction = directions.front();
}

}  // namespace

std::vector<std::string> split_words(std::string_view name) {
    std::vector<std::string> words;
    char previous = ' ';
    for (std::size_t i = 0; i < name.size(); previous = name[i++]) {
        const char c = name[i];
        if (!is_word_byte(c) && !is_ascii_digit(c)) continue;
        const bool ends_capitals = i + 1 < name.size() && is_ascii_lower(name[i + 1]);
        const bool continues =
            is_ascii_digit(c)
                ? is_ascii_digit(previous)
                : is_word_byte(previous) && (!is_ascii_upper(c) || (is_ascii_upper(previous) && !ends_capitals));
        if (!continues) words.emplace_back();
        words.back() += c;
    }
    return words;
}

std::string extension_of(const std::string& path) {
    const std::size_t dot = path.find_last_of("./");
    return dot == std::string::npos || path[dot] == '/' ? "" : lower_case(path.substr(dot));
}

bool is_stray_name(const std::string& name) { return is_named_for(stray_words, name); }
bool is_effect_name(const std::string& name) { return is_named_for(effect_words, name); }

std::optional<ClipPart> part_named(const std::string& name) {
    std::optional<ClipPart::Stage> stage;
    std::string whole;
    for (const std::string& word : split_words(name)) {
        const auto list = std::ranges::find_if(stage_words, [&](std::string_view each) { return is_in(each, word); });
        if (list == stage_words.end()) {
            whole += (whole.empty() ? "" : "_") + word;
        } else {
            stage = static_cast<ClipPart::Stage>(list - stage_words.begin());
        }
    }
    if (!stage || whole.empty()) return std::nullopt;
    return ClipPart{whole, *stage};
}

bool has_known_action(const std::string& name) { return std::ranges::any_of(split_words(name), is_action); }

bool hints_at(const std::string& name, Purpose purpose) {
    if (meaning_of_clip(name).purpose != Purpose::other || is_effect_name(name)) return false;
    return (purpose == Purpose::walk && is_named_for(walk_hints, name)) ||
           (purpose == Purpose::attack && is_named_for(attack_hints, name)) ||
           (purpose == Purpose::die && is_named_for(death_hints, name));
}

bool is_naturally_before(const std::string& a, const std::string& b) {
    const auto key = [](const std::string& name) {
        std::vector<std::pair<std::size_t, std::string>> parts;
        for (const std::string& word : split_words(name.substr(0, name.size() - extension_of(name).size())))
            parts.emplace_back(is_all_digits(word) ? word.size() : std::string::npos, lower_case(word));
        return std::pair(parts, name);
    };
    return key(a) < key(b);
}

PackName read_pack_name(const std::string& path) {
    PackName name{.path = path};
    std::string rest = path.substr(0, path.size() - extension_of(path).size());
    const auto take_last = [&] {
        const std::size_t slash = rest.rfind('/');
        const std::string part = rest.substr(slash + 1);
        rest.resize(slash == std::string::npos ? 0 : slash);
        return part;
    };
    std::vector<std::string> inside = meaningful_words(take_last(), name);
    sort_words(inside, true, name);
    for (name.folder = rest; !rest.empty(); name.folder = rest) {
        PackName sizes;
        const std::vector<std::string> words = meaningful_words(take_last(), sizes);
        if (!is_clip_folder(words, inside)) break;
        sort_words(words, false, name);
        inside.insert(inside.end(), words.begin(), words.end());
    }
    return name;
}

ClipMeaning meaning_of_clip(const std::string& name) {
    ClipMeaning meaning;
    int extra_words = 0;
    bool has_action = false, loops = false;
    const std::vector<std::string> words = split_words(name);
    if (words.size() > 1 && is_in(" stand standing ", words[words.size() - 2]) && is_in(" up ", words.back()))
        return {.plays_once = true};
    for (const std::string& word : words) {
        const auto list = std::ranges::find_if(action_words, [&](std::string_view each) { return is_in(each, word); });
        extra_words += is_all_digits(word) || is_in(" take get ", word) ? 0 : 1;
        if (list == action_words.end()) continue;
        // The later purposes are the more particular: "Run attack" is an attack, and "Crouch idle" is neither.
        const auto purpose = static_cast<Purpose>(list - action_words.begin());
        if (!has_action ||
            (meaning.purpose != Purpose::attack && (purpose > meaning.purpose || purpose == Purpose::attack)))
            meaning = {purpose, static_cast<int>(place_in(*list, word))};
        has_action = true;
        loops = loops || is_in(looping_words, word);
    }
    // "Crouch idle" and "Block walk" go on for as long as the plain ones do.
    if (meaning.purpose == Purpose::other && has_action)
        loops = loops || is_in(action_words[0], words.back()) || is_in(action_words[1], words.back());
    meaning.rank += 1000 * extra_words;
    meaning.plays_once = has_action && meaning.purpose > Purpose::walk && !loops;
    return meaning;
}

}  // namespace bestiary::tools::packs
