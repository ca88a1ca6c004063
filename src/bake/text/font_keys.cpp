#include "bake/text/font_keys.h"

#include <algorithm>

#include <fmt/core.h>

#include "bake/text/typesetter.h"

namespace bestiary::baker {
namespace {

constexpr int largest_size = 512;
constexpr int widest_outline = 16;
constexpr std::size_t most_files = 16;

Form<std::vector<Located>> files() { return form::list(form::text(), "a path, or a list of paths"); }

const Keys<FontDef>& font_keys() {
    static const Keys<FontDef> keys = {
        key("file", &FontDef::file, files(),
            "A TrueType, OpenType, BDF or BMFont text file, a PNG grid, or `stock`, the built-in pixel font and the "
            "default. Each character comes from the first that has it. `fonts.NAME = \"PATH\"` is short for this."),
        key("size", &FontDef::size, form::whole(1, largest_size),
            "Pixels to the em. A bitmap font takes its nearest whole multiple. The default is a bitmap font's own "
            "size, or else suits the game's `size`."),
        key("smooth", &FontDef::smooth, form::flag(),
            "Whether TrueType and OpenType letters have soft edges. The default is true."),
        key("color", &FontDef::color, form::color(), "Multiplies the letters' colours. The default is white."),
        key("outline", &FontDef::outline, form::whole(0, widest_outline), "The width of a line around the letters."),
        key("outline_color", &FontDef::outline_color, form::color(), "The default is black."),
        key("shadow", &FontDef::shadow, form::point(), "How far a shadow falls. The default is none."),
        key("shadow_color", &FontDef::shadow_color, form::color(), "The default is black."),
        key("line_spacing", &FontDef::line_spacing, form::number(0.25, 4),
            "Multiplies the distance from one line to the next."),
        key("language", &FontDef::language, form::text(),
            "A tag such as `ja` or `sr`, for an OpenType font whose letters differ between languages."),
        key("frame", &FontDef::frame, form::size(limits::glyph_side), "The size of a PNG grid's cells."),
        key("characters", &FontDef::characters, form::text(),
            "What a PNG grid's cells hold, row by row. A line end skips the rest of a row."),
    };
    return keys;
}

std::optional<FontDef> read_font(const Node& node, Problems& problems) {
    FontDef def{.place = {node.place.file, node.place.line}};
    if (node.type == Node::Type::table) {
        read_keys(font_keys(), node, def, problems);
    } else if (node.type == Node::Type::text || node.type == Node::Type::list) {
        def.file = *files().read(node, problems);
    } else {
        wrong_form(node, "the path of a font, or a table", problems);
    }
    if (def.file.size() > most_files) {
        report(problems, node, fmt::format("this font is past the limit of {} files", most_files));
        def.file.resize(most_files);
    }
    return def;
}

}  // namespace

std::vector<Named<FontDef>> read_font_defs(const Node* fonts, Problems& problems) {
    std::vector<Named<FontDef>> defs = {{{"text"}}, {{"title"}}};
    if (fonts == nullptr) return defs;
    auto given = form::named(Form<FontDef>{"", read_font}, "a table of fonts").read(*fonts, problems);
    if (!given) return defs;
    for (Named<FontDef>& font : *given) {
        const auto same = std::ranges::find(defs, font.name.text, [](const auto& def) { return def.name.text; });
        if (same != defs.end()) {
            *same = std::move(font);
        } else if (defs.size() < limits::fonts) {
            defs.push_back(std::move(font));
        } else {
            problems.push_back({font.name.place, fmt::format("a game can have at most {} fonts", limits::fonts)});
            break;
        }
    }
    return defs;
}

std::vector<KeyDoc> font_key_docs() { return docs_of(font_keys()); }

}  // namespace bestiary::baker
