#include <zstd.h>

#include "import/binary.h"
#include "import/pixels.h"
#include "maps.h"

namespace bestiary::test {

using namespace importers;

namespace {

using testing::ElementsAre;
using testing::HasSubstr;

// Tiles 1, 0, 256 and 2.
const std::string words("\1\0\0\0\0\0\0\0\0\1\0\0\2\0\0\0", 16);

std::string zstd_packed(const std::string& bytes) {
    std::string packed(ZSTD_compressBound(bytes.size()), '\0');
    packed.resize(ZSTD_compress(packed.data(), packed.size(), bytes.data(), bytes.size(), 1));
    return packed;
}

// A gzip member is a header, the same deflate stream, and a sum that is never reached.
std::string gzipped(const std::string& bytes) {
    const std::string zlib = deflated(bytes);
    return std::string("\x1f\x8b\x08\0\0\0\0\0\0\x03", 10) + zlib.substr(2, zlib.size() - 6);
}

TEST(Tiled, EveryEncodingInXmlAndJsonGivesTheSameTiles) {
    const auto xml = [](const std::string& data) {
        return tmx({2, 2}, tileset() + R"(<layer width="2" height="2">)" + data + "</layer>");
    };
    const auto json = [](const std::string& data) {
        return R"({"orientation": "orthogonal", "width": 2, "height": 2, "tilewidth": 8, "tileheight": 8,
            "tilesets": [{"firstgid": 1, "image": "sheet.png", "tilewidth": 8, "tileheight": 8}],
            "layers": [{"type": "tilelayer", "width": 2, "height": 2, )" +
               data + "}]}";
    };
    std::vector<std::string> maps{xml("<data encoding=\"csv\">\r\n1,0,\r\n256,2\r\n</data>"),
                                  xml(R"(<data><tile gid="1"/><tile/><tile gid="256"/><tile gid="2"/></data>)"),
                                  json(R"("data": [1, 0, 256, 2])")};
    for (const auto& [method, bytes] :
         {std::pair("", words), {"zlib", deflated(words)}, {"gzip", gzipped(words)}, {"zstd", zstd_packed(words)}}) {
        maps.push_back(
            xml(fmt::format("<data encoding=\"base64\" compression=\"{}\">\n  {}\n</data>", method, to_base64(bytes))));
        maps.push_back(
            json(fmt::format(R"("encoding": "base64", "compression": "{}", "data": "{}")", method, to_base64(bytes))));
    }
    for (const std::string& map : maps) {
        EXPECT_THAT(tiles_in(picture_of(map)), ElementsAre(1, 0, 256, 2)) << map;
        EXPECT_THAT(tiles_in(picture_of("\xEF\xBB\xBF" + map)), ElementsAre(1, 0, 256, 2)) << map;
    }
}

TEST(Tiled, FlipsTheDiagonalFirstAndKeepsTheBottomLeftCorner) {
    const auto with = [](std::uint32_t flips) {
        const std::string set =
            R"(<tileset firstgid="1" tilewidth="3" tileheight="2"><image source="t.png"/></tileset>)";
        return cropped(picture_of(tmx({1, 1}, set + layer({1, 1}, std::to_string(flips << 29 | 1))),
                                  {{"t.png", png(picture({"rgb", "wk."}))}}),
                       {0, 5, 3, 3});
    };
    EXPECT_EQ(with(0), picture({"...", "rgb", "wk."}));
    EXPECT_EQ(with(4), picture({"...", "bgr", ".kw"}));
    EXPECT_EQ(with(2), picture({"...", "wk.", "rgb"}));
    EXPECT_EQ(with(1), picture({"rw.", "gk.", "b.."}));
    EXPECT_EQ(with(5), picture({"wr.", "kg.", ".b."}));
}

TEST(Tiled, FindsExternalSetsCollectionsAndTemplatesFromTheirOwnFolders) {
    const Files files{
        {"sets/E\u0301 a.tsx", R"(<tileset tilewidth="8" tileheight="8"><image source="..\SHEET.png"/></tileset>)"},
        {"sets/c.tsj",
         R"({"tilewidth": 8, "tileheight": 8, "tiles": [{"id": 7, "image": "../sheet.png", "x": 24, "y": 0, "width": 8, "height": 8}]})"},
        {"things/t.tx",
         R"(<template><tileset firstgid="50" source="../sets/é a.tsx"/><object gid="59" width="8" height="8"/></template>)"}};
    const std::string map =
        tmx({3, 1}, R"(<tileset firstgid="1" source="sets/é a.tsx"/><tileset firstgid="300" source="sets/c.tsj"/>
        <tileset firstgid="400" source="unused.tsx"/>)" +
                        layer({3, 1}, "2,307,0") + objects(R"(<object template="things/t.tx" x="16" y="8"/>)"));
    EXPECT_THAT(tiles_in(picture_of(map, files)), ElementsAre(2, 4, 10));
}

TEST(Tiled, CutsByMarginAndSpacingAndKeysOutAColour) {
    const std::string set =
        R"(<tileset firstgid="1" tilewidth="2" tileheight="1" margin="1" spacing="1"><tileoffset x="1" y="-7"/>
        <image source="t.png" trans="0000ff"/></tileset>)";
    const Image image =
        picture_of(tmx({1, 1}, set + layer({1, 1}, "2")), {{"t.png", png(picture({"kkkkkk", "krrkgb"}))}});
    EXPECT_EQ(cropped(image, {0, 0, 3, 1}), picture({".g."}));
}

TEST(Tiled, GroupsHandDownOffsetOpacityTintAndHiding) {
    const std::string map = tmx({1, 1}, R"(<group name="g" offsetx="-2.5" opacity="0.5" tintcolor="#ff8000">
        <imagelayer name="i" offsetx="0.5" opacity="0.5"><image source="w.png"/></imagelayer></group>
        <group visible="0"><imagelayer offsety="3"><image source="missing.png"/></imagelayer></group>)");
    const Files files{{"w.png", png(picture({"w"}))}};
    const Image image = picture_of(map, files);
    EXPECT_EQ(bounds_of(image), (Rect{0, 0, 10, 11}));
    EXPECT_EQ(drawn_bounds(image, bounds_of(image)), (Rect{0, 0, 1, 1}));
    EXPECT_EQ(image.at(0, 0), (Color{255, 128, 0, 64}));
    EXPECT_EQ(picture_of(map, files, {.hidden = {"G"}}).at(0, 0).a, 0);
    EXPECT_THAT(messages(drawn("a.tmx", {{"a.tmx", map}, *files.begin()}, {.hidden = {"x"}}).problems()),
                HasSubstr(R"(no layer "x")"));
}

TEST(Tiled, AnInfiniteMapIsTheBlocksThatItUses) {
    const std::string map =
        tmx({1, 1},
            tileset() + R"(<layer><data encoding="csv"><chunk x="-2" y="16" width="2" height="1">0,5</chunk>
        <chunk x="64" y="64" width="1" height="1">0</chunk></data></layer>)" +
                objects(R"(<object gid="6" x="-128" y="136"/>)"),
            R"(orientation="orthogonal" tilewidth="8" infinite="1")");
    const std::vector<int> tiles = tiles_in(picture_of(map));
    ASSERT_EQ(tiles.size(), 256);
    EXPECT_EQ(tiles[0], 6);
    EXPECT_EQ(tiles[15], 5);
}

