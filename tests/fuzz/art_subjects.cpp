// Sprites, maps and fonts.
#include <bestiary/tools/art_pack.h>
#include <bestiary/tools/gif.h>

#include "core/files.h"
#include "core/text.h"
#include "fuzz/subjects.h"
#include "import/binary.h"
#include "import/font/bitmap_font.h"
#include "import/level/level_formats.h"
#include "import/sprite/sprite_formats.h"
#include "support/art.h"
#include "support/aseprite_writer.h"
#include "support/picture_files.h"
#include "support/wad_writer.h"

namespace bestiary::fuzz {

using namespace importers;

namespace {

namespace ase = test::ase;

// Larger pictures are allowed, but would take the time of thousands of other inputs.
constexpr std::int64_t most_pixels = 1 << 20;

const test::Files& files_beside() {
    static const test::Files files{
        {"page.png", test::png(test::numbered_sheet({4, 4}, 8, 8))},
        {"more.json", R"({"frames": {"far": {"frame": {"x":0,"y":0,"w":4,"h":4}}}, "meta": {"image": "page.png"}})"}};
    return files;
}

ImportJob job_among(const test::Files& files, const std::string& name) {
    return {name, [&files](const std::string& path) {
                return files.contains(path) ? std::optional(files.at(path)) : std::nullopt;
            }};
}

bool becomes_a_sprite(const std::string& input) {
    const Result<SourceSprite> sprite = import_sprite(input, job_among(files_beside(), "art"));
    if (!sprite) return false;
    std::int64_t pixels = sprite->sheet ? std::ssize(sprite->sheet->pixels) : 0;
    for (const SourceFrame& frame : sprite->frames) pixels += std::int64_t{frame.size.width} * frame.size.height;
    if (pixels > most_pixels) return true;
    if (!sprite->sheet) sprite->draw(sprite->frame_count() - 1, Part::flattened, {});
    test::Files files = files_beside();
    files["art"] = input;
    return test::bake("sprite = 'art'", files).sprite.has_value();
}

Inputs aseprite_seeds() {
    Inputs seeds{project_file("templates/side/art/coin.aseprite"), project_file("examples/art/knight.aseprite")};
    const Image dots = test::picture({"rg", "bw"});
    const auto raw = [&](const ase::Cel& cel) { return ase::cel(cel, {2, 2}, ase::rgba(dots), 0); };
    const ase::Frame first{{ase::layer({.name = "group", .type = 1}), ase::layer({.level = 1, .blend = 12}),
                            ase::layer({.name = "hit"}), ase::layer({.name = "shadow", .opacity = 99}),
                            raw({.layer = 1}), ase::user_data("event:step"), raw({.layer = 2, .at = {1, 1}}),
                            raw({.layer = 3, .z_index = -1}), ase::tags({{"walk_left", 0, 1, 2, 3}, {"idle", 1, 1}}),
                            ase::slice("hurt", {{0, {0, 0, 2, 2}, Point{1, 1}}, {1, {1, 0, 1, 2}, Point{}}}, true)}};
    seeds.push_back(
        ase::File{.size = {4, 4}, .flags = 3, .frames = {first, {{ase::linked_cel({.layer = 1}, 0)}}}}.bytes());
    const ase::Frame tiled{{ase::tileset(0, {2, 1}, 2, ase::rgba(dots)), ase::layer({.type = 2}),
                            ase::tilemap_cel({}, {2, 2}, {1, 1 | ase::flip_x, 0, 1 | ase::flip_y})}};
    seeds.push_back(ase::File{.size = {4, 4}, .frames = {tiled}}.bytes());
    for (const ase::Chunk& colors :
         {ase::palette({test::red, test::blue}), ase::old_palette({test::red, test::blue})}) {
        const ase::Frame indexed{{colors, ase::layer(), ase::cel({}, {2, 1}, "\1\1", 0)}};
        seeds.push_back(ase::File{.size = {2, 2}, .depth = 8, .frames = {indexed}}.bytes());
    }
    seeds.push_back(ase::File{.depth = 16, .frames = {{{ase::layer(), ase::cel({}, {1, 1}, "\x80\xff", 0)}}}}.bytes());
    return seeds;
}

// A PNG is given as chunks that a mutation does not spoil: a type, one byte of length, and data that is not compressed.
bool becomes_a_picture(const std::string& input) {
    if (is_picture(input)) return becomes_a_sprite(input);
    std::string file = "\x89PNG\r\n\x1a\n";
    for (std::size_t at = 0; at + 5 <= input.size();) {
        const std::string type = input.substr(at, 4),
                          data = input.substr(at + 5, static_cast<std::uint8_t>(input[at + 4]));
        const std::string sequence_number(type == "fdAT" ? 4 : 0, '\0');
        file += test::png_chunk(type, type == "IDAT" || type == "fdAT" ? sequence_number + test::deflated(data) : data);
        at += 5 + data.size();
    }
    return becomes_a_sprite(file + test::png_chunk("IEND", ""));
}

Inputs picture_seeds() {
    using namespace std::string_literals;
    const auto chunk = [](const std::string& type, const std::string& data) {
        return type + static_cast<char>(data.size()) + data;
    };
    const test::Folder folder;
    write_gif(folder / "a.gif",
              {{{test::picture({"rg", "b."}), Time::ms(50)}, {test::picture({".g", "kw"}), Time::ms(90)}}})
        .or_exit();
    Inputs seeds{read_file(folder / "a.gif").or_exit(),
                 test::jpeg(),
                 test::progressive_jpeg(),
                 test::cmyk_jpeg(),
                 test::lossy_webp(),
                 test::lossless_webp(),
                 test::animated_webp(),
                 test::bmp({2, 2}, 24, std::string(16, 'a')),
                 test::bmp({2, -1}, 16, "abcd", "\0\xf8\0\0\xe0\7\0\0\x1f\0\0\0"s, 3),
                 test::bmp({4, 2}, 8, "\0\3\1\0\1\0\0\2\0\1\1\1\0\1"s, "abcdefgh", 1)};
    const std::string one_by_one = "\0\0\0\1\0\0\0\1"s,
                      frame = "\0\0\0\0"s + one_by_one + std::string(8, '\0') + "\0\1\0\x09\1\1"s;
    seeds.push_back(chunk("IHDR", one_by_one + "\x08\0\0\0\0"s) + chunk("acTL", "\0\0\0\2\0\0\0\0"s) +
                    chunk("fcTL", frame) + chunk("IDAT", "\0a"s) + chunk("fcTL", frame) + chunk("fdAT", "\0b"s));
    struct Layout {
        char depth, color_type;
        std::size_t bytes;
        std::string extra;
    };
    for (const auto& [depth, color_type, bytes, extra] : {Layout{8, 6, 4, ""},
                                                          {16, 2, 6, ""},
                                                          {8, 4, 2, ""},
                                                          {4, 0, 1, chunk("tRNS", "\0\1"s)},
                                                          {2, 3, 1, chunk("PLTE", "abcdef") + chunk("tRNS", "\x80")}}) {
        for (const char interlaced : {'\0', '\1'}) {
            seeds.push_back(chunk("IHDR", "\0\0\0\1\0\0\0\2"s + depth + color_type + "\0\0"s + interlaced) + extra +
                            chunk("IDAT", "\1" + std::string(bytes, '\x40') + "\4" + std::string(bytes, '\0')));
        }
    }
    return seeds;
}

Inputs atlas_seeds() {
    return {
        R"({"frames": {
"walk_1.png": {"frame": {"x": 0, "y": 0, "w": 3, "h": 2}, "rotated": true, "pivot": {"x": 0.5, "y": 1},
"spriteSourceSize": {"x": 2, "y": 1, "w": 3, "h": 2}, "sourceSize": {"w": 6, "h": 5}},
"walk/left/2": {"frame": {"x": 4, "y": 0, "w": 4, "h": 4}, "anchor": {"x": 0.5, "y": 0.5}}},
"animations": {"spin": ["walk_1.png", "far"]},
"meta": {"image": "page.png", "scale": "1", "related_multi_packs": ["more.json"]}})",
        R"({"textures": [{"image": "page.png", "frames": [
{"filename": "a0001", "frame": {"x": 0, "y": 0, "w": 4, "h": 4}}]}]})",
        R"({"frames": [
{"filename": "a 0.ase", "frame": {"x": 0, "y": 0, "w": 4, "h": 4}, "duration": 100},
{"filename": "a 1.ase", "frame": {"x": 4, "y": 0, "w": 4, "h": 4}, "duration": 45}],
"meta": {"app": "https://www.aseprite.org/", "image": "page.png",
"frameTags": [{"name": "walk", "from": 0, "to": 1, "direction": "pingpong", "repeat": "2"}],
"layers": [{"name": "body", "cels": [{"frame": 1, "data": "event:step"}]}],
"slices": [{"name": "hit", "keys": [{"frame": 0, "bounds": {"x": 0, "y": 0, "w": 2, "h": 2}, "pivot": {"x": 1, "y": 1}}]}]}})",
        R"(<TextureAtlas imagePath="page.png">
