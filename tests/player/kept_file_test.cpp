#include "player/kept_file.h"

#include <set>

#include <SDL.h>
#include <bestiary/play.h>

#include "core/files.h"
#include "support/stage.h"

namespace bestiary::test {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;

class KeptFile : public testing::Test {
protected:
    KeptFile() {
        SDL_setenv("XDG_DATA_HOME", (folder / "data").c_str(), 1);
        file = kept_path("Cave").or_exit();
    }

    void put(const std::string& text) const { write_file(file, text).or_exit(); }

    Folder folder;
    Content cave = Draft().game("name = 'Cave'").content();
    std::filesystem::path file;
};

TEST_F(KeptFile, ValuesComeBackExactly) {
    EXPECT_EQ(messages(load_kept(cave).problems()), "");
    const Kept kept{{"best", Number::from_raw(8'999'999'999'999 * Number::one)},
                    {"volume", Number(0.3)},
                    {"é", Number(-1234567.000001)}};
    KeptSaver("Cave").save(kept);
    EXPECT_EQ(*load_kept(cave), kept);
    EXPECT_EQ(*load_kept(Draft().game("name = 'cave'").content()), Kept());
    EXPECT_EQ(*load_kept(Draft().game("name = 'Grotto'\nid = 'Cave'").content()), kept);
}

TEST_F(KeptFile, NamesThatTheGameNoLongerKeepsStay) {
    put(R"({"format": 1, "values": {"old": true, "best": 1}})");
    KeptSaver("Cave").save({{"best", 2}});
    EXPECT_EQ(*load_kept(cave), (Kept{{"best", 2}, {"old", 1}}));
}

TEST_F(KeptFile, AnUntouchedFirstValueIsNotStored) {
    KeptSaver("Cave", {{"best", 0}, {"lives", 3}}).save({{"best", 2}, {"lives", 3}});
    EXPECT_EQ(*load_kept(cave), (Kept{{"best", 2}}));
}

TEST_F(KeptFile, IsWrittenOnlyAfterAChangeAndAtMostOnceASecond) {
    KeptSaver saver("Cave");
    saver.save({{"best", 2}});
    std::filesystem::remove(file);
    saver.save({{"best", 2}});
    EXPECT_FALSE(std::filesystem::exists(file));
    int due = 0;
    for (auto now = 5000ms; now < 8500ms; now += 10ms) due += saver.is_due(now) ? 1 : 0;
    EXPECT_EQ(due, 3);
}

TEST_F(KeptFile, OneThatIsDamagedOrNewerIsAWarningAndIsLeftAlone) {
    for (const auto& [text, message] : std::vector<std::pair<std::string, const char*>>{
             {"", "damaged"},
             {R"({"format": 1, "values": {"best": 1)", "damaged"},
             {R"({"format": 1, "values": {"best": "many"}})", "damaged"},
             {R"({"format": 1, "values": [1]})", "damaged"},
             {std::string(400'000, '[') + std::string(400'000, ']'), "damaged"},
             {std::string(2 << 20, ' '), "limit of 1 MiB"},
             {R"({"format": 2})", "newer"}}) {
        put(text);
        const Result<Kept> loaded = load_kept(cave);
        EXPECT_EQ(*loaded, Kept());
        EXPECT_THAT(messages(loaded.problems()), testing::AllOf(HasSubstr("kept.json: warning"), HasSubstr(message)));
        KeptSaver("Cave").save({{"best", 2}});
        EXPECT_TRUE(*read_file(file) == text);
    }
}

TEST_F(KeptFile, AFailedSaveIsOneWarningAndIsTriedAgain) {
    KeptSaver saver("Cave");
    std::filesystem::remove(file.parent_path());
    testing::internal::CaptureStderr();
    for (int i = 0; i < 3; ++i) saver.save({{"best", 2}});
    EXPECT_THAT(testing::internal::GetCapturedStderr(), testing::MatchesRegex("[^\n]*are not saved[^\n]*\n"));
    std::filesystem::create_directory(file.parent_path());
    saver.save({{"best", 2}});
    EXPECT_EQ(*load_kept(cave), (Kept{{"best", 2}}));
}

TEST_F(KeptFile, AGamesNameCannotChooseThePath) {
    std::set<std::filesystem::path> paths;
    for (const std::string& name :
         std::vector<std::string>{"", "..", "../up", "/up", "a\\b", "洞窟", std::string(5000, 'x')}) {
        const std::filesystem::path path = kept_path(name).or_exit();
        EXPECT_TRUE(std::filesystem::equivalent(path.parent_path() / "..", folder / "data/bestiary")) << path;
        EXPECT_TRUE(paths.insert(path).second);
    }
}

}  // namespace
}  // namespace bestiary::test