TEST(Tiled, ObjectsAreStretchedTurnedAlignedAndSortedByHeight) {
    const auto drawn_by = [](const std::string& attributes, const std::string& set = "") {
        const Image image = picture_of(
            tmx({8, 8}, tileset("", set) + objects(R"(<object gid="1" x="24" y="24" )" + attributes + "/>")));
        return drawn_bounds(image, bounds_of(image));
    };
    EXPECT_EQ(drawn_by(R"(width="16" height="4")"), (Rect{24, 20, 16, 4}));
    EXPECT_EQ(drawn_by(R"(width="16" height="4" rotation="90")"), (Rect{24, 24, 4, 16}));
    EXPECT_EQ(drawn_by("", R"(objectalignment="center")"), (Rect{20, 20, 8, 8}));
    EXPECT_EQ(drawn_by(R"(width="16" height="4")", R"(fillmode="preserve-aspect-fit")"), (Rect{30, 20, 4, 4}));
    EXPECT_EQ(drawn_by(R"(visible="0")"), Rect{});
    EXPECT_THAT(
        tiles_in(picture_of(tmx({1, 1}, tileset() + objects(R"(<object gid="3" y="9"/><object gid="4" y="8"/>)")))),
        ElementsAre(3));
}

TEST(Tiled, NamesWhatItCannotDoAndWhere) {
    EXPECT_THAT(said_of(tmx({1, 1}, "", R"(orientation="oblique" tilewidth="8")")),
                HasSubstr("a.tmx:1: oblique maps are not supported"));
    EXPECT_THAT(said_of(tmx({1, 1}, objects("\n<object><text>Hi</text></object>"))),
                HasSubstr("a.tmx:3: warning: text objects"));
    EXPECT_THAT(said_of(tmx({1, 1}, tileset() + layer({1, 1}, "1", R"(mode="screen")"))),
                HasSubstr(R"(the blend mode "screen")"));
    EXPECT_THAT(said_of(tmx({1, 1}, tileset() + layer({1, 1}, "999"))), HasSubstr("has no tile 998"));
    EXPECT_THAT(said_of(tmx({2, 1}, tileset() + layer({2, 1}, "1"))),
                HasSubstr("there are 1 tiles here, where 2x1 need 2"));
    const std::string external = tmx({1, 1}, R"(<tileset firstgid="1" source="s/t.tsx"/>)" + layer({1, 1}, "1"));
    EXPECT_THAT(said_of(external), HasSubstr(R"(a.tmx:2: its tileset is missing; tried "s/t.tsx")"));
    EXPECT_THAT(
        said_of(external, {{"s/t.tsx", "<tileset tilewidth='8' tileheight='8'>\n<image source='no.png'/></tileset>"}}),
        HasSubstr(R"(s/t.tsx:2: its image is missing; tried "s/no.png")"));
    EXPECT_THAT(said_of("<tileset tilewidth='8'/>"), HasSubstr("this is a tileset"));
}

TEST(Tiled, RefusesWhatIsPastALimitBeforeItAllocates) {
    EXPECT_THAT(
        said_of(
            tmx({5000, 5000},
                R"(<layer width="5000" height="5000"><data encoding="base64" compression="zlib">AA==</data></layer>)")),
        HasSubstr("limit of 16000000 tiles"));
    EXPECT_THAT(said_of(tmx({40000, 1}, "")), HasSubstr("limit of 262144 pixels a side"));
    std::string nested;
    for (int i = 0; i < 70; ++i) nested = fmt::format("<group>{}</group>", nested);
    EXPECT_THAT(said_of(tmx({1, 1}, nested)), HasSubstr("limit of 64 levels of nesting"));
}

}  // namespace
}  // namespace bestiary::test
