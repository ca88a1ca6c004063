// The fixture of the explorer's tests.
#pragma once

#include <bestiary/tools/explore.h>

#include "support/stage.h"

namespace bestiary::test {

using Rows = std::vector<std::string>;

// "k" is a key, "D" a door that uses one up, "X" the exit and "g" a goblin.
inline Draft dungeon(const Rows& rows, const std::string& keys = "") {
    return Draft()
        .level(rows, "vars.keys = 0\n" + keys, "'@' = 'hero'\nk = 'key'\nD = 'door'\nX = 'exit'\ng = 'goblin'")
        .creature("hero", "like = 'player'")
        .creature("goblin", "like = 'chaser'")
        .creature("key", "like = 'pickup'\non.touch.players = ['game.keys += 1', '...']")
        .creature(
            "door",
            "solid = true\nbody.size = [16, 16]\non.touch.players = ['game.keys -= 1; go(gone) if game.keys > 0']")
        .creature("exit", "on.touch.players = ['next_level if count(goblin) == 0']");
}

inline const Rows fair{"#########", "#@..#..X#", "#.g.D...#", "#k..#...#", "#########"};

class Explorer : public testing::Test {
protected:
    void TearDown() override { std::filesystem::remove_all(options.folder); }

    Exploration explored(const Draft& draft) const {
        return explore({draft.source()}, draft.content(), options).or_exit();
    }

    static std::vector<std::string> types_in(const Exploration& exploration) {
        std::vector<std::string> types;
        types.reserve(exploration.findings.size());
        for (const Finding& finding : exploration.findings) types.push_back(finding.type);
        return types;
    }

    static World end_of(const std::filesystem::path& file, const Content& content) {
        Recording recording = Recording::open(file).or_exit();
        World world = recording.start(content).or_exit();
        while (const std::optional<Input> input = recording.next()) {
            world.step(*input);
            EXPECT_TRUE(recording.verify(world));
        }
        return world;
    }

    ExploreOptions options{
        .ticks = 1'200'000,
        .threads = 1,
        .folder = std::filesystem::path(testing::TempDir()) /
                  ("explorer-" + std::string(testing::UnitTest::GetInstance()->current_test_info()->name()))};
};

}  // namespace bestiary::test
