// `raycast`: a camera on its round through a walled level with 200 billboards, at 1920 by 1080. It is a first-person
// game, whose world is stepped, made into a draw list and drawn in each frame. `raycast-lit` is the same in the dark,
// with mipmaps, and with 64 torches that cast shadows.
#include <cmath>
#include <numbers>

#include <bestiary/bake.h>
#include <bestiary/draw.h>
#include <bestiary/png.h>
#include <bestiary/world.h>
#include <fmt/core.h>

#include "core/files.h"
#include "generated_art.h"
#include "import/image/png.h"
#include "table.h"
#include "workload.h"

namespace bestiary::bench {

using namespace importers;

namespace {

constexpr int raycast_tile = 64;

struct RaycastInputs {
    std::string map;
    Image textures;
    Image sheet;
    Table<double> billboards;  // x, y, row, phase
    Table<double> camera;      // x, y, dx, dy
};

Result<RaycastInputs> read_raycast_inputs(const std::filesystem::path& folder) {
    const Result<std::string> map = read_file(folder / "map.txt");
    if (!map) return map.problems();
    const Result<Image> textures = read_png(folder / "textures.png"), sheet = read_png(folder / "sheet.png");
    if (!textures || !sheet) return textures ? sheet.problems() : textures.problems();
    const auto billboards = read_table<double>(folder / "billboards.tsv",
                                               {{"x", 0, 4096}, {"y", 0, 4096}, {"row", 0, 7}, {"phase", 0, 31}});
    const auto camera =
        read_table<double>(folder / "camera.tsv", {{"x", 0, 4096}, {"y", 0, 4096}, {"dx", -1, 1}, {"dy", -1, 1}});
    if (!billboards || !camera) return billboards ? camera.problems() : billboards.problems();
    return RaycastInputs{*map, *textures, *sheet, *billboards, *camera};
}

RaycastInputs make_up_raycast_inputs() {
    constexpr int side = 32;
    RaycastInputs inputs{.textures = opaque_ground({6 * raycast_tile, raycast_tile}),
                         .sheet = figure_sheet(raycast_tile)};
    Dice dice;
    for (int y = 0; y < side; ++y, inputs.map += '\n') {
        for (int x = 0; x < side; ++x) {
            const bool is_edge = x % (side - 1) == 0 || y % (side - 1) == 0, is_lane = x == 16 || y == 16;
            const bool is_wall = is_edge || (!is_lane && dice.roll(0, 7) == 0);
            inputs.map += is_wall ? static_cast<char>('0' + dice.roll(0, 3)) : '.';
            if (!is_wall && !is_lane && dice.roll(0, 3) == 0)
                inputs.billboards.push_back({x + 0.5, y + 0.5, 1.0 * dice.roll(0, 7), 1.0 * dice.roll(0, 31)});
        }
    }
    for (int frame = 0; frame < 240; ++frame)
        inputs.camera.push_back({4 + frame / 10.0, 16.5, std::cos(frame / 19.0), std::sin(frame / 19.0)});
    return inputs;
}

GameSource raycast_game(RaycastInputs inputs) {
    // The workload draws a texel wholly or not at all, where the engine would blend a soft edge.
    for (Color& pixel : inputs.sheet.pixels) pixel.a = pixel.a >= 128 ? 255 : 0;
    GameSource source;
    source.files = {{"map.txt", inputs.map},
                    {"textures.png", encode_png(inputs.textures)},
                    {"sheet.png", encode_png(inputs.sheet)},
                    {"creatures/eye.toml", "team = 'players'\nbody.through = true"}};
    const auto texture = [](int index) {
        return fmt::format("{{ frame = [64, 64], clips.idle = {{ image = 'textures.png', frames = [{0}, {0}] }} }}",
                           index);
    };
    std::string& game = source.files["game.toml"] = fmt::format(
        "view = 'first-person'\nsize = [1920, 1080]\ntile = 64\nlevels = ['map.txt']\ncamera.fov = {}\nfog_distance = "
        "0\nside_light = 0.5\nfloor = {}\nceiling = {}\n",
        std::atan(960.0 / 1080) * 360 / std::numbers::pi, texture(4), texture(5));
    for (int wall = 0; wall < 4; ++wall)
        game += fmt::format("legend.{} = {{ tile = 'solid', sprite = {} }}\n", wall, texture(wall));
    for (int row = 0; row < sheet_cells; ++row) {
        source.files[fmt::format("creatures/row{}.toml", row)] = fmt::format(
            "[sprite]\nframe = [64, 64]\nfps = 15\npivot = [32, 64]\nmirror = false\nclips.idle = {{ image = "
            "'sheet.png', frames = [{}, {}] }}",
            8 * row, 8 * row + 7);
    }
    return source;
}

Vec2 place_in_level(const std::vector<double>& row) {
    const auto along = [](double tiles) { return Fixed::from_raw(std::llround(tiles * raycast_tile * Fixed::one)); };
    return {along(row[0]), along(row[1])};
}

// Spreads the torches evenly over the level, each in the first open cell from its place. Every wall casts a shadow.
void add_torches(DrawList& list) {
    const Scene& scene = list.scene;
    const auto is_wall = [&](int x, int y) {
        return x < 0 || y < 0 || x >= scene.grid.width || y >= scene.grid.height ||
               scene.cells[static_cast<std::size_t>(y) * scene.grid.width + x].wall.exists();
    };
    const auto at = [](double x, double y) { return FloatPair{static_cast<float>(x), static_cast<float>(y)}; };
    Lighting& lighting = list.lighting;
    lighting.ambient = {48, 48, 72, 255};
    for (int i = 0; i < 64; ++i) {
        int x = (i % 8 * 2 + 1) * scene.grid.width / 16;
        const int y = (i / 8 * 2 + 1) * scene.grid.height / 16;
        while (x < scene.grid.width && is_wall(x, y)) ++x;
        lighting.lights.push_back({.at = at(x + 0.5, y + 0.5), .radius = 4, .color = {255, 176, 80, 255}});
    }
    for (int y = 0; y < scene.grid.height; ++y) {
        for (int x = 0; x < scene.grid.width; ++x) {
            if (!is_wall(x, y)) continue;
            if (!is_wall(x, y - 1)) lighting.edges.push_back({at(x, y), at(x + 1, y)});
            if (!is_wall(x + 1, y)) lighting.edges.push_back({at(x + 1, y), at(x + 1, y + 1)});
            if (!is_wall(x, y + 1)) lighting.edges.push_back({at(x + 1, y + 1), at(x, y + 1)});
            if (!is_wall(x - 1, y)) lighting.edges.push_back({at(x, y + 1), at(x, y)});
        }
    }
}

class Raycast final : public Workload {
public:
    Raycast(RaycastInputs inputs, const Content& content, Painter& painter, bool is_lit)
        : inputs_(std::move(inputs)),
          world_(content),
          painter_(painter),
          is_lit_(is_lit),
          eye_(world_.spawn({.kind = content.kind("eye").or_exit()})) {
        painter_.use(content.atlas());
        // Each billboard is spawned this many ticks before frame 0, so that its animation has the phase that the
        // workload gives.
        for (int phase = 32; phase > 0; --phase) {
            for (const std::vector<double>& row : inputs_.billboards) {
                if ((static_cast<int>(row[3]) + 31) % 32 + 1 != phase) continue;
                world_.spawn({.kind = content.kind(fmt::format("row{}", row[2])).or_exit(), .at = place_in_level(row)});
            }
            if (phase > 1) world_.step({});
        }
    }

