#include "import/level/tiled/world.h"

#include <algorithm>
#include <regex>

#include "core/text.h"
#include "import/level/level_formats.h"
#include "import/level/map_job.h"

namespace bestiary::importers {
namespace {

int world_pixels(const JsonValue& table, const char* key, int otherwise = 0) {
    return table.whole_or(key, otherwise, -limits::world_side, limits::world_side);
}

std::regex compile_pattern(const JsonValue& source) try {
    constexpr std::size_t longest = 200;
    if (source.text().size() > longest) source.fail("at most 200 characters");
    auto syntax = std::regex::ECMAScript;
#ifdef __GLIBCXX__
    // Without this, a pattern such as "(a*)*b" takes time that is exponential in the length of a file's name.
    syntax |= std::regex_constants::__polynomial;
#endif
    std::regex pattern(source.text(), syntax);
    if (pattern.mark_count() != 2) source.fail("a pattern that captures two numbers, x and y");
    return pattern;
} catch (const std::regex_error&) {
    source.fail("a regular expression");
}

// A pattern finds maps by their files' names, which hold their column and their row.
void add_pattern(const JsonValue& source, const std::vector<std::string>& neighbours, std::vector<WorldMap>& maps) {
    const std::regex pattern = compile_pattern(source["regexp"]);
    for (const std::string& name : neighbours) {
        std::smatch match;
        if (!is_map_name(name) || !std::regex_search(name, match, pattern)) continue;
        const auto along = [&](std::size_t group, const char* multiplier, const char* offset) {
            const std::int64_t at =
                std::int64_t{parse_number<int>(match.str(group)).value_or(0)} * world_pixels(source, multiplier, 1) +
                world_pixels(source, offset);
            if (std::abs(at) > limits::world_side) reject_at(source.line, R"("{:.60}" is too far away)", name);
            return static_cast<int>(at);
        };
        maps.push_back({name, {along(1, "multiplierX", "offsetX"), along(2, "multiplierY", "offsetY")}, source.line});
        check_limit(std::ssize(maps), limits::levels, "maps");
    }
}

}  // namespace

Result<std::vector<WorldMap>> import_tiled_world(std::string_view bytes,
                                                 const std::vector<std::string>& neighbours) try {
    constexpr std::int64_t most_patterns = 64;
    const JsonValue root = parse_json(bytes);
    check_limit(std::ssize(root.list_or_empty("maps")), limits::levels, "maps");
    check_limit(std::ssize(root.list_or_empty("patterns")), most_patterns, "patterns");
    std::vector<WorldMap> maps;
    for (const JsonValue& map : root.list_or_empty("maps"))
        maps.push_back({map["fileName"].text(), {world_pixels(map, "x"), world_pixels(map, "y")}, map.line});
    for (const JsonValue& pattern : root.list_or_empty("patterns")) add_pattern(pattern, neighbours, maps);
    if (maps.empty()) reject("this world has no maps, and none of its patterns matches a file in its folder");
    return maps;
} catch (const ImportError& error) {
    return Problem{{"", error.line}, error.what()};
}

}  // namespace bestiary::importers