<SubTexture name="run01" x="0" y="0" width="3" height="2" frameX="-2" frameY="-1" frameWidth="6" frameHeight="5"/>
<SubTexture name="run02" x="3" y="0" width="2" height="3" rotated="true" pivotX="1.5" pivotY="2"/>
</TextureAtlas>)",
        ("page.png\nsize: 32, 32\n"
         "run\n  rotate: true\n  xy: 5, 0\n  size: 3, 2\n  orig: 6, 5\n  offset: 2, 2\n  index: -1\n"),
        ("page.png\npma:true\nwalk\nindex:2\nbounds:0,0,3,2\noffsets:2,2,6,5\nrotate:270\n"
         "walk\nindex:1\nbounds:0,0,1,1\n"),
        R"({"version": 1, "name": "a", "animations": [
{"name": "walk", "fps": 10, "framesCount": 2, "frameSize": {"width": 1, "height": 1}, "imageData": ")" +
            to_base64(test::png(test::picture({"rg"}))) + "\"}]}"};
}

// The first line is a file's path in a pack. Each line after it is a row of the picture, with a letter for each pixel.
bool becomes_an_inferred_sprite(const std::string& input) {
    std::string_view rest = input;
    const std::string name(take_until(rest, "\n"));
    std::vector<std::string> rows;
    while (!rest.empty() && rows.size() < 128) rows.emplace_back(take_until(rest, "\n").substr(0, 128));
    if (rows.empty() || rows[0].empty()) return false;
    for (std::string& row : rows) row.resize(rows[0].size(), '.');
    return static_cast<bool>(
        infer_sprite({.path = "pack", .files = {{"pack/" + name, test::png(test::picture(rows))}}}, "art"));
}