    int count() const override { return static_cast<int>(inputs_.billboards.size()); }
    int frames() const override { return static_cast<int>(inputs_.camera.size()); }

    void play(int frame) override {
        const std::vector<double>& pose = inputs_.camera[static_cast<std::size_t>(frame)];
        Creature eye = world_.creature(eye_);
        eye.place(place_in_level(pose));
        eye.face(place_in_level({pose[0] + 100 * pose[2], pose[1] + 100 * pose[3]}));
        world_.step({});
        build_draw_list(world_, {}, list_);
        list_.scene.wall_mapping = WallMapping::world_aligned;
        list_.scene.has_mipmaps = is_lit_;
        if (is_lit_) add_torches(list_);
        painter_.draw(list_);
    }

private:
    RaycastInputs inputs_;
    World world_;
    Painter& painter_;
    bool is_lit_;
    CreatureId eye_;
    DrawList list_;
};

}  // namespace

MadeWorkload make_raycast(const Setup& setup) {
    const Result<RaycastInputs> inputs =
        setup.inputs.empty() ? make_up_raycast_inputs() : read_raycast_inputs(setup.inputs);
    if (!inputs) return inputs.problems();
    const Result<Content> content = bake(raycast_game(*inputs));
    if (!content) return content.problems();
    return {std::make_unique<Raycast>(*inputs, *content, setup.painter, setup.name == "raycast-lit")};
}

}  // namespace bestiary::bench
