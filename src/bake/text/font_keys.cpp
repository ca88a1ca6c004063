#include "bake/text/font_keys.h"

#include <algorithm>

#include <fmt/core.h>

#include "language/problems.h"
#include "model/text.h"

namespace bestiary::baker {
namespace {

constexpr int max_font_size = 512;
constexpr int max_outline_width = 16;
constexpr std::size_t max_files = 16;

Form<std::vector<Located>> files() { return form::list(form::text(), "a path, or a list of paths"); }

const Keys<FontDef>& font_keys() {
    // clang-format off
    static const Keys<FontDef> keys = {
        key("file", &FontDef::file, files(), "The font's file: TrueType, OpenType, BDF, BMFont text or a picture of a grid of letters. The default is `stock`, the built-in pixel font. With a list of files, each character comes from the first file that has it. `fonts.NAME = \"PATH\"` is short for setting only this key."),
        key("size", &FontDef::size, form::whole(1, max_font_size), "The font size, in pixels per em. A bitmap font is scaled to the nearest whole multiple of its own size. The default is a bitmap font's own size, or else a size that suits the game's `size`."),
        key("smooth", &FontDef::smooth, form::flag(), "Whether the letters of a TrueType or OpenType font are anti-aliased. The default is true."),
        key("color", &FontDef::color, form::color(), "A tint by which the letters' colours are multiplied. The default is white."),
        key("outline", &FontDef::outline, form::whole(0, max_outline_width), "The width of an outline around the letters, in pixels."),
        key("outline_color", &FontDef::outline_color, form::color(), "The colour of the letters' outline. The default is black."),
        key("shadow", &FontDef::shadow, form::point(), "The offset of the text's drop shadow, in pixels. By default there is no shadow."),
        key("shadow_color", &FontDef::shadow_color, form::color(), "The colour of the text's drop shadow. The default is black."),
        key("line_spacing", &FontDef::line_spacing, form::number(0.25, 4), "A factor that multiplies the distance from one line of text to the next."),
        key("language", &FontDef::language, form::text(), "A language tag such as `ja` or `sr`. Set it for an OpenType font whose letter shapes differ between languages."),
        key("frame", &FontDef::frame, form::size(limits::glyph_side), "For a font that is a picture of a grid, the size of each character's cell in pixels."),
        key("characters", &FontDef::characters, form::text(), "For a font that is a picture of a grid, the characters in its cells, row by row. A line break skips the rest of a row."),
    };
    // clang-format on
    return keys;
}

std::optional<FontDef> read_font(const Node& node, Problems& problems) {
    FontDef def{.place = line_of(node)};
    if (node.type == Node::Type::table) {
        read_keys(font_keys(), node, def, problems);
    } else if (node.type == Node::Type::text || node.type == Node::Type::list) {
        def.file = *files().read(node, problems);
    } else {
        wrong_form(node, "the path of a font, or a table", problems);
    }
    if (def.file.size() > max_files) {
        report(problems, node, fmt::format("this font is past the limit of {} files", max_files));
        def.file.resize(max_files);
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
            add_error(problems, font.name.place, "a game can have at most {} fonts", limits::fonts);
            break;
        }
    }
    return defs;
}

std::vector<KeyDoc> font_key_docs() { return docs_of(font_keys()); }

}  // namespace bestiary::baker
