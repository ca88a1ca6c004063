// Replays a recording that the explorer made of a sample game.
#pragma once

#include <set>
#include <string>

#include <bestiary/recording.h>
#include <gmock/gmock.h>

namespace bestiary::test {

struct Won {
    std::set<int> levels;
    std::set<std::string> states;
    std::set<std::string> sounds;
    Kept kept;
};

// It must verify, and go from the title to the screen `win`.
inline Won replay_win(const std::string& game, const Content& content) {
    Recording recording = Recording::open(SOURCE_DIR "/games/" + game + "/tests/win.recording").or_exit();
    World world = recording.start(content).or_exit();
    EXPECT_EQ(world.screen(), "title");
    Won won;
    while (const std::optional<Input> input = recording.next()) {
        world.step(*input);
        if (!recording.verify(world)) break;
        won.levels.insert(world.level());
        for (const Event& event : world.events()) {
            if (event.type == Event::Type::state) won.states.emplace(event.name);
            if (event.type == Event::Type::sound) won.sounds.emplace(event.name);
        }
    }
    EXPECT_EQ(recording.first_difference(), std::nullopt);
    EXPECT_EQ(world.screen(), "win");
    won.kept = world.kept();
    return won;
}

}  // namespace bestiary::test
