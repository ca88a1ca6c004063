#include "bake/sprite/clip_directions.h"

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "core/text.h"

namespace bestiary::baker {
namespace {

// Ways of naming directions. A sprite that uses one for some clips probably uses it for the others.
enum class Style : std::uint8_t { words, letters, degrees };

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
// Sixteenths of a turn, from east-south-east on.
constexpr auto half_winds = std::to_array<std::string_view>({"ese", "sse", "ssw", "wsw", "wnw", "nnw", "nne", "ene"});

// After these, "up", "down" and "back" are usually part of the action.
constexpr auto phrasal_verbs = std::to_array<std::string_view>(
    {"get",   "getting", "stand", "sit",   "lie",   "lay",  "jump", "look",   "climb",  "pick", "put",   "wake",
     "knock", "knocked", "fall",  "power", "level", "wind", "cool", "crouch", "ladder", "pull", "charge"});

constexpr int eighth = 8192;
constexpr std::size_t longest_direction = 16;

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_upper(char c) { return c >= 'A' && c <= 'Z'; }
bool is_lower(char c) { return c >= 'a' && c <= 'z'; }
bool is_separator(char c) { return std::string_view(" _-./:,|()[]").find(c) != std::string_view::npos; }
bool is_vertical(Angle angle) { return angle == angle.mirrored(); }

Angle angle_from(int x, int y) {
    const int eighths = x == 0 ? 2 * y : x > 0 ? y : 4 - y;
    return {static_cast<std::uint16_t>(eighths * eighth)};
}

// By their letters alone: "downleft".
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

std::string_view trimmed(std::string_view text) {
    while (!text.empty() && is_separator(text.front())) text.remove_prefix(1);
    while (!text.empty() && is_separator(text.back())) text.remove_suffix(1);
    return text;
}

// Whether a word can begin at `at`: after a separator, or as in walkLeft, NEWalk and walk45.
bool starts_word(std::string_view name, std::size_t at) {
    if (at == 0) return true;
    const char before = name[at - 1];
    const char here = name[at];
    if (before == '.' && is_digit(here) && at >= 2 && is_digit(name[at - 2])) return false;
    if (is_separator(here)) return false;
    if (is_separator(before) || is_digit(before) != is_digit(here)) return true;
    return is_upper(here) && (!is_upper(before) || (at + 1 < name.size() && is_lower(name[at + 1])));
}

// A name that might hold a direction.
struct Reading {
    std::string clip;
    Style style = Style::words;
    std::optional<Angle> angle;  // None for a number or letter that only counts, as in attack_2 and attack_b.
    bool certain = false;        // It needs no other name to bear it out.
};

std::optional<Reading> read_affix(std::string_view clip, std::string_view affix, Angle side) {
    affix = trimmed(affix);
    if (affix.empty()) return std::nullopt;
    Reading reading{.clip = std::string(trimmed(clip))};
    const std::string letters = letters_of(affix);
    if (std::all_of(letters.begin(), letters.end(), is_digit)) {
        if (!std::all_of(affix.begin(), affix.end(), [](char c) { return is_digit(c) || c == '.'; }))
            return std::nullopt;
        reading.style = Style::degrees;
        const std::optional<Angle> angle = direction_in_degrees(affix);
        const auto divides = [&](int parts) {
            return turn_between({static_cast<std::uint16_t>(angle->raw * parts)}, {}) <= parts / 2;
        };
        if (angle && (divides(16) || divides(24))) reading.angle = angle;
        reading.certain = reading.angle && reading.angle->raw % (2 * eighth) == eighth;
        return reading;
    }
    reading.angle = letters == "side" ? side : direction_in_words(affix);
    if (!reading.angle && letters.size() > 1) return std::nullopt;
    reading.style = letters.size() <= 3 && letters != "up" && letters != "top" ? Style::letters : Style::words;
    reading.certain = letters.size() > 1 && letters != "side" && !is_vertical(*reading.angle);
    return reading;
}

// The longest direction at the end of the name, or else at its start.
std::optional<Reading> read_name(std::string_view name, Angle side) {
    std::optional<Reading> counter;
    for (std::size_t at = name.size() - std::min(name.size(), longest_direction); at < name.size(); ++at) {
        if (!starts_word(name, at)) continue;
        std::optional<Reading> reading = read_affix(name.substr(0, at), name.substr(at), side);
        if (reading && reading->angle) {
            reading->certain = reading->certain && !reading->clip.empty();
            return reading;
        }
        if (reading) counter = std::move(reading);
    }
    for (std::size_t at = std::min(name.size(), longest_direction + 1); at-- > 1;) {
        if (!starts_word(name, at)) continue;
        std::optional<Reading> reading = read_affix(name.substr(at), name.substr(0, at), side);
        if (reading && reading->angle && reading->style != Style::degrees) {
            reading->certain = false;  // A lone left_hook is not a hook that faces left.
            return reading;
        }
    }
    return counter;
}

// What the names that share a clip say together.
struct Family {
    std::set<std::uint16_t> angles;
    std::set<Style> counting;  // Styles in which some member only counts, and so all do.
    bool sideways = false;
};

bool is_phrasal(const std::string& clip) {
    return std::find(phrasal_verbs.begin(), phrasal_verbs.end(), clip) != phrasal_verbs.end();
}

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
    const std::int64_t halves = 2 * whole + (half || whole % 45 == 22 ? 1 : whole % 45 == 23 ? -1 : 0);
    return Angle::degrees(Number::from_raw(halves * Number::one / 2));
}

const std::vector<std::string>& direction_names() {
    static const std::vector<std::string> names = {"right", "down_right", "down", "down_left",
                                                   "left",  "up_left",    "up",   "up_right"};
    return names;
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

std::vector<DirectedName> split_directions(const std::vector<std::string>& names, Angle side) {
    std::vector<std::optional<Reading>> readings;
    std::map<std::string, Family> families;
    for (const std::string& name : names) {
        const std::optional<Reading>& reading = readings.emplace_back(read_name(name, side));
        if (reading && !reading->angle) families[lower_case(reading->clip)].counting.insert(reading->style);
    }
    for (std::optional<Reading>& reading : readings) {
        if (!reading) continue;
        Family& family = families[lower_case(reading->clip)];
        if (!reading->angle || family.counting.contains(reading->style)) {
            reading.reset();
            continue;
        }
        family.angles.insert(reading->angle->raw);
        family.sideways = family.sideways || !is_vertical(*reading->angle);
    }

    std::set<Style> styles_in_use;
    for (std::optional<Reading>& reading : readings) {
        if (!reading) continue;
        const std::string clip = lower_case(reading->clip);
        const Family& family = families[clip];
        if (!family.sideways && is_phrasal(clip)) {
            reading.reset();
        } else if (family.angles.size() > 1) {
            reading->certain = true;
            styles_in_use.insert(reading->style);
        }
    }

    std::vector<DirectedName> split;
    for (std::size_t i = 0; i < names.size(); ++i) {
        const std::optional<Reading>& reading = readings[i];
        if (reading && (reading->certain || (styles_in_use.contains(reading->style) && !reading->clip.empty()))) {
            // Tags that are only directions are nearly always a walk cycle.
            split.push_back({reading->clip.empty() ? "walk" : reading->clip, reading->angle});
        } else {
            split.push_back({names[i]});
        }
    }
    return split;
}

int turn_between(Angle a, Angle b) {
    const int turn = static_cast<std::uint16_t>(a.raw - b.raw);
    return std::min(turn, 65536 - turn);
}

}  // namespace bestiary::baker