Inputs pack_seeds() {
    Inputs seeds;
    for (const char* name : {"sheet.png\n", "Orc/Run (6x6)_strip3.png\n", "walk_left/1.png\n"}) {
        std::string& seed = seeds.emplace_back(name);
        for (int row = 0; row < 24; ++row) seed += row % 6 == 0 ? "..................\n" : ".rgb...rrb...bgr..\n";
    }
    return seeds;
}

Inputs godot_seeds() {
    return {R"x([gd_resource type="SpriteFrames" format=3]
[ext_resource type="Texture2D" path="res://page.png" id="1"]
[sub_resource type="AtlasTexture" id="a"]
atlas = ExtResource("1")
region = Rect2(4, 0, 4, 4)
margin = Rect2(1, 1, 2, 2)
[resource]
animations = [{"frames": [{"duration": 2.0, "texture": SubResource("a")}], "loop": 2, "name": &"run", "speed": 5.0}]
)x",
            R"x([gd_scene format=2]
[sub_resource type="Image" id=1]
data = {"data": PoolByteArray( 1, 2, 3, 255 ), "format": "RGBA8", "height": 1, "width": 1}
[sub_resource type="ImageTexture" id=2]
image = SubResource( 1 )
[sub_resource type="SpriteFrames" id=3]
animations = [ {"frames": [ SubResource( 2 ), null ], "loop": false, "name": "default", "speed": 8.0} ]
[node name="Body" type="AnimatedSprite" parent="." groups=[ "a" ]]
frames = SubResource( 3 ) ; A comment.
centered = false
)x"};
}

Inputs wad_seeds() {
    std::vector<test::Lump> lumps = test::five_sides("GOBL", 'A', 10);
    lumps.emplace_back("GOBLB0", test::patch_of(4, {1, 3}, {test::run_of(0, "\1\2") + test::run_of(3, "\3"), ""}));
    return {test::sprites_wad(lumps), test::sprites_wad({{"GOBLA0", test::png(test::picture({"rg"}))}})};
}

struct MapGame {
    GameSource source;
    std::string file;  // The one that the input replaces, which the input's first line names.
};

// A game with a hexagonal map, and the Tiled project that has its classes.
GameSource hexagonal_game() {
    GameSource source = project_game("examples/levels/tiled");
    std::string& map = source.files.at("garden.tmx");
    constexpr std::string_view orthogonal = R"(orientation="orthogonal")";
    map.replace(map.find(orthogonal), orthogonal.size(),
                R"(orientation="hexagonal" hexsidelength="6" staggeraxis="x" staggerindex="even" class="Cave")");
    source.files["hexagons.tmx"] = map;
    std::string& game = source.files.at("game.toml");
    game.replace(game.rfind("garden.tmx"), std::string_view("garden").size(), "hexagons");
    source.files["a.tiled-project"] = R"({"propertyTypes": [
        {"type": "enum", "name": "Mood", "storageType": "int", "valuesAsFlags": true, "values": ["calm", "angry"]},
        {"type": "class", "name": "Air", "members": [{"name": "mood", "type": "int", "propertyType": "Mood", "value": 3}]},
        {"type": "class", "name": "Cave", "useAs": ["map"], "members": [
            {"name": "air", "type": "class", "propertyType": "Air", "value": {"mood": 1}}]}]})";
    return source;
}

