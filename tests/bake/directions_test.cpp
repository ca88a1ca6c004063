#include <fmt/core.h>
#include <gtest/gtest.h>

#include "bake/sprite/clip_directions.h"

namespace bestiary::test {

using namespace baker;

namespace {

// Such as "walk@180, idle".
std::string split(const std::vector<std::string>& names) {
    std::string text;
    for (const auto& [clip, angle] : split_directions(names, {})) {
        text += (text.empty() ? "" : ", ") + clip + (angle ? fmt::format("@{:.4g}", angle->in_degrees()) : "");
    }
    return text;
}

TEST(Directions, SidewaysNeedNoSibling) {
    for (const char* name : {"Walk_left", "Walk Left", "WalkLeft", "Walk-LEFT", "Walk (left)", "Walk.west"}) {
        EXPECT_EQ(split({name}), "Walk@180") << name;
    }
    for (const char* name : {"walk_down_left", "walkDownLeft", "walk left down", "walk-sw", "walkSW", "walk_southwest",
                             "walk_front_left", "walk_135"}) {
        EXPECT_EQ(split({name}), "walk@135") << name;
    }
    EXPECT_EQ(split({"heavy_attack_2_right"}), "heavy_attack_2@0");
}

TEST(Directions, SiblingsBearEachOtherOut) {
    EXPECT_EQ(split({"left_walk", "up_walk", "NEWalk"}), "walk@180, walk@270, Walk@315");
    EXPECT_EQ(split({"run_front", "run_back", "run_side"}), "run@90, run@270, run@0");
    EXPECT_EQ(split({"run_n", "run_e", "run_ene"}), "run@270, run@0, run@337.5");
    EXPECT_EQ(split({"RunL", "RunR"}), "Run@180, Run@0");
    EXPECT_EQ(split({"run_0", "run90", "run_22.5", "run_068", "run_30"}), "run@0, run@90, run@22.5, run@67.5, run@30");
    EXPECT_EQ(split({"Up", "Left"}), "walk@270, walk@180");
}

TEST(Directions, ASpritesHabitDecidesALoneName) {
    EXPECT_EQ(split({"walk_up", "walk_left", "die_down", "get_up", "spin_180"}),
              "walk@270, walk@180, die@90, get_up, spin_180");
}

TEST(Directions, OtherNamesAreLeftAlone) {
    const std::vector<std::vector<std::string>> sprites = {
        {"Attack1", "Attack2"},
        {"attack_0", "attack_1", "attack_2"},
        {"attack_2"},
        {"get_up"},
        {"attack", "attack_up"},
        {"jump_up", "jump_down"},
        {"left_hook"},
        {"dash", "dash_back"},
        {"back"},
        {"bright", "cleft", "setup"},
        {"turn_180"},
        {"hit_c", "hit_d", "hit_e"},
        {"pose_0", "pose_15", "pose_16"},
        {"Take 001"},
        {"_", "1", "é"},
    };
    for (const std::vector<std::string>& names : sprites) {
        const std::vector<DirectedName> result = split_directions(names, {});
        for (std::size_t i = 0; i < names.size(); ++i) {
            EXPECT_EQ(result[i].clip, names[i]);
            EXPECT_FALSE(result[i].angle) << names[i];
        }
    }
    EXPECT_EQ(split({"jump_up", "jump_left"}), "jump@270, jump@180");
}

}  // namespace
}  // namespace bestiary::test
