// Tests how a bundle is divided into parts, which a web page downloads one after another.
#include <span>

#include "bake/bundle_files.h"
#include "core/files.h"
#include "core/hash.h"
#include "core/random.h"
#include "model/bundle/unpacker.h"
#include "model/game.h"
#include "support/stage.h"
#include "support/wav.h"

namespace bestiary::test {
namespace {

using testing::ElementsAre;

std::string noise_png(std::uint32_t seed) {
    Image image({512, 512});
    for (std::uint32_t i = 0; i < image.pixels.size(); ++i)
        image.pixels[i] = core::random_bits(seed, 0, i) % 8 == 0 ? red : blue;
    return png(image);
}

// Its title draws the hero standing. The boss appears only in the last level, and its minion only through the boss.
Content three_levels() {
    Draft draft;
    draft.game("levels = ['one.toml', 'two.toml', 'three.toml']\nlegend.'@' = 'hero'\nlegend.r = 'rat'")
        .file("one.txt", "@.")
        .file("two.txt", "@r")
        .file("one.toml", "map = 'one.txt'\nmusic = 'calm'")
        .file("two.toml", "map = 'two.txt'")
        .file("three.toml", "map = 'two.txt'\nenter = ['spawn(boss)']")
        .creature("hero",
                  "like = 'player'\nsprite.frame = [512, 512]\n"
                  "sprite.clips = { idle.image = 'idle.png', walk.image = 'walk.png' }")
        .creature("rat", "sprite = { file = 'rat.png', frame = [512, 512] }\noutline = '#ffffff'")
        .creature("boss",
                  "sprite = { file = 'boss.png', frame = [512, 512] }\n"
                  "enter = ['spawn(minion); music(fight); sound(roar)']")
        .creature("minion", "sprite = { file = 'minion.png', frame = [512, 512] }");
    std::uint32_t seed = 0;
    for (const std::string name : {"idle", "walk", "rat", "boss", "minion"})
        draft.file(name + ".png", noise_png(++seed));
    for (const std::string name : {"calm", "fight", "roar"})
        draft.file("sounds/" + name + ".wav", steady(static_cast<int>(++seed), 40'000));
    return draft.content();
}

TEST(BundleParts, FollowTheOrderOfPlay) {
    const Content content = three_levels();
    const std::vector<std::string> files = baker::make_bundle_files(content, {}).or_exit();
    model::bundle::Unpacker unpacker;
    const Result<model::Package> package = unpacker.open(files.front(), "game");
    ASSERT_TRUE(package);
    const model::bundle::PartTable& table = unpacker.table();
    const auto parts_of = [&](const std::string& kind) {
        std::vector<int> parts;
        for (const Clip& clip : model::game_of(content).kind(content.kind(kind).or_exit()).appearance.sprite->clips)
            parts.push_back(table.of_picture[static_cast<std::size_t>(clip.directions[0].frames[0].body.picture) - 1]);
        return parts;
    };
    EXPECT_THAT(parts_of("hero"), ElementsAre(0, 1));
    EXPECT_THAT(parts_of("rat"), ElementsAre(3));
    EXPECT_THAT(parts_of("boss"), ElementsAre(4));
    EXPECT_THAT(parts_of("minion"), ElementsAre(4));
    EXPECT_THAT(table.of_sound, ElementsAre(2, 5, 1));
    EXPECT_THAT(table.of_level, ElementsAre(ElementsAre(0, 1), ElementsAre(0, 1, 3), ElementsAre(0, 1, 3, 4)));

    EXPECT_EQ(package->sounds[0].file, "");
    EXPECT_FALSE(unpacker.add_part(2, files[5]));
    for (std::size_t part = files.size() - 1; part > 0; --part) {
        EXPECT_FALSE(package->atlas->pages == content.atlas().pages);
        EXPECT_FALSE(unpacker.has_part(part));
        EXPECT_TRUE(unpacker.add_part(part, files[part]));
    }
    EXPECT_TRUE(package->atlas->pages == content.atlas().pages);
    EXPECT_TRUE(package->sounds == model::game_of(content).package.sounds);
}

TEST(BundleParts, OpenOnTheDesktopOnlyIfAllAreThere) {
    const Content content = three_levels();
    const std::vector<std::string> files = baker::make_bundle_files(content, {}).or_exit();
    Files site{{"game.bundle", files.front()}};
    const auto name_of = [](const std::string& part) { return model::bundle::part_file_name(core::hash_string(part)); };
    for (const std::string& part : std::span(files).subspan(1)) site[name_of(part)] = part;
    const Folder folder(site);
    EXPECT_TRUE(open_game(folder / "game.bundle").or_exit().atlas().pages == content.atlas().pages);
    EXPECT_THAT(messages(load_bundle(files.front()).problems()), testing::HasSubstr("cut short"));

    core::write_file(folder / name_of(files[3]), files[4]).or_exit();
    EXPECT_THAT(messages(open_game(folder / "game.bundle").problems()),
                testing::HasSubstr(name_of(files[3]) + ": this bundle is damaged"));
    std::filesystem::remove(folder / name_of(files[3]));
    EXPECT_THAT(messages(open_game(folder / "game.bundle").problems()),
                testing::HasSubstr("needs the file " + name_of(files[3])));
}

TEST(BundleParts, ASmallGameHasOneAndAGameOfManySongsStaysUnderTheLimit) {
    EXPECT_EQ(baker::make_bundle_files(Draft().creature("a", "sprite = 'sheet.png'").content(), {}).or_exit().size(),
              1);
    Draft draft;
    std::string levels;
    for (int i = 0; i < 300; ++i) {
        const std::string name = "n" + std::to_string(i);
        draft.file("sounds/" + name + ".wav", steady(i, 25'000)).file(name + ".toml", "music = '" + name + "'");
        levels += "'" + name + ".toml', ";
    }
    const Content content = draft.game("levels = [" + levels + "]").content();
    const std::size_t parts = baker::make_bundle_files(content, {}).or_exit().size();
    EXPECT_TRUE(parts > 100 && parts <= model::bundle::max_parts) << parts;
    EXPECT_TRUE(load_bundle(make_bundle(content).or_exit()));
}

}  // namespace
}  // namespace bestiary::test