std::vector<MapGame>& map_games() {
    static std::vector<MapGame> games{{project_game("examples/levels/tiled"), "garden.tmx"},
                                      {project_game("examples/levels/tiled"), "garden.tsx"},
                                      {project_game("examples/levels/isometric"), "yard.tmj"},
                                      {hexagonal_game(), "hexagons.tmx"},
                                      {hexagonal_game(), "a.tiled-project"},
                                      {project_game("examples/levels/ldtk"), "keep.ldtk"}};
    return games;
}

template <std::size_t first, std::size_t last>
Inputs map_seeds() {
    Inputs seeds;
    for (std::size_t i = first; i <= last; ++i)
        seeds.push_back(map_games()[i].file + '\n' + map_games()[i].source.files.at(map_games()[i].file));
    return seeds;
}

bool becomes_a_level(const std::string& input) {
    const auto game = std::ranges::find(map_games(), input.substr(0, input.find('\n')), &MapGame::file);
    if (game == map_games().end()) return false;
    GameSource source = game->source;
    source.files[game->file] = input.substr(input.find('\n') + 1);
    const std::string map = game->file == "garden.tsx"        ? "garden.tmx"
                            : game->file == "a.tiled-project" ? "hexagons.tmx"
                                                              : game->file;
    const Result<std::vector<SourceLevel>> levels = import_levels(source.files[map], job_among(source.files, map), "");
    if (!levels) return false;
    for (const SourceLevel& level : *levels) {
        if (std::int64_t{level.projection.ground.width} * level.projection.ground.height > most_pixels) return true;
    }
    return paint_level(levels->front(), {}) && plays(bake(source), 2);
}

Inputs world_seeds() {
    return {
        R"({"maps": [{"fileName": "m0_0.tmx", "x": -32, "y": 0}, {"fileName": "m1_0.tmx", "x": 0, "y": 8}]})",
        R"({"patterns": [{"regexp": "m(\\d+)_(\\d+)\\.tmx", "multiplierX": 32, "multiplierY": 32, "offsetX": 4}]})"};
}

bool becomes_a_world_of_rooms(const std::string& input) {
    const std::string map = R"(<map orientation="orthogonal" width="2" height="2" tilewidth="16" tileheight="16">)"
                            R"(<objectgroup><object id="1" type="player" x="8" y="8"/></objectgroup></map>)";
    return plays(
        bake({.files = {{"game.toml", "world = 'a.world'\nhud = [{ minimap = 64, world = true, reveal = 'true' }]"},
                        {"a.world", input},
                        {"m0_0.tmx", map},
                        {"m1_0.tmx", map}}}),
        30);
}

Inputs font_seeds() {
    const std::string whole = project_file("stock/fonts/pixel.bdf");
    return {whole.substr(0, whole.find("STARTCHAR", whole.find("ENCODING 66"))) + "ENDFONT\n",
            "info face=\"A font\" size=-4\ncommon lineHeight=5 base=4 pages=1 packed=0\npage id=0 file=\"page.png\"\n"
            "char id=65 x=0 y=0 width=2 height=2 xoffset=0 yoffset=0 xadvance=3 page=0\n"
            "char id=66 x=2 y=0 width=1 height=1 xoffset=0 yoffset=2 xadvance=1 page=0\n"
            "kerning first=65 second=66 amount=-1\n"};
}

bool becomes_a_font(const std::string& input) {
    const std::string name = input.starts_with("info") ? "a.fnt" : "a.bdf";
    const ReadPage page = [](const std::string&, const Place&) { return files_beside().at("page.png"); };
    if (!(name == "a.fnt" ? read_bmfont(input, name, page) : read_bdf(input, name))) return false;
    GameSource game{.files = files_beside()};
    game.files[name] = input;
    game.files["game.toml"] =
        "fonts.own = { file = '" + name + "', outline = 1 }\nhud = [{ text = 'ABBA', font = 'own' }]";
    return plays(bake(game), 0);
}

}  // namespace

std::vector<Subject> art_subjects() {
    return {
        {"aseprite", false, aseprite_seeds, becomes_a_sprite},   {"pictures", false, picture_seeds, becomes_a_picture},
        {"atlases", true, atlas_seeds, becomes_a_sprite},        {"wad", false, wad_seeds, becomes_a_sprite},
        {"tiled", true, map_seeds<0, 4>, becomes_a_level},       {"ldtk", true, map_seeds<5, 5>, becomes_a_level},
        {"worlds", true, world_seeds, becomes_a_world_of_rooms}, {"fonts", true, font_seeds, becomes_a_font},
        {"packs", true, pack_seeds, becomes_an_inferred_sprite}, {"godot", true, godot_seeds, becomes_a_sprite}};
}

}  // namespace bestiary::fuzz
