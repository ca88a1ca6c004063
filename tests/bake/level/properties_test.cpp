// Tiled's custom properties, templates and tile objects, in XML and in JSON.
#include "maps.h"
#include "support/regex.h"

namespace bestiary::test {
namespace {

using testing::HasSubstr;

// The whole map is on one line, so that no property can be told by its line.
Draft json_game(const std::string& things, const std::string& members = "") {
    return Draft()
        .file("maps/a.tmj",
              fmt::format(R"({{"orientation": "orthogonal", "width": 8, "height": 8, "tilewidth": 8, )"
                          R"("tileheight": 8, {} "layers": [{{"type": "objectgroup", "objects": [{}]}}]}})",
                          members, things))
        .game("levels = ['maps/a.tmj']");
}

Draft xml_game(const std::string& inside, const std::string& keys = "") { return game_of(tmx({16, 16}, inside), keys); }

std::string rat_with(const std::string& all) {
    return objects(R"(<object id="1" type="rat" x="4" y="4">)" + properties(all) + "</object>");
}

TEST(ForeignProperties, OfAnObjectAreWarningsAndTheOthersStillApply) {
    for (const std::string& foreign :
         {property("target", "string", "door1"), property("sprite", "string", "rat_idle"),
          property("sprite", "file", "a.tmx"), property("start", "string", "left"), property("exit", "string", "north"),
          property("speed", "string", "fast"), property("health", "bool", "true"), property("facing", "string", "NE"),
          property("route", "object", "1"), property("goal", "int", "3"), property("loot", "string", "gold"),
          property("tint", "color", "red"), property("loot", "object", "1"), property("friend", "int", "1")}) {
        const Draft draft = xml_game(rat_with(foreign + property("age", "int", "7")))
                                .creature("rat", "vars = { age = 0, loot = 1, friend = 'creature' }");
        ASSERT_THAT(draft.errors(), matches_regex("a.tmx:2: warning: the property [^\n]*\n")) << foreign;
        Stage stage(draft);
        EXPECT_EQ(stage.number("age", stage.first("rat")), 7) << foreign;
    }
}

TEST(ForeignProperties, AreLeftOutOnlyWhereTheyDoNotFit) {
    const std::string loot = R"("properties": [{"name": "loot", "type": "string", "value": "gold"}]})";
    const Draft draft = json_game(R"({"type": "rat", )" + loot + R"(, {"type": "chest", )" + loot)
                            .creature("rat", "vars.loot = ['meat']")
                            .creature("chest", "vars.loot = ['none', 'gold']");
    Stage stage(draft);
    EXPECT_EQ(std::get<std::string_view>(stage.variable("loot", stage.first("chest")).value), "gold");
}

TEST(ForeignProperties, OfAMapOrALayerAreWarnings) {
    const std::string of_map = property("background", "string", "cave_1") + property("music", "string", "wind") +
                               property("par", "string", "short") + property("mood", "string", "Grim");
    const Draft draft =
        xml_game(properties(of_map) + "<group>" + properties(property("draw", "bool", "true")) + "</group>")
            .game(
                "levels = [{ map = 'a.tmx', background = '#0000ff', vars = { par = 3, mood = ['calm', 'grim'] }, "
                "do = ['par += 1 if mood == grim', 'mood = calm'] }]");
    const std::string said = draft.errors();
    for (const char* name : {"background", "music", "par"})
        EXPECT_THAT(said, HasSubstr(fmt::format(R"(warning: the property "{}" is left out)", name)));
    EXPECT_THAT(said, HasSubstr(R"(warning: "draw" must be)"));
    Stage stage(draft);
    EXPECT_EQ(screenshot(stage.world).at(0, 0), blue);
    stage.run(2);
    EXPECT_EQ(std::get<Number>(stage.world.level_variables().at(0).value), 4);
}

TEST(ForeignProperties, DoNotHideTheGamesOwnMistakes) {
    const std::string said =
        xml_game(rat_with(property("target", "string", "door1"))).creature("rat", "do = ['fly']").errors();
    EXPECT_THAT(said, HasSubstr(R"(a.tmx:2: warning: the property "target")"));
    EXPECT_THAT(said, contains_regex("creatures/rat.toml:1: [^w]"));
}

TEST(TiledProperties, AListGivesAPointAKeyOrItsFirstItem) {
    const Draft xml = xml_game(rat_with(R"(<property name="loot" type="list"><item type="int" value="7"/>
        <item type="int" value="9"/></property><property name="den" type="list"><item type="int" value="30"/>
        <item type="float" value="20"/></property><property name="tags" type="list"><item value="big"/>
        <item value="old"/></property><property name="friend" type="list"><item type="object" value="1"/></property>)"));
    const Draft json = json_game(R"({"id": 1, "type": "rat", "properties": [
        {"name": "loot", "type": "list", "value": [{"type": "int", "value": 7}, {"type": "int", "value": 9}]},
        {"name": "den", "type": "list", "value": [{"type": "int", "value": 30}, {"type": "float", "value": 20}]},
        {"name": "tags", "type": "string", "propertytype": "Tags", "value": "big,old"},
        {"name": "friend", "type": "list", "value": [{"type": "object", "value": 1}]}]})");
    for (Draft draft : {xml, json}) {
        draft.creature("rat", "vars = { loot = 1, den = 'point', friend = 'creature' }")
            .creature("judge", "vars.seen = 0\ndo = ['seen = count(old)']");
        EXPECT_THAT(draft.errors(), matches_regex("[^\n]*warning: \"loot\" is a list[^\n]*\n"));
        Stage stage(draft);
        const CreatureId rat = stage.first("rat"), judge = stage.spawn("judge");
        stage.run();
        EXPECT_EQ(stage.number("loot", rat), 7);
        EXPECT_EQ(std::get<std::optional<Vec2>>(stage.variable("den", rat).value), (Vec2{30, 20}));
        EXPECT_EQ(std::get<CreatureId>(stage.variable("friend", rat).value), rat);
        EXPECT_EQ(stage.number("seen", judge), 1);
    }
}

TEST(TiledProperties, MembersOfAClassNeedNoTypesInJson) {
    const Draft draft =
        json_game(R"({"id": 1, "type": "rat", "x": 4, "y": 4, "properties": [
            {"name": "vars", "type": "class", "value": {"friend": 2, "foe": 0, "den": 2, "loot": 2}},
            {"name": "sprite", "type": "class", "value": {"file": "dot.png"}},
            {"name": "states", "type": "class", "value": {"idle": {"tint": "#ff0000ff"}}}]},
            {"id": 2, "type": "cat", "x": 40, "y": 48})")
            .file("maps/dot.png", png(Image({2, 2}, white)))
            .creature("cat", "")
            .creature("rat",
                      "vars = { friend = 'creature', foe = 'creature', den = 'point', loot = 0 }\nstates.idle = {}");
    EXPECT_EQ(draft.errors(), "");
    Stage stage(draft);
    const CreatureId rat = stage.first("rat");
    EXPECT_EQ(std::get<CreatureId>(stage.variable("friend", rat).value), stage.first("cat"));
    EXPECT_EQ(std::get<std::optional<Vec2>>(stage.variable("den", rat).value), (Vec2{40, 48}));
    EXPECT_EQ(stage.number("loot", rat), 2);
    EXPECT_EQ(std::ranges::count(screenshot(stage.world).pixels, blue), 4);
}

