#include "bake/sprite/clip_directions.h"

#include <algorithm>
#include <map>
#include <set>

#include "core/text.h"
#include "import/names.h"

namespace bestiary::baker {
namespace {

// The styles in which a direction can be written. A sprite that uses one style for some clips probably uses it for all.
enum class Style : std::uint8_t { words, letters, degrees };

// A word for one end of an axis. `sign` is 1 for right or down, and -1 for left or up.
struct AxisWord {
    std::string_view word;
    int sign;
};

constexpr auto verticals = std::to_array<AxisWord>({{"down", 1},
                                                    {"up", -1},
                                                    {"front", 1},
                                                    {"back", -1},
                                                    {"south", 1},
                                                    {"north", -1},
                                                    {"bottom", 1},
                                                    {"top", -1},
                                                    {"d", 1},
                                                    {"u", -1},
                                                    {"s", 1},
                                                    {"n", -1}});
constexpr auto horizontals = std::to_array<AxisWord>(
    {{"right", 1}, {"left", -1}, {"east", 1}, {"west", -1}, {"r", 1}, {"l", -1}, {"e", 1}, {"w", -1}});
// The compass points that lie between the eight main directions, clockwise from east-south-east.
constexpr auto half_winds = std::to_array<std::string_view>({"ese", "sse", "ssw", "wsw", "wnw", "nnw", "nne", "ene"});

// After one of these verbs, "up", "down" or "back" is usually part of the action's name, as in `get_up`.
constexpr auto phrasal_verbs = std::to_array<std::string_view>(
    {"get",   "getting", "stand", "sit",   "lie",   "lay",  "jump", "look",   "climb",  "pick", "put",   "wake",
     "knock", "knocked", "fall",  "power", "level", "wind", "cool", "crouch", "ladder", "pull", "charge"});

constexpr int eighth = 8192;  // An eighth of a turn, in the units of `Angle`.
constexpr std::size_t max_direction_length = 16;

constexpr std::string_view name_separators = " _-./:,|()[]";

bool is_separator(char c) { return name_separators.find(c) != std::string_view::npos; }
bool is_vertical(Angle angle) { return angle == angle.mirrored(); }

Angle angle_from(int x, int y) {
    const int eighths = x == 0 ? 2 * y : x > 0 ? y : 4 - y;
    return {static_cast<std::uint16_t>(eighths * eighth)};
}

// Returns every direction by its lower-case name without separators, such as "downleft".
const std::map<std::string, Angle>& directions_by_letters() {
    static const std::map<std::string, Angle> table = [] {
        std::map<std::string, Angle> all;
        for (const AxisWord& x : horizontals) all.emplace(x.word, angle_from(x.sign, 0));
        for (const AxisWord& y : verticals) {
            all.emplace(y.word, angle_from(0, y.sign));
            for (const AxisWord& x : horizontals) {
                const bool letters = x.word.size() == 1;
                if (letters != (y.word.size() == 1)) continue;
                const bool compass_x = x.word == "e" || x.word == "w";
                if (letters && compass_x != (y.word == "s" || y.word == "n")) continue;
                all.emplace(std::string(y.word).append(x.word), angle_from(x.sign, y.sign));
                if (!compass_x) all.emplace(std::string(x.word).append(y.word), angle_from(x.sign, y.sign));
            }
        }
        for (std::size_t i = 0; i < half_winds.size(); ++i) {
            all.emplace(half_winds[i], Angle{static_cast<std::uint16_t>(i * eighth + eighth / 2)});
        }
        return all;
    }();
    return table;
}

std::string letters_of(std::string_view text) {
    std::string letters = lower_case(text);
    std::erase_if(letters, is_separator);
    return letters;
}

// Whether a word can begin at `at`: after a separator, or as in walkLeft, NEWalk and walk45.
bool starts_word(std::string_view name, std::size_t at) {
    if (at == 0) return true;
    const char before = name[at - 1];
    const char here = name[at];
    if (before == '.' && is_ascii_digit(here) && at >= 2 && is_ascii_digit(name[at - 2])) return false;
    if (is_separator(here)) return false;
    if (is_separator(before) || is_ascii_digit(before) != is_ascii_digit(here)) return true;
    return is_ascii_upper(here) && (!is_ascii_upper(before) || (at + 1 < name.size() && is_ascii_lower(name[at + 1])));
}

// One possible way to split a name into a clip and a direction.
struct NameParse {
    std::string clip;
    Style style = Style::words;
    std::optional<Angle> angle;  // Empty if the suffix only numbers the clip, as in `attack_2` or `attack_b`.
    bool certain = false;        // The name clearly holds a direction, whatever the other names are.
};

// Tries to read `affix`, the prefix or suffix of a name, as a direction. `clip` is the rest of the name.
std::optional<NameParse> read_affix(std::string_view clip, std::string_view affix, Angle side_angle) {
    affix = stripped(affix, name_separators);
    if (affix.empty()) return std::nullopt;
    NameParse parse{.clip = std::string(stripped(clip, name_separators))};
    const std::string letters = letters_of(affix);
    if (std::ranges::all_of(letters, is_ascii_digit)) {
        if (!std::ranges::all_of(affix, [](char c) { return is_ascii_digit(c) || c == '.'; })) return std::nullopt;
        parse.style = Style::degrees;
        const std::optional<Angle> angle = direction_in_degrees(affix);
        // A number counts as a direction only if it is a multiple of a 16th or a 24th of a turn.
        const auto divides = [&](int parts) {
            return angular_distance({static_cast<std::uint16_t>(angle->raw * parts)}, {}) <= parts / 2;
        };
        if (angle && (divides(16) || divides(24))) parse.angle = angle;
        // A diagonal, such as 45 or 135, is unlikely to be anything but a direction.
        parse.certain = parse.angle && parse.angle->raw % (2 * eighth) == eighth;
        return parse;
    }
    parse.angle = letters == "side" ? side_angle : direction_in_words(affix);
    if (!parse.angle && letters.size() > 1) return std::nullopt;
    parse.style = letters.size() <= 3 && letters != "up" && letters != "top" ? Style::letters : Style::words;
    parse.certain = letters.size() > 1 && letters != "side" && !is_vertical(*parse.angle);
    return parse;
}

// Finds the longest direction at the end of the name, or else at its start. If there is none but the name ends in a
// counter, as `attack_2` does, the result has no angle.
std::optional<NameParse> read_name(std::string_view name, Angle side_angle) {
    std::optional<NameParse> counter;
    for (std::size_t at = name.size() - std::min(name.size(), max_direction_length); at < name.size(); ++at) {
        if (!starts_word(name, at)) continue;
        std::optional<NameParse> parse = read_affix(name.substr(0, at), name.substr(at), side_angle);
        if (parse && parse->angle) {
            parse->certain = parse->certain && !parse->clip.empty();
            return parse;
        }
        if (parse) counter = std::move(parse);
    }
    for (std::size_t at = std::min(name.size(), max_direction_length + 1); at-- > 1;) {
        if (!starts_word(name, at)) continue;
        std::optional<NameParse> parse = read_affix(name.substr(at), name.substr(0, at), side_angle);
        if (parse && parse->angle && parse->style != Style::degrees) {
            parse->certain = false;  // A lone left_hook is not a hook that faces left.
            return parse;
        }
    }
    return counter;
}

// What is known from all the names that would belong to one clip.
struct ClipEvidence {
    std::set<std::uint16_t> angles;
    // The styles in which some name's suffix is only a counter. All suffixes in those styles are then counters.
    std::set<Style> counting;
    bool sideways = false;  // Some name has a direction other than straight up or down.
};

bool is_phrasal(const std::string& clip) { return std::ranges::find(phrasal_verbs, clip) != phrasal_verbs.end(); }

}  // namespace

std::optional<Angle> direction_in_words(std::string_view text) {
    const auto found = directions_by_letters().find(letters_of(text));
    return found == directions_by_letters().end() ? std::nullopt : std::optional(found->second);
}

std::optional<Angle> direction_in_degrees(std::string_view text) {
    const bool half = text.ends_with(".5");
    if (half) text.remove_suffix(2);
    const unsigned whole = parse_number<unsigned>(text).value_or(361);
    if (whole > 360) return std::nullopt;
    // This is the angle in half degrees. 22 and 23 become 22.5, 67 and 68 become 67.5, and so on.
    const std::int64_t halves = 2 * whole + (half || whole % 45 == 22 ? 1 : whole % 45 == 23 ? -1 : 0);
    return Angle::degrees(Number::from_raw(halves * Number::one / 2));
}

std::vector<std::string> direction_spellings() {
    std::vector<std::string> spellings;
    for (const auto& [letters, angle] : directions_by_letters()) spellings.push_back(letters);
    for (const AxisWord& y : verticals) {
        for (const AxisWord& x : horizontals) {
            if (x.word.size() == 1 || y.word.size() == 1) continue;
            for (const char* joint : {"_", "-"}) spellings.push_back(std::string(y.word).append(joint).append(x.word));
        }
    }
    return spellings;
}

std::vector<DirectedName> split_directions(const std::vector<std::string>& names, Angle side_angle) {
    std::vector<std::optional<NameParse>> parses;
    std::map<std::string, ClipEvidence> evidence_by_clip;
    for (const std::string& name : names) {
        const std::optional<NameParse>& parse = parses.emplace_back(read_name(name, side_angle));
        if (parse && !parse->angle) evidence_by_clip[lower_case(parse->clip)].counting.insert(parse->style);
    }
    for (std::optional<NameParse>& parse : parses) {
        if (!parse) continue;
        ClipEvidence& evidence = evidence_by_clip[lower_case(parse->clip)];
        if (!parse->angle || evidence.counting.contains(parse->style)) {
            parse.reset();
            continue;
        }
        evidence.angles.insert(parse->angle->raw);
        evidence.sideways = evidence.sideways || !is_vertical(*parse->angle);
    }

    std::set<Style> styles_in_use;
    for (std::optional<NameParse>& parse : parses) {
        if (!parse) continue;
        const std::string clip = lower_case(parse->clip);
        const ClipEvidence& evidence = evidence_by_clip[clip];
        if (!evidence.sideways && is_phrasal(clip)) {
            parse.reset();
        } else if (evidence.angles.size() > 1) {
            parse->certain = true;
            styles_in_use.insert(parse->style);
        }
    }

    std::vector<DirectedName> split;
    for (std::size_t i = 0; i < names.size(); ++i) {
        const std::optional<NameParse>& parse = parses[i];
        if (parse && (parse->certain || (styles_in_use.contains(parse->style) && !parse->clip.empty()))) {
            // Tags that are only directions are nearly always a walk cycle.
            split.push_back({parse->clip.empty() ? "walk" : parse->clip, parse->angle});
        } else {
            split.push_back({names[i]});
        }
    }
    return split;
}

int angular_distance(Angle a, Angle b) {
    const int turn = static_cast<std::uint16_t>(a.raw - b.raw);
    return std::min(turn, 65536 - turn);
}

}  // namespace bestiary::baker
