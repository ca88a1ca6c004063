#include <functional>

#include <bestiary/bake.h>

#include "content/game.h"
#include "text/press.h"

namespace bestiary::test {
namespace {

Press sample() {
    return {"fonts.text = { color = '#102030', outline = 1, shadow = [1, 2], line_spacing = 1.5 }",
            {{"Score {n} of many", 60}, {"Ann", 0, "title"}}};
}

// An empty game with the press's texts, through a bundle.
Result<Content> bundled(const Press& press) {
    Package package = bestiary::bake({.files = {{"game.toml", ""}}}).or_exit().game().package;
    package.lettering = press.lettering;
    package.atlas = std::make_shared<Atlas>(press.atlas);
    return load_bundle(make_bundle(lower(std::move(package), {}).or_exit()).or_exit());
}

TEST(TextBundle, HoldsTheLettering) {
    const Press baked = sample();
    const Content content = bundled(baked).or_exit();
    Press loaded = baked;
    loaded.lettering = content.game().package.lettering;
    loaded.atlas = content.atlas();
    EXPECT_EQ(find_text(loaded.lettering, find_font(loaded.lettering, "text").value(), "Score {n} of many", 60),
              baked.text());
    for (const Values& values : {Values{{-4.5}}, Values{{.text = baked.text(1)}}}) {
        EXPECT_EQ(loaded.image(0, values, {}, 4), baked.image(0, values, {}, 4));
    }
}

TEST(TextBundle, WithAnythingOutOfRangeIsRefused) {
    const auto run = [](Lettering& lettering) -> GlyphRun& { return lettering.texts[0].lines[0].runs[0]; };
    const std::vector<std::function<void(Lettering&)>> faults = {
        [](Lettering& l) { l.texts[0].font = 2; },
        [](Lettering& l) { l.texts[0].lines.clear(); },
        [](Lettering& l) { l.texts[0].lines[0].runs.resize(limits::holes + 2); },
        [](Lettering& l) { l.fonts[0].numerals.clear(); },
        [](Lettering& l) { l.fonts[0].numerals.pop_back(); },
        [](Lettering& l) { l.fonts[0].numerals[0].glyphs[0].glyph = 999; },
        [](Lettering& l) { l.fonts[0].line_step = INT32_MAX; },
        [](Lettering& l) { l.fonts[0].shadow.x = INT32_MIN; },
        [](Lettering& l) { l.glyphs[0].outline.picture = PictureId{999}; },
        [&](Lettering& l) { run(l).glyphs[0].glyph = 999; },
        [&](Lettering& l) { run(l).glyphs[0].at.x = INT32_MAX; },
        [&](Lettering& l) { run(l).width = INT32_MAX; },
        [&](Lettering& l) { run(l).hole = -2; },
    };
    for (std::size_t i = 0; i < faults.size(); ++i) {
        Press press = sample();
        faults[i](press.lettering);
        EXPECT_THAT(messages(bundled(press).problems()), testing::HasSubstr("malformed")) << i;
    }
}

}  // namespace
}  // namespace bestiary::test
