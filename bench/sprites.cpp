// `sprites` and `sprites-scaled`: 10,000 animated sprites, many deep, over a background.
#include <utility>
#include <vector>

#include <fmt/format.h>

#include <bestiary/png.h>

#include "bake/sprite/atlas_builder.h"
#include "core/files.h"
#include "generated_art.h"
#include "portable/moving_sprites.h"
#include "table.h"
#include "workload.h"

namespace bestiary::bench {

using namespace baker;

namespace {

constexpr Size screen = MovingSprites::screen;
constexpr int cell = MovingSprites::cell;
using Mover = MovingSprites::Mover;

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
        inputs.movers.push_back(
            MovingSprites::mover_of({row[0], row[1]}, {row[2], row[3]}, row[4], row[5], row[6], row[7] == 1));
    }
    return inputs;
}

Inputs generate_inputs(bool scaled) {
    Inputs inputs{figure_sheet(cell), opaque_ground(screen)};
    Dice dice;
    for (int index = 0; index < 10'000; ++index) {
        const Point start{dice.roll(0, screen.width - 1), dice.roll(0, screen.height - 1)};
        const Point velocity{dice.roll(-3, 3), dice.roll(-3, 3)};
        const int row = dice.roll(0, sheet_cells - 1), phase = dice.roll(0, 31);
        const int size = scaled ? dice.roll(cell, 2 * cell) : cell;
        inputs.movers.push_back(MovingSprites::mover_of(start, velocity, row, phase, size, scaled && index % 2 == 1));
    }
    return inputs;
}

class Sprites final : public Workload {
public:
    Sprites(Inputs inputs, Painter& painter) : inputs_(std::move(inputs)), sprites_{inputs_.movers}, painter_(painter) {
        AtlasBuilder builder;
        const auto cut = [&](const Image& image, Rect rect) {
            const Cutout cutout = builder.add(image, rect);
            return MovingSprites::Picture{cutout.picture,
                                          {static_cast<float>(-cutout.offset.x), static_cast<float>(-cutout.offset.y)}};
        };
        sprites_.background = cut(inputs_.background, {0, 0, screen.width, screen.height});
        for (int row = 0; row < sheet_cells; ++row) {
            for (int column = 0; column < sheet_cells; ++column)
                sprites_.cells[row][column] = cut(inputs_.sheet, {column * cell, row * cell, cell, cell});
        }
        atlas_ = builder.finish();
        painter_.use(atlas_);
    }

    int count() const override { return static_cast<int>(sprites_.movers.size()); }
    void play(int frame) override { painter_.draw(sprites_.list_for(frame)); }

    Result<Done> write_for_browser(const std::filesystem::path& folder) const override {
        std::string table = "x\ty\tvx\tvy\trow\tphase\tsize\tflip\n";
        for (const auto& [x, y, vx, vy, row, phase, size, flip] : inputs_.movers) {
            table += fmt::format("{}\t{}\t{}\t{}\t{}\t{}\t{}\t{:d}\n", x, y, vx, vy, row, phase, size, flip);
        }
        if (Result<Done> done = write_png(folder / "sheet.png", inputs_.sheet); !done) return done;
        if (Result<Done> done = write_png(folder / "background.png", inputs_.background); !done) return done;
        return write_file(folder / "sprites.tsv", table);
    }

private:
    Inputs inputs_;
    MovingSprites sprites_;
    Atlas atlas_;
    Painter& painter_;
};

}  // namespace

MadeWorkload make_sprites(const Setup& setup) {
    const auto inputs =
        setup.inputs.empty() ? generate_inputs(setup.name == "sprites-scaled") : read_inputs(setup.inputs);
    if (!inputs) return inputs.problems();
    return {std::make_unique<Sprites>(*inputs, setup.painter)};
}

}  // namespace bestiary::bench
