// Imports the text atlases of libGDX and Spine, in both the old and the new syntax. A line with no colon names a page
// or a region, and the `key: value` lines after it are its fields.
#include <algorithm>
#include <array>

#include "core/limits.h"
#include "core/text.h"
#include "import/atlas/regions.h"
#include "import/atlas/skeletons.h"
#include "import/names.h"
#include "import/sprite/readers.h"

namespace bestiary::importers {
namespace {

struct GdxField {
    std::string_view key;
    std::string_view value;
    int line = 0;

    // Parses the value as `Count` comma-separated whole numbers, each from `-max` to `max`.
    template <std::size_t Count>
    std::array<int, Count> numbers(int max = limits::image_side) const {
        std::array<int, Count> found{};
        std::string_view rest = value;
        for (int& number : found) {
            const std::string_view word = stripped(&number == &found.back() ? rest : take_until(rest, ","));
            number = parse_number<int>(word).value_or(INT32_MIN);
            if (number >= -max && number <= max) continue;
            reject_at(line, R"("{}" must be {} whole number{} up to {})", key, Count, Count == 1 ? "" : "s", max);
        }
        return found;
    }
};

// A page or a region, with its fields.
struct GdxEntry {
    std::string_view name;
    int line = 0;
    std::map<std::string_view, GdxField> fields;

    const GdxField* find(std::string_view key) const {
        const auto found = fields.find(key);
        return found == fields.end() ? nullptr : &found->second;
    }
    bool has(std::string_view key) const { return fields.contains(key); }
    // The format marks a page with a blank line, but editing often loses or doubles that line, so the fields decide
    // instead.
    bool is_region() const { return has("xy") || has("bounds"); }
};

// Whether a line is a field and not a name. In the old syntax a name can contain a colon, but a region's fields are
// indented and a page has only a few known keys.
bool is_gdx_field(std::string_view line, bool fields_are_indented) {
    const std::size_t colon = line.find(':');
    if (colon == std::string_view::npos) return false;
    if (line.front() == ' ' || line.front() == '\t') return true;
    const std::string_view key = stripped(line.substr(0, colon));
    constexpr std::array page_keys{"size", "format", "filter", "repeat", "pma", "scale"};
    return std::ranges::find(page_keys, key) != page_keys.end() || !fields_are_indented;
}

template <typename Visit>
void each_gdx_entry(std::string_view text, Visit visit) {
    const bool fields_are_indented = text.find("  xy:") != std::string_view::npos;
    GdxEntry entry;
    LineReader lines(text);
    for (std::string_view line; lines.next(line);) {
        if (stripped(line).empty()) continue;
        if (is_gdx_field(line, fields_are_indented)) {
            const std::string_view key = stripped(line.substr(0, line.find(':')));
            if (key == "bounds" && entry.has(key))
                reject_at(lines.number(),
                          R"(this is a second "bounds" for one region; the name of a region cannot hold a colon)");
            entry.fields[key] = {key, stripped(line.substr(line.find(':') + 1)), lines.number()};
            continue;
        }
        if (entry.line != 0) visit(entry);
        entry = {stripped(line), lines.number()};
    }
    if (entry.line != 0) visit(entry);
}

// Returns a region's rotation in clockwise quarter turns. The file gives it anticlockwise.
int gdx_turns(const GdxField* rotate) {
    if (rotate == nullptr || rotate->value == "false") return 0;
    const int degrees = rotate->value == "true" ? 90 : rotate->numbers<1>(360)[0];
    if (degrees % 90 != 0) reject_at(rotate->line, "a turn of {} degrees is not supported", degrees);
    return (4 - degrees / 90) % 4;
}

// Reads a rectangle from the single field `both` of the new syntax, or from the fields `corner` and `size` of the old.
std::optional<Rect> gdx_rect(const GdxEntry& entry, const char* both, const char* corner, const char* size) {
    if (const GdxField* field = entry.find(both)) {
        const auto [x, y, width, height] = field->numbers<4>();
        return Rect{x, y, width, height};
    }
    const GdxField *first = entry.find(corner), *second = entry.find(size);
    if (second == nullptr) return std::nullopt;
    const auto [x, y] = first != nullptr ? first->numbers<2>() : std::array{0, 0};
    const auto [width, height] = second->numbers<2>();
    return Rect{x, y, width, height};
}

AtlasRegion gdx_region(const GdxEntry& entry) {
    const std::optional<Rect> area = gdx_rect(entry, "bounds", "xy", "size");
    if (!area || area->width < 0 || area->height < 0)
        reject_at(entry.line, R"(the region "{:.80}" needs a size)", entry.name);
    Rect whole = gdx_rect(entry, "offsets", "offset", "orig").value_or(Rect{});
    if (whole.width <= 0 || whole.height <= 0) whole = {0, 0, area->width, area->height};
    AtlasRegion region{.frame = {.size = {whole.width, whole.height}, .name = std::string(entry.name)},
                       .area = *area,
                       // The file's y is from the bottom.
                       .offset = {whole.x, whole.height - whole.y - area->height},
                       .turns = gdx_turns(entry.find("rotate")),
                       .line = entry.line};
    const GdxField* index = entry.find("index");
    if (const int number = index != nullptr ? index->numbers<1>(INT32_MAX)[0] : -1; number >= 0)
        region.frame.index = number;
    return region;
}

}  // namespace

bool is_libgdx(std::string_view text) {
    LineReader lines(text.substr(0, 4096));
    for (std::string_view line; lines.next(line);) {
        if (stripped(line).starts_with("xy:") || stripped(line).starts_with("bounds:")) return true;
    }
    return false;
}

SourceSprite import_libgdx(std::string_view text, ImportJob& job) {
    RegionAtlas atlas(job);
    bool has_page = false;
    each_gdx_entry(text, [&](const GdxEntry& entry) {
        if (entry.is_region()) {
            if (!has_page) reject_at(entry.line, "an atlas must begin with the name of its image");
            return atlas.add(gdx_region(entry));
        }
        const bool is_page = entry.fields.empty() || entry.has("size") || entry.has("filter") || entry.has("format") ||
                             entry.has("pma") || entry.has("repeat");
        if (!is_page || entry.has("index") || entry.has("rotate"))
            reject_at(entry.line, R"(the region "{:.80}" needs "bounds" or "xy")", entry.name);
        const GdxField *size = entry.find("size"), *pma = entry.find("pma");
        const auto [width, height] = size != nullptr ? size->numbers<2>() : std::array{0, 0};
        atlas.begin_page(std::string(entry.name), entry.line, Size{width, height},
                         pma != nullptr && pma->value == "true");
        has_page = true;
    });
    SourceSprite sprite = atlas.finish("libgdx");
    sprite.tags = tags_from_names(sprite.frames);
    warn_of_skeleton_parts(sprite, job);
    return sprite;
}

}  // namespace bestiary::importers
