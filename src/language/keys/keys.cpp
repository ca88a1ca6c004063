// Implements the forms of simple TOML values, and the error messages for a wrong value or an unknown key.
#include "language/keys/keys.h"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "core/limits.h"
#include "core/text.h"
#include "language/keys/definitions.h"
#include "language/keys/forms.h"
#include "language/names.h"
#include "language/problems.h"
#include "model/color_text.h"

namespace bestiary::language {
namespace {

// Describes a value briefly, for an error message.
DeveloperText quoted_value(const Node& node) {
    switch (node.type) {
        case Node::Type::table: return "a table";
        case Node::Type::text: return developer_text("the text \"{:.60}\"", node.text);
        case Node::Type::number: return decimal_text(node.number);
        case Node::Type::flag: return node.flag ? "true" : "false";
        case Node::Type::list: break;
    }
    if (node.children.size() > 6) return developer_text("a list of {}", node.children.size());
    DeveloperText items;
    for (const Node& child : node.children) items += (&child == node.children.data() ? "" : ", ") + quoted_value(child);
    return "[" + items + "]";
}

bool within(const Node& node, Number min, Number max) {
    return node.type == Node::Type::number && node.number >= min && node.number <= max;
}

bool is_whole(const Node& node, int min, int max) {
    return within(node, min, max) && node.number.raw % Number::one == 0;
}

int whole_of(const Node& node) { return static_cast<int>(node.number.raw / Number::one); }

bool is_list(const Node& node, std::size_t count) {
    return node.type == Node::Type::list && node.children.size() == count;
}

template <typename T>
std::optional<T> whole_pair(const Node& node, int min, int max) {
    const std::vector<Node>& items = node.children;
    if (!is_list(node, 2) || !is_whole(items[0], min, max) || !is_whole(items[1], min, max)) return std::nullopt;
    return T{whole_of(items[0]), whole_of(items[1])};
}

bool is_length(const Node& node) { return within(node, 0.01, limits::image_side); }
bool is_offset(const Node& node) { return within(node, -limits::image_side, limits::image_side); }

// Whether the key would be valid at the top level of its file. It is always false outside game.toml and creatures/.
bool is_top_level_key(const Node& node) {
    const bool is_game = node.place.file == "game.toml";
    if (!is_game && !node.place.file.starts_with("creatures/")) return false;
    const std::vector<KeyDoc>& keys = is_game ? game_form().schema.keys : creature_form().schema.keys;
    return std::any_of(keys.begin(), keys.end(), [&](const KeyDoc& key) { return key.name == node.key; });
}

// Returns the paths of the keys of this name in a file's tables, such as "camera.zoom". With `at_top`, the file's
// top-level keys count too.
std::string paths_to(const std::string& name, const std::vector<KeyDoc>& file, bool at_top) {
    if (at_top && find_key(file, name) != nullptr) return name;
    std::string paths;
    for (const KeyDoc& table : file) {
        const auto has_key = [&](const ValueSchema& schema) { return find_key(schema.keys, name) != nullptr; };
        const std::vector<ValueSchema>& forms = table.schema.parts;
        if (has_key(table.schema) ||
            (table.schema.type == ValueSchema::Type::either && std::any_of(forms.begin(), forms.end(), has_key)))
            paths += fmt::format("{}{}.{}", paths.empty() ? "" : " or ", table.name, name);
    }
    return paths;
}

// Says in which table or file an unknown key belongs, or returns an empty string.
std::string where_key_belongs(const Node& node, bool in_creature) {
    const std::vector<KeyDoc>&game = game_form().schema.keys, &creature = creature_form().schema.keys;
    const bool in_game = node.place.file == "game.toml";
    const std::string of_game = paths_to(node.key, game, !in_game),
                      of_creature = paths_to(node.key, creature, !in_creature);
    if (const std::string& here = in_game ? of_game : of_creature; (in_game || in_creature) && !here.empty())
        return fmt::format("; did you mean {}?", here);
    if (!of_game.empty()) return fmt::format("; {} belongs in game.toml", of_game);
    if (!of_creature.empty()) return fmt::format("; {} belongs in a creature's file", of_creature);
    if (!in_creature || node.type != Node::Type::flag) return "";
    return fmt::format(R"(; a trait goes in like, as in like = ["chaser", "{:.60}"], and a variable goes in vars)",
                       node.key);
}

}  // namespace

std::nullopt_t wrong_form(const Node& node, const DeveloperText& description, Problems& problems) {
    return add_error(problems, line_of(node), "\"{}\" must be {}, not {}", node.key, description, quoted_value(node));
}

void report_unknown_key(const Node& node, const std::vector<std::string>& known, Problems& problems) {
    if constexpr (!has_developer_text) return add_problem(problems, line_of(node), {});
    // New users often write these keys at the top level of a creature's file, instead of in the table that they belong
    // to.
    constexpr std::array<std::pair<std::string_view, std::string_view>, 6> nested{{{"speed", "body"},
                                                                                   {"sight", "senses"},
                                                                                   {"damage", "states.attack.hit"},
                                                                                   {"palettes", "sprite"},
                                                                                   {"clips", "sprite"},
                                                                                   {"pivot", "sprite"}}};
    const bool in_creature = position_in(known, "senses").has_value();
    std::string fix = suggestion(node.key, known);
    // In TOML, a line that is added at the end of a file belongs to the file's last [table].
    if (!fix.ends_with('?') && is_top_level_key(node))
        fix = " in this table; it is a top-level key, so move it above the file's first [table] line";
    if (fix.empty() && (in_creature || position_in(known, "ambient"))) fix = where_key_belongs(node, in_creature);
    for (const auto& [key, table] : nested) {
        if (in_creature && node.key == key) fix = fmt::format("; did you mean {}.{}?", table, key);
    }
    if (node.key == "frames" && position_in(known, "clips")) fix = "; a clip has those, as in clips.idle.frames";
    if (node.key == "launch" && position_in(known, "bounce")) fix = R"(; did you mean "bounce"?)";
    report(problems, node, fmt::format("unknown key \"{}\"{}", node.key, fix));
}

namespace form {

using Is = ValueSchema::Type;

Form<bool> flag() {
    return plain<bool>("true or false", schemas::of(Is::flag), [](const Node& node) {
        return node.type == Node::Type::flag ? std::optional(node.flag) : std::nullopt;
    });
}

Form<Located> text() {
    return plain<Located>("text", schemas::of(Is::text), [](const Node& node) {
        return node.type == Node::Type::text ? std::optional(Located{node.text, line_of(node)}) : std::nullopt;
    });
}

Form<int> whole(int min, int max) {
    return plain<int>(
        developer_text("a whole number from {} to {}", min, max), schemas::of(Is::whole, min, max),
        [=](const Node& node) { return is_whole(node, min, max) ? std::optional(whole_of(node)) : std::nullopt; });
}

Form<Number> number(Number min, Number max) {
    return plain<Number>(developer_text("a number from {} to {}", decimal_text(min), decimal_text(max)),
                         schemas::of(Is::number, min.to_double(), max.to_double()), [=](const Node& node) {
                             return within(node, min, max) ? std::optional(node.number) : std::nullopt;
                         });
}

Form<Fixed> pixels(int min, int max) {
    return converted<Fixed>(number(min, max), [](Number value, const Node&) { return value.to_fixed(); });
}

Form<Time> seconds() {
    return plain<Time>("seconds, from 0 to 3600", schemas::of(Is::number, 0, 3600), [](const Node& node) {
        return within(node, 0, 3600) ? std::optional(Time::seconds(node.number)) : std::nullopt;
    });
}

Form<Color> color() {
    const DeveloperText description = R"("#rrggbb" or "#rrggbbaa")";
    return plain<Color>(description, schemas::of(Is::text), [](const Node& node) {
        return node.type == Node::Type::text ? parse_color(node.text) : std::nullopt;
    });
}

Form<Point> point() {
    return plain<Point>("[x, y] in whole pixels", schemas::of(Is::tuple, 2, 2), [](const Node& node) {
        return whole_pair<Point>(node, -limits::image_side, limits::image_side);
    });
}

Form<Size> size(int max) {
    return plain<Size>(developer_text("[width, height] in whole pixels, from 1 to {}", max),
                       schemas::of(Is::tuple, 2, 2), [=](const Node& node) { return whole_pair<Size>(node, 1, max); });
}

Form<Vec2> extent() {
    return plain<Vec2>(
        "[width, height], above 0 and at most 16384", schemas::of(Is::tuple, 2, 2), [](const Node& node) {
            const bool fits = is_list(node, 2) && is_length(node.children[0]) && is_length(node.children[1]);
            return fits ? std::optional(to_vec2(node)) : std::nullopt;
        });
}

Form<Box> box() {
    return plain<Box>("[x, y, width, height] with a size above 0", schemas::of(Is::tuple, 4, 4),
                      [](const Node& node) -> std::optional<Box> {
                          const std::vector<Node>& items = node.children;
                          if (!is_list(node, 4) || !is_offset(items[0]) || !is_offset(items[1])) return std::nullopt;
                          if (!is_length(items[2]) || !is_length(items[3])) return std::nullopt;
                          return Box{items[0].number.to_fixed(), items[1].number.to_fixed(), items[2].number.to_fixed(),
                                     items[3].number.to_fixed()};
                      });
}

Form<FrameRange> frame_range() {
    return plain<FrameRange>("[first, last], counted from 0", schemas::of(Is::tuple, 2, 2), [](const Node& node) {
        const std::optional<FrameRange> range = whole_pair<FrameRange>(node, 0, limits::frames - 1);
        return range && range->first <= range->last ? range : std::nullopt;
    });
}

Form<const Node*> node(DeveloperText description, ValueSchema schema) {
    return {std::move(description), [](const Node& value, Problems&) { return std::optional(&value); },
            std::move(schema)};
}

Form<std::size_t> one_of(std::vector<std::string> names) {
    DeveloperText description;
    for (std::size_t i = 0; i < names.size(); ++i) {
        description += developer_text("{}\"{}\"", i == 0 ? "" : i + 1 == names.size() ? " or " : ", ", names[i]);
    }
    const ValueSchema words{.type = Is::text, .words = names};
    return plain<std::size_t>(description, words, [names = std::move(names)](const Node& value) {
        return value.type == Node::Type::text ? position_in(names, lower_case(value.text)) : std::nullopt;
    });
}

}  // namespace form
}  // namespace bestiary::language