TEST(TiledProperties, AMapsReferenceGivesItsLevelAPoint) {
    const Draft draft =
        json_game(R"({"id": 2, "x": 40, "y": 48})", R"("properties": [{"name": "den", "type": "object", "value": 2}],)")
            .game("levels = [{ map = 'maps/a.tmj', vars.den = 'point' }]");
    EXPECT_EQ(std::get<std::optional<Vec2>>(Stage(draft).world.level_variables().at(0).value), (Vec2{40, 48}));
}

TEST(TiledProperties, EachFlagOfAnEnumIsAName) {
    const auto with_flags = [](const std::string& attributes) {
        const std::string tile = properties(R"(<property name="tile" propertytype="Flags" )" + attributes + "/>");
        return game_of(tmx({1, 1}, tileset(R"(<tile id="0">)" + tile + "</tile>") + layer({1, 1}, "1")));
    };
    EXPECT_EQ(collisions_of(with_flags(R"(value="solid,slippery")")), "#");
    EXPECT_EQ(collisions_of(with_flags(R"(value="slippery,one way")")), "-");
    EXPECT_THAT(with_flags(R"(type="int" value="3")").errors(), HasSubstr("an enum saved as a number"));
}

Vec2 rat_from_template(const std::string& base, const std::string& attributes, const std::string& inside = "") {
    const std::string instance =
        fmt::format(R"(<object template="t.tx" x="16" y="16" {}>{}</object>)", attributes, inside);
    Stage stage(xml_game(tileset() + objects(instance))
                    .file("t.tx", "<template>" + tileset(R"(<tile id="0" type="rat"/>)") + base + "</template>")
                    .creature("rat", ""));
    return stage[stage.first("rat")].position;
}

