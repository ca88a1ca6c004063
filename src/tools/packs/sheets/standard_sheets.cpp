#include "tools/packs/sheets/standard_sheets.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/text.h"
#include "import/import_job.h"
#include "tools/packs/frame_grid.h"
#include "tools/packs/poses.h"

namespace bestiary::tools::packs {
namespace {

constexpr int lpc_cell = 64;
constexpr int lpc_columns = 13;
// The rows of the classic sheet, and of the two sheets that extend it. Larger frames of weapons can follow any of them.
constexpr int lpc_heights[] = {54, 46, 21};

const std::vector<std::string> rpg_maker_order{"down", "left", "right", "up"};

void add_layout(SpritePlan& plan, const char* layout, const char* comment) {
    plan.keys.push_back({"layout", fmt::format("\"{}\"", layout), comment});
    plan.has_own_pivots = plan.has_own_times = true;
}

// Uses the first swing among the larger frames below an LPC sheet as its attack.
void add_oversize_attack(const Image& sheet, int top, SpritePlan& plan) {
    for (const int side : {192, 128}) {
        if (top + 4 * side > sheet.height) continue;
        const Image block = cropped(sheet, {0, top, sheet.width, 4 * side});
        const SheetGrid grid({block.width, block.height}, {side, side});
        const int frames = grid.drawn_in_row(block, 2);
        const Rect figure = drawn_bounds(block, grid.area(2 * grid.columns));
        if (frames < 2 || cut_share(block, grid) > 0.1 || figure.x > side / 2 || figure.x + figure.width < side / 2)
            continue;
        // Nine frames are a walk with a long weapon.
        if (frames == 9) return add_oversize_attack(sheet, top + 4 * side, plan);
        plan.clips.push_back({"attack",
                              "",
                              {{"frame", toml_pair(side, side)},
                               {"margin", toml_pair(0, top)},
                               {"row", "0"},
                               {"frames", toml_pair(0, frames - 1)},
                               {"pivot", toml_pair(side / 2, side / 2 + 30)}},
                              "The weapon needs larger frames."});
        return;
    }
}

bool plan_lpc(const Image& sheet, SpritePlan& plan) {
    const SheetGrid grid({sheet.width, sheet.height}, {lpc_cell, lpc_cell});
    if (!grid.fills_sheet || grid.columns < lpc_columns || grid.rows < 21) return false;
    const auto drawn = [&](int row) { return grid.drawn_in_row(sheet, row); };
    if (drawn(9) != 9 || drawn(10) != 9 || drawn(2) > 7 || drawn(14) > 6 || drawn(20) > 6) return false;
    add_layout(plan, "lpc", "The Liberated Pixel Cup's layout, which gives the clips and their directions.");
    plan.keys.push_back({"pivot", toml_pair(32, 62), "The point of a frame that stands on the ground."});
    for (const auto& [name, row] :
         {std::pair("cast", 2), {"thrust", 6}, {"attack", 14}, {"shoot", 18}, {"hurt", 20}, {"die", 20}}) {
        if (drawn(row) == 0) plan.keys.push_back({fmt::format("clips.{}", name), "false", "Its rows are blank."});
    }
    // The extended sheets begin with one row of climbing and four rows of two idle frames.
    const bool is_extended = grid.rows >= 46 && drawn(21) <= 6 && drawn(24) <= 2 && drawn(32) <= 3;
    const int rows = *std::ranges::find_if(lpc_heights, [&](int height) {
        const int rest = grid.rows - height;
        return height == 21 || (is_extended && rest >= 0 && rest % 4 == 0 && (rest == 0 || rest >= 8) &&
                                (height == 46 || drawn(48) == 13 || drawn(48) == 0 || rest == 0));
    });
    if (is_extended) {
        for (const auto& [name, row, frames] : {std::tuple("idle", 22, 2), {"jump", 26, 5}, {"run", 38, 8}}) {
            if (drawn(row + 2) != frames) continue;
            plan.clips.push_back({name, "", {{"row", std::to_string(row)}, {"frames", toml_pair(0, frames - 1)}}});
            if (frames == 2) plan.clips.back().keys.push_back({"frame_ms", "400"});
        }
    }
    if (drawn(14) != 0) add_oversize_attack(sheet, rows * lpc_cell, plan);
    return true;
}

// Returns the rows of one character of a sheet that has three columns and four rows for each.
std::vector<PoseLine> character_rows(const Image& sheet, Size cell, int character) {
    const Image own = cropped(
        sheet, {character % 4 * 3 * cell.width, character / 4 * 4 * cell.height, 3 * cell.width, 4 * cell.height});
    return poses_in(own, SheetGrid({own.width, own.height}, cell));
}

bool plan_eight_characters(const Image& sheet, const ArtPack& pack, SpritePlan& plan) {
    if (sheet.width % 12 != 0 || sheet.height % 8 != 0) return false;
    const Size cell{sheet.width / 12, sheet.height / 8};
    if (pack.frame.value_or(cell) != cell) return false;
    std::vector<int> drawn;
    int walkers = 0;
    for (int character = 0; character < 8; ++character) {
        const std::vector<PoseLine> rows = character_rows(sheet, cell, character);
        if (!rows.front().empty()) drawn.push_back(character);
        if (rows.front().size() == 3 && directions_of(rows) == rpg_maker_order) ++walkers;
    }
    if (walkers == 0 || 2 * walkers < std::ssize(drawn) ||
        cut_share(sheet, SheetGrid({sheet.width, sheet.height}, cell)) > 0.5)
        return false;
    const std::optional<int> picked = parse_number<int>(pack.pick);
    if (picked && std::ranges::find(drawn, *picked) == drawn.end())
        reject("it has no character {}; pick one of {}", *picked, fmt::join(drawn, ", "));
    add_layout(plan, "rpg-maker", "Each character has three steps in each of four directions.");
    plan.keys.push_back({"character", std::to_string(picked.value_or(drawn.front())),
                         "Which of the eight, counted row by row from 0."});
    plan.keys.push_back(grid_keys({cell, cell}).front());
    if (drawn.size() > 1) {
        plan.notes.push_back(
            fmt::format("The sheet has {} characters. Choose another with the key `character`.", drawn.size()));
    }
    return true;
}

}  // namespace

bool plan_standard_sheet(const Image& sheet, const SheetGrid& grid, const ArtPack& pack, SpritePlan& plan) {
    if (pack.frame.value_or(Size{lpc_cell, lpc_cell}) == Size{lpc_cell, lpc_cell} && plan_lpc(sheet, plan)) return true;
    if (plan_eight_characters(sheet, pack, plan)) return true;
    if (grid.columns == 9 && grid.rows == 6 && grid.cell == Size{64, 64} && grid.drawn_in_row(sheet, 0) == 9 &&
        grid.drawn_in_row(sheet, 5) == 9) {
        add_layout(plan, "rpg-maker-battler", "RPG Maker's layout for a character in a side-view battle.");
        return true;
    }
    if (grid.rows != 4 || (grid.columns != 3 && grid.columns != 4)) return false;
    const std::vector<PoseLine> rows = poses_in(sheet, grid);
    if (std::ssize(rows.front()) != grid.columns || directions_of(rows) != rpg_maker_order) return false;
    add_layout(plan, grid.columns == 3 ? "rpg-maker" : "rpg-maker-xp", "Its rows walk down, left, right and up.");
    std::ranges::move(grid_keys(grid), std::back_inserter(plan.keys));
    return true;
}

}  // namespace bestiary::tools::packs
