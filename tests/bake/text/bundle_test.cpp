// Tests that shaped texts survive being stored in a bundle, and that a damaged bundle is rejected.
#include <functional>

#include <bestiary/bake.h>

#include "bake/text/text_fixture.h"
#include "language/compile.h"
#include "model/game.h"

namespace bestiary::test {

using namespace language;

namespace {

TextFixture sample() {
    return {"fonts.text = { color = '#102030', outline = 1, shadow = [1, 2], line_spacing = 1.5 }",
            {{"Score {n} of many", 60}, {"Ann", 0, "title"}}};
}

// An empty game with the fixture's texts, through a bundle.
Result<Content> bundled(const TextFixture& fixture) {
    Package package = game_of(bestiary::bake({.files = {{"game.toml", ""}}}).or_exit()).package;
    package.shaped_texts = fixture.shaped_texts;
    package.atlas = std::make_shared<Atlas>(fixture.atlas);
    return load_bundle(make_bundle(compile_game(std::move(package), {}).or_exit()).or_exit());
}

TEST(TextBundle, HoldsTheShapedTexts) {
    const TextFixture baked = sample();
    const Content content = bundled(baked).or_exit();
    TextFixture loaded = baked;
    loaded.shaped_texts = game_of(content).package.shaped_texts;
    loaded.atlas = content.atlas();
    EXPECT_EQ(find_text(loaded.shaped_texts, find_font(loaded.shaped_texts, "text").value(), "Score {n} of many", 60),
              baked.text());
    for (const Values& values : {Values{{-4.5}}, Values{{.text = baked.text(1)}}}) {
        EXPECT_EQ(loaded.image(0, values, {}, 4), baked.image(0, values, {}, 4));
    }
}

TEST(TextBundle, WithAnythingOutOfRangeIsRefused) {
    const auto run = [](ShapedTexts& shaped_texts) -> GlyphRun& { return shaped_texts.texts[0].lines[0].runs[0]; };
    const std::vector<std::function<void(ShapedTexts&)>> faults = {
        [](ShapedTexts& l) { l.texts[0].font = 2; },
        [](ShapedTexts& l) { l.texts[0].lines.clear(); },
        [](ShapedTexts& l) { l.texts[0].lines[0].runs.resize(limits::placeholders + 2); },
        [](ShapedTexts& l) { l.fonts[0].numerals.clear(); },
        [](ShapedTexts& l) { l.fonts[0].numerals.pop_back(); },
        [](ShapedTexts& l) { l.fonts[0].numerals[0].glyphs[0].glyph = 999; },
        [](ShapedTexts& l) { l.fonts[0].line_step = INT32_MAX; },
        [](ShapedTexts& l) { l.fonts[0].shadow.x = INT32_MIN; },
        [](ShapedTexts& l) { l.glyphs[0].outline.picture = PictureId{999}; },
        [&](ShapedTexts& l) { run(l).glyphs[0].glyph = 999; },
        [&](ShapedTexts& l) { run(l).glyphs[0].at.x = INT32_MAX; },
        [&](ShapedTexts& l) { run(l).width = INT32_MAX; },
        [&](ShapedTexts& l) { run(l).placeholder = -2; },
    };
    for (std::size_t i = 0; i < faults.size(); ++i) {
        TextFixture fixture = sample();
        faults[i](fixture.shaped_texts);
        EXPECT_THAT(messages(bundled(fixture).problems()), testing::HasSubstr("malformed")) << i;
    }
}

}  // namespace
}  // namespace bestiary::test
