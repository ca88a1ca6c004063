// `sprites` and `sprites-scaled`: 10,000 animated sprites, many deep, over a background.
#include <utility>
#include <vector>

#include <fmt/format.h>

#include <bestiary/png.h>

#include "bake/sprite/atlas_builder.h"
#include "generated_art.h"
#include "table.h"
#include "workload.h"

namespace bestiary::bench {

using namespace baker;

namespace {

constexpr Size screen{1280, 720};
constexpr int cell = 64;

struct Mover {
    Point start;
    Point velocity;
    int row = 0;
    int phase = 0;
    int size = cell;
    bool flip = false;
};

struct Inputs {
    Image sheet;
    Image background;
    std::vector<Mover> movers;
};

Result<Image> read_sized(const std::filesystem::path& path, Size size) {
    auto image = read_png(path);
    if (image && Size{image->width, image->height} != size) {
        return Problem{{path.string()}, fmt::format("must be {} by {} pixels", size.width, size.height)};
    }
    return image;
}

Result<Inputs> read_inputs(const std::filesystem::path& folder) {
    auto sheet = read_sized(folder / "sheet.png", {sheet_cells * cell, sheet_cells * cell});
    if (!sheet) return sheet.problems();
    auto background = read_sized(folder / "background.png", screen);
    if (!background) return background.problems();
    constexpr int far = 1'000'000;
    const auto table = read_table<int>(folder / "sprites.tsv", {{"x", -far, far},
                                                                {"y", -far, far},
                                                                {"vx", -far, far},
                                                                {"vy", -far, far},
                                                                {"row", 0, sheet_cells - 1},
                                                                {"phase", 0, far},
                                                                {"size", 1, 4096},
                                                                {"flip", 0, 1}});
    if (!table) return table.problems();

    Inputs inputs{std::move(*sheet), std::move(*background)};
    for (const auto& row : *table) {
        inputs.movers.push_back({{row[0], row[1]}, {row[2], row[3]}, row[4], row[5], row[6], row[7] == 1});
    }
    return inputs;
}

Inputs generate_inputs(bool scaled) {
    Inputs inputs{figure_sheet(cell), opaque_ground(screen)};
    Dice dice;
    for (int index = 0; index < 10'000; ++index) {
        inputs.movers.push_back({.start = {dice.roll(0, screen.width - 1), dice.roll(0, screen.height - 1)},
                                 .velocity = {dice.roll(-3, 3), dice.roll(-3, 3)},
                                 .row = dice.roll(0, sheet_cells - 1),
                                 .phase = dice.roll(0, 31),
                                 .size = scaled ? dice.roll(cell, 2 * cell) : cell,
                                 .flip = scaled && index % 2 == 1});
    }
    return inputs;
}

struct SheetArt {
    Cutout background;
    Cutout cells[sheet_cells][sheet_cells];
    Atlas atlas;
};

SheetArt cut_art(const Inputs& inputs) {
    AtlasBuilder builder;
    SheetArt art{builder.add(inputs.background, {0, 0, screen.width, screen.height})};
    for (int row = 0; row < sheet_cells; ++row) {
        for (int column = 0; column < sheet_cells; ++column) {
            art.cells[row][column] = builder.add(inputs.sheet, {column * cell, row * cell, cell, cell});
        }
    }
    art.atlas = builder.finish();
    return art;
}

class Sprites final : public Workload {
public:
    Sprites(const Inputs& inputs, Painter& painter) : movers_(inputs.movers), art_(cut_art(inputs)), painter_(painter) {
        painter_.use(art_.atlas);
    }

    int count() const override { return static_cast<int>(movers_.size()); }

    void play(int frame) override {
        list_.quads.clear();
        add(art_.background, {}, 1, false);
        for (const Mover& mover : movers_) {
            const int left = wrap(mover.start.x + mover.velocity.x * frame, screen.width) - mover.size / 2;
            const int top = wrap(mover.start.y + mover.velocity.y * frame, screen.height) - mover.size / 2;
            add(art_.cells[mover.row][(mover.phase + frame) / 4 % sheet_cells],
                {mover.flip ? left + mover.size : left, top}, static_cast<float>(mover.size) / cell, mover.flip);
        }
        list_.sort();
        painter_.draw(list_);
    }

private:
    // `corner` is where the top left corner of the untrimmed picture lands.
    void add(const Cutout& cutout, Point corner, float scale, bool flip) {
        if (cutout.picture == PictureId::none) return;
        list_.quads.push_back({.picture = cutout.picture,
                               .at = {static_cast<float>(corner.x), static_cast<float>(corner.y)},
                               .pivot = {static_cast<float>(-cutout.offset.x), static_cast<float>(-cutout.offset.y)},
                               .scale = {scale, scale},
                               .flip_x = flip,
                               .depth = static_cast<float>(list_.quads.size())});
    }

    std::vector<Mover> movers_;
    SheetArt art_;
    Painter& painter_;
    DrawList list_{.size = screen};
};

}  // namespace

MadeWorkload make_sprites(const Setup& setup) {
    const auto inputs =
        setup.inputs.empty() ? generate_inputs(setup.name == "sprites-scaled") : read_inputs(setup.inputs);
    if (!inputs) return inputs.problems();
    return {std::make_unique<Sprites>(*inputs, setup.painter)};
}

}  // namespace bestiary::bench
