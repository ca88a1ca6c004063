#include "bake/text/text_fixture.h"

#include <algorithm>

#include <bestiary/renderer.h>
#include <fmt/format.h>

#include "bake/text/typesetter.h"
#include "bake/toml_tree.h"
#include "core/files.h"
#include "core/text.h"

namespace bestiary::test {

using namespace baker;

namespace {

// A cell's red is its number.
Image numbered_cells(std::size_t count) {
    Image sheet({static_cast<int>(count) + 1, 1});
    for (std::size_t i = 0; i < count; ++i) sheet.pixels[i] = {static_cast<std::uint8_t>(i), 0, 0, 255};
    return sheet;
}

}  // namespace

TextFixture::TextFixture(const std::string& toml, const std::vector<TextSample>& samples, const Files& files,
                         Size screen) {
    Problems problems;
    const Node game = parse_toml(toml, "game.toml", problems).value();
    const GameFiles game_files({}, files);
    Typesetter typesetter(game.find("fonts"), screen, game_files, problems);
    int line = 100;
    for (const TextSample& sample : samples)
        typesetter.set(sample.font, sample.source, sample.wrap, {"game.toml", line++});
    AtlasBuilder builder;
    shaped_texts = typesetter.finish(builder);
    atlas = builder.finish();
    messages = test::messages(problems);
    for (const TextSample& sample : samples) {
        const std::optional<std::uint32_t> font = find_font(shaped_texts, sample.font);
        texts_.push_back(font ? find_text(shaped_texts, *font, sample.source, sample.wrap).value() : 0);
    }
}

Size TextFixture::size(std::size_t sample, const Values& values) const {
    return measure(shaped_texts, text(sample), values);
}

DrawList TextFixture::quads(std::size_t sample, const Values& values, const TextLook& look) const {
    DrawList list;
    draw_text(shaped_texts, text(sample), values, look, list);
    return list;
}

Image TextFixture::image(std::size_t sample, const Values& values, TextLook look, int margin) const {
    const Size box = size(sample, values);
    look.at = {margin + box.width * static_cast<int>(look.align) / 2, margin};
    DrawList list = quads(sample, values, look);
    list.size = {std::max(box.width + 2 * margin, 1), box.height + 2 * margin};
    list.background = green;
    list.sort();
    Image target;
    SoftRenderer(atlas).draw(list, target);
    return target;
}

Rows TextFixture::rows(std::size_t sample, const Values& values, const TextLook& look, int margin) const {
    const Image drawn = image(sample, values, look, margin);
    const std::vector<Color> colors{white, red, blue, black, green};
    Rows rows(drawn.height);
    for (int y = 0; y < drawn.height; ++y) {
        for (int x = 0; x < drawn.width; ++x)
            rows[y] += "#rbk.?"[std::ranges::find(colors, drawn.at(x, y)) - colors.begin()];
    }
    return rows;
}

const Files& dejavu() {
    const auto font = [](const std::string& name) {
        return read_file("/usr/share/fonts/truetype/dejavu/" + name).or_exit();
    };
    static const Files files{{"sans.ttf", font("DejaVuSans.ttf")}, {"serif.ttf", font("DejaVuSerif.ttf")}};
    return files;
}

ReadableFont::ReadableFont(std::vector<std::string> alphabet, const std::vector<TextSample>& samples,
                           const std::string& more)
    : letters(std::move(alphabet)),
      fixture(fmt::format("[fonts.text]\nfile = 'f.png'\nframe = [1, 1]\ncharacters = '{}'\n{}", fmt::join(letters, ""),
                          more),
              samples, {{"f.png", png(numbered_cells(letters.size()))}}) {}

Rows ReadableFont::lines(std::size_t sample, const Values& values, Align align) const {
    const Image drawn = fixture.image(sample, values, {.align = align});
    Rows lines(drawn.height);
    for (int y = 0; y < drawn.height; ++y) {
        for (int x = 0; x < drawn.width; ++x) lines[y] += drawn.at(x, y) == green ? "_" : letters.at(drawn.at(x, y).r);
    }
    return lines;
}

std::vector<std::string> alphabet(const std::string& text) {
    const std::string all = text + "0123456789-. ";
    std::vector<std::string> letters;
    for (std::string_view rest = all; !rest.empty(); rest.remove_prefix(letters.back().size())) {
        letters.emplace_back(first_character(rest));
    }
    return letters;
}

}  // namespace bestiary::test
