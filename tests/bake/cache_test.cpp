#include <fstream>

#include <fmt/core.h>

#include "core/files.h"
#include "support/stage.h"

namespace bestiary::test {

using namespace core;

namespace {

using testing::ElementsAre;
using testing::IsEmpty;

class BakingAgain : public testing::Test {
protected:
    void write(const std::string& path, const std::string& bytes) { write_file(folder / path, bytes).or_exit(); }

    // What it had to work on. The bundle and the warnings must be those of a bake with no cache.
    std::vector<std::string> work() {
        std::vector<std::string> done;
        const BakeCache cache{store / "cache", [&](const Place& place, const std::string& key) {
                                  done.push_back(place.file.empty() ? key : place.file);
                              }};
        const Result<Content> cached = open_game(folder / "", {}, cache), plain = open_game(folder / "");
        EXPECT_EQ(messages(cached.problems()), messages(plain.problems()));
        if (cached && plain) {
            EXPECT_TRUE(make_bundle(*cached, cache).or_exit() == make_bundle(*plain).or_exit());
        }
        return done;
    }

    static std::string dot(Color color) { return png(Image({4, 4}, color)); }
    static std::string map(int gid) {
        return fmt::format(
            R"(<map orientation="orthogonal" width="1" height="1" tilewidth="4" tileheight="4"><tileset firstgid="1" source="t.tsx"/>
            <layer width="1" height="1"><data encoding="csv">{}</data></layer></map>)",
            gid);
    }

    Folder store;
    Folder folder{{{"game.toml", "levels = ['a.tmx']"},
                   {"a.tmx", map(1)},
                   {"t.tsx", R"(<tileset tilewidth="4" tileheight="4"><image source="tiles.png"/></tileset>)"},
                   {"tiles.png", dot(white)},
                   {"creatures/a.toml", "sprite = 'a.png'"},
                   {"a.png", dot(red)},
                   {"creatures/b.toml", "sprite = 'b'"},
                   {"b/1.png", dot(green)}}};
};

TEST_F(BakingAgain, RedoesOnlyWhatHasChanged) {
    EXPECT_THAT(work(), ElementsAre("game.toml", "creatures/a.toml", "creatures/b.toml", "pictures"));
    EXPECT_THAT(work(), IsEmpty());
    write("creatures/a.toml", "health = 4\n\nsprite = 'a.png'");
    EXPECT_THAT(work(), IsEmpty());
    write("a.png", dot(blue));
    EXPECT_THAT(work(), ElementsAre("creatures/a.toml", "pictures"));
    write("b/2.png", dot(green));
    EXPECT_THAT(work(), ElementsAre("creatures/b.toml"));
    write("tiles.png", dot(black));
    EXPECT_THAT(work(), ElementsAre("game.toml", "pictures"));
    write("creatures/a.toml", "sprite = { file = 'a.png', fps = 3 }");
    EXPECT_THAT(work(), ElementsAre("creatures/a.toml"));
}

TEST_F(BakingAgain, SaysItsWarningsAndMistakesEveryTime) {
    write("a.tmx", map(9));
    work();
    EXPECT_THAT(work(), IsEmpty());
    std::filesystem::remove(folder / "a.png");
    for (int i = 0; i < 2; ++i) EXPECT_THAT(work(), ElementsAre("creatures/a.toml"));
}

TEST_F(BakingAgain, ADamagedOrUnwritableCacheOnlyCostsTheWork) {
    work();
    for (const auto& entry : std::filesystem::directory_iterator(store / "cache")) {
        std::string bytes = read_file(entry.path()).or_exit();
        bytes[bytes.size() - 9] ^= 1;
        write_file(entry.path(), bytes).or_exit();
    }
    EXPECT_EQ(work().size(), 4);
    std::filesystem::remove_all(store / "cache");
    std::ofstream(store / "cache") << "not a folder";
    EXPECT_EQ(work().size(), 4);
}

}  // namespace
}  // namespace bestiary::test