TEST(TiledTemplates, AShapeAndASizeAreOverriddenWhole) {
    const std::string polygon = R"(<object type="rat"><polygon points="0,0 32,0 32,32"/></object>)";
    const std::string box = R"(<object type="rat" width="8" height="4"/>)";
    EXPECT_EQ(rat_from_template(polygon, "", R"(<polyline points="0,64 80,64"/>)"), (Vec2{16, 80}));
    EXPECT_EQ(rat_from_template(polygon, R"(width="8" height="8")", "<ellipse/>"), (Vec2{20, 20}));
    EXPECT_EQ(rat_from_template(box, "", "<point/>"), (Vec2{16, 16}));
    EXPECT_EQ(rat_from_template(box, R"(width="40" height="0")"), (Vec2{20, 18}));
    EXPECT_EQ(rat_from_template(box, R"(width="40" height="20" rotation="90")"), (Vec2{6, 36}));
}

TEST(TiledTemplates, TheTemplatesTileGivesTheClass) {
    EXPECT_EQ(rat_from_template(R"(<object gid="1"/>)", R"(gid="0")"), (Vec2{20, 12}));
    EXPECT_EQ(rat_from_template(R"(<object gid="1"/>)", R"(gid="5")"), (Vec2{20, 12}));
}

TEST(TileObjects, FaceAsTheyAreTurnedAndStandInTheirBottomSquareOnlyIfUpright) {
    const auto placed = [](const std::string& attributes) {
        Stage stage(xml_game(tileset() + objects(R"(<object type="rat" x="64" y="64" )" + attributes + "/>"))
                        .creature("rat", ""));
        const CreatureView rat = stage[stage.first("rat")];
        return std::pair(rat.position, rat.facing.raw * 360 / 65536);
    };
    EXPECT_EQ(placed(R"(gid="1" width="16" height="32")"), std::pair(Vec2{72, 56}, 0));
    EXPECT_EQ(placed(R"(gid="1" width="32" height="16" rotation="90")"), std::pair(Vec2{72, 80}, 90));
    EXPECT_EQ(placed(R"(gid="2147483649" rotation="90")"), std::pair(Vec2{68, 68}, 270));
}

TEST(TileObjects, AMisspeltClassOfTheirTileIsReported) {
    const std::string set = tileset(R"(<tile id="0" type="gobblin"/>)");
    for (const std::string& use : {objects(R"(<object gid="1" y="8"/>)"), layer({1, 1}, "1")}) {
        EXPECT_THAT(game_of(tmx({1, 1}, set + use)).creature("goblin", "").errors(),
                    HasSubstr(R"(no "gobblin"; did you mean "goblin"?)"));
    }
}

TEST(ImageLayers, TakeTheirOldPositionOnlyIfTheyHaveNoOffset) {
    for (const char* place : {R"(x="8" offsetx="8")", R"(x="8")", R"(x="16" offsetx="8")"}) {
        const Image image =
            picture_of(tmx({3, 1}, fmt::format(R"(<imagelayer {}><image source="dot.png"/></imagelayer>)", place)),
                       {{"dot.png", png(picture({"r"}))}});
        EXPECT_EQ(image.at(8, 0), red) << place;
    }
}

}  // namespace
}  // namespace bestiary::test
