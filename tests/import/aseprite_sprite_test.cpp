// Tests the clips, boxes, pivots and events that come from Aseprite files.
#include <gmock/gmock.h>

#include "support/art.h"
#include "support/aseprite_writer.h"

namespace bestiary::test {
namespace {

using namespace ase;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

Baked bake_file(const File& file, const std::string& keys = "") {
    return bake("[sprite]\nfile = 'a.ase'\n" + keys, {{"a.ase", file.bytes()}});
}

// The body is on layer 0, 2 by 4 pixels, and stands at 4, 6.
File figure(const std::vector<Chunk>& more, int frame_count = 1) {
    File file{.size = {8, 8}, .frames = {{{layer(), cel({.at = {3, 2}}, Image({2, 4}, red))}}}};
    file.frames[0].chunks.insert(file.frames[0].chunks.end(), more.begin(), more.end());
    file.frames.resize(frame_count, {{linked_cel({.at = {3, 2}}, 0)}});
    return file;
}

TEST(AsepriteClips, AFileWithNoTagsIsOneIdleClip) {
    File file = numbered(3);
    file.default_ms = 70;
    file.frames[1].ms = 0;
    file.frames[2].ms = 65'535;
    const Baked baked = bake_file(file);
    EXPECT_THAT(baked.names(), ElementsAre("idle"));
    EXPECT_THAT(baked.cells("idle"), ElementsAre(0, 1, 2));
    EXPECT_THAT(baked.times("idle"), ElementsAre(100, 70, 65'535));
}

TEST(AsepriteClips, TagsSetHowClipsPlay) {
    const Baked baked = bake_file(numbered(
        5,
        {{"plain", 0, 1}, {"rewind", 1, 3, 1, 1}, {"thrice", 0, 1, 0, 3}, {"swing", 1, 3, 2, 2}, {"sway", 3, 9, 3}}));
    const auto play = [&](const char* name) {
        const Clip& clip = baked.clip(name);
        return std::tuple(clip.mode, clip.reverse, clip.passes);
    };
    EXPECT_EQ(play("plain"), std::tuple(PlayMode::loop, false, 0));
    EXPECT_EQ(play("rewind"), std::tuple(PlayMode::once, true, 0));
    EXPECT_EQ(play("thrice"), std::tuple(PlayMode::loop, false, 3));
    EXPECT_EQ(play("swing"), std::tuple(PlayMode::ping_pong, false, 2));
    EXPECT_EQ(play("sway"), std::tuple(PlayMode::ping_pong, true, 0));
    EXPECT_THAT(baked.cells("rewind"), ElementsAre(1, 2, 3));
    EXPECT_THAT(baked.cells("sway"), ElementsAre(3, 4));
}

TEST(AsepriteClips, RepeatedNamesStayReachable) {
    const Baked baked = bake_file(numbered(4, {{"fall", 0, 0}, {"fall", 1, 1}, {"fall_2", 2, 2}, {"", 3, 3}}));
    EXPECT_THAT(baked.names(), ElementsAre("fall", "fall_3", "fall_2", "unnamed"));
    EXPECT_THAT(baked.cells("fall_3"), ElementsAre(1));
}

TEST(AsepriteClips, TagsGatherByDirection) {
    const Baked baked =
        bake_file(numbered(6, {{"Run_left", 0, 1}, {"run up", 2, 3, 1}, {"attack", 4, 4}, {"attack_up", 5, 5}}));
    EXPECT_THAT(baked.names(), ElementsAre("Run", "attack"));
    EXPECT_EQ(baked.angles("Run"), "0m 180 270");
    EXPECT_THAT(baked.cells("Run", 270), ElementsAre(3, 2));
    EXPECT_EQ(baked.angles("attack"), "0 180m 270");
}

TEST(AsepriteClips, ATagRoundAllDirectionsDoesNotDisplaceOne) {
    const Baked baked = bake_file(numbered(2, {{"walk", 0, 1}, {"walk_left", 0, 0}, {"walk_right", 1, 1}}));
    EXPECT_THAT(baked.cells("walk"), ElementsAre(1));
    EXPECT_THAT(baked.cells("walk_2"), ElementsAre(0, 1));
}

TEST(AsepriteClips, TextChangesAndAddsClips) {
    const File file = numbered(6, {{"Schritt Left", 0, 1}, {"Schritt Up", 2, 2}, {"Bite", 3, 5, 0, 2}});
    const Baked baked = bake_file(file, R"(clips.walk = "schritt"
        clips.dodge = { tag = "Schritt Left" }
        clips.bite = { frames = [1, 2], mode = "once", frame_ms = 45 }
        clips.rest = { frames = [2, 3] }
        clips.schritt_up = { events = { step = [0] } })");
    EXPECT_THAT(baked.names(), ElementsAre("Schritt", "bite", "walk", "dodge", "rest"));
    EXPECT_EQ(baked.angles("walk"), "0m 180 270");
    EXPECT_EQ(baked.angles("dodge"), "0m 180");
    EXPECT_THAT(baked.cells("bite"), ElementsAre(4, 5));
    EXPECT_THAT(baked.times("bite"), ElementsAre(45, 45));
    EXPECT_EQ(baked.clip("bite").passes, 0);
    EXPECT_THAT(baked.cells("rest"), ElementsAre(2, 3));
    EXPECT_THAT(baked.frame("Schritt", 0, 270).events, ElementsAre("step"));
    EXPECT_THAT(baked.frame("Schritt", 0, 180).events, IsEmpty());
}

TEST(AsepriteClips, AFileForEachClip) {
    const Baked baked = bake(R"([sprite.clips]
        walk = { image = "a.ase", shadow = "b.ase" }
        die.image = "b.ase")",
                             {{"a.ase", numbered(2).bytes()}, {"b.ase", numbered(2, {{"Tag", 1, 1}}).bytes()}});
    EXPECT_THAT(baked.cells("walk"), ElementsAre(0, 1));
    EXPECT_EQ(baked.pixels(baked.frame("walk", 1).shadow).at(0, 0).r, 1);
    EXPECT_THAT(baked.cells("die"), ElementsAre(1));
}

TEST(AsepriteClips, Errors) {
    const File file = numbered(3, {{"walk_left", 0, 1}, {"walk_up", 2, 2}});
    EXPECT_EQ(bake_file(file, "clips.run = 'wlak'").messages,
              "a.toml:3: \"a.ase\" has no tag \"wlak\"; did you mean \"walk\"?\n");
    EXPECT_THAT(bake_file(file, "clips.run.fps = 3").messages, HasSubstr("has no tag \"run\""));
    EXPECT_THAT(bake_file(file, "clips.walk.frames = [0, 1]").messages, HasSubstr("\"walk_up\" has frames 0 to 0"));
    EXPECT_THAT(bake_file(file, "clips.walk.row = 1").messages, HasSubstr("are for plain sheets"));
    EXPECT_THAT(bake_file(file, "clips.walk.direction = 0").messages, HasSubstr("several directions"));
}

TEST(AsepriteBoxes, LayersGiveBoxesEvenWhenHiddenAndAreNotDrawn) {
    const Baked baked = bake_file(figure({layer({"HitBox", 0}), layer({"hurt", 1, 1}), layer({.level = 1}),
                                          layer({.level = 1}), cel({1, {5, 1}}, picture({"....", ".g..", "..gg"})),
                                          cel({3}, picture({"b"})), cel({4, {7, 7}}, picture({"b"}))},
                                         2));
    EXPECT_THAT(baked.frame("idle").hit, ElementsAre(Rect{2, -4, 2, 2}));
    EXPECT_THAT(baked.frame("idle").hurt, ElementsAre(Rect{-4, -6, 1, 1}, Rect{3, 1, 1, 1}));
    EXPECT_EQ(baked.pixels(baked.frame("idle").body), Image({2, 4}, red));
    EXPECT_THAT(baked.frame("idle", 1).hit, IsEmpty());
}

TEST(AsepriteBoxes, NamesThatCount) {
    const auto boxes = [](const char* name) {
        const Baked baked = bake_file(figure({layer({name}), cel({1}, picture({"g"}))}));
        return baked.frame("idle").hit.size() + baked.frame("idle").hurt.size();
    };
    for (const char* name :
         {"hit", "HIT", "hit2", "Hit Box", "hitboxes", "hurtbox", "hurt_head", "hurtHead", "HURTBOX 2"})
        EXPECT_EQ(boxes(name), 1) << name;
    for (const char* name : {"white", "hitch", "HITCH", "hurting", "hit fx", "Hit_Flash", "hi", ""})
        EXPECT_EQ(boxes(name), 0) << name;
}

TEST(AsepriteBoxes, SliceKeysHoldUntilTheNext) {
    const Baked baked = bake_file(figure(
        {slice("Hit", {{1, {4, 0, 3, 2}}, {3, {}}, {4, {-1, 6, 1, 1}}}, true), slice("panel", {{0, {0, 0, 8, 8}}})},
        5));
    EXPECT_THAT(baked.frame("idle", 0).hit, IsEmpty());
    EXPECT_THAT(baked.frame("idle", 2).hit, ElementsAre(Rect{0, -6, 3, 2}));
    EXPECT_THAT(baked.frame("idle", 3).hit, IsEmpty());
    EXPECT_THAT(baked.frame("idle", 4).hit, ElementsAre(Rect{-5, 0, 1, 1}));
}

TEST(AsepriteBoxes, TextReplacesThem) {
    const Baked baked = bake_file(figure({slice("hit", {{0, {0, 0, 1, 1}}})}, 2),
                                  "clips.idle.hit = { frames = [1, 1], box = [1, 2, 3, 4] }");
    EXPECT_THAT(baked.frame("idle", 0).hit, IsEmpty());
    EXPECT_THAT(baked.frame("idle", 1).hit, ElementsAre(Rect{1, 2, 3, 4}));
}

TEST(AsepritePivot, ComesFromASliceUnlessTextGivesOne) {
    const File file = figure({slice("other", {{0, {0, 0, 1, 1}, Point{9, 9}}}),
                              slice("Pivot", {{1, {1, 1, 4, 4}, Point{2, 3}}, {2, {2, 1, 4, 4}, Point{2, 3}}})},
                             3);
    const Baked baked = bake_file(file);
    EXPECT_EQ(baked.frame("idle", 0).body.offset, (Point{0, -2}));
    EXPECT_EQ(baked.frame("idle", 2).body.offset, (Point{-1, -2}));
    EXPECT_EQ(bake_file(file, "pivot = [0, 0]").frame("idle", 2).body.offset, (Point{3, 2}));
}

TEST(AsepriteShadow, IsKeptApartFromTheBody) {
    const Baked baked =
        bake_file(figure({layer({.name = "Shadow", .opacity = 64}), cel({1, {2, 7}}, picture({"kkkk"}))}));
    EXPECT_EQ(baked.pixels(baked.frame("idle").shadow), Image({4, 1}, {0, 0, 0, 64}));
    EXPECT_EQ(baked.frame("idle").shadow.offset, (Point{-2, 1}));
    EXPECT_EQ(baked.sprite->figure, (Rect{-1, -4, 2, 4}));
}

TEST(AsepriteEvents, ComeFromCelsAlone) {
    File file = numbered(3);
    file.frames[0].chunks.insert(file.frames[0].chunks.begin() + 1, user_data("event:layer"));
    file.frames[1].chunks.push_back(chunk(0x2006, std::string(36, '\0')));
    file.frames[1].chunks.push_back(user_data("prevent:this, event:step; Event: Dust event:step event:"));
    const Baked baked = bake_file(file);
    EXPECT_THAT(baked.frame("idle", 0).events, IsEmpty());
    EXPECT_THAT(baked.frame("idle", 1).events, ElementsAre("step", "Dust"));
    EXPECT_THAT(baked.frame("idle", 2).events, IsEmpty());
}

}  // namespace
}  // namespace bestiary::test
