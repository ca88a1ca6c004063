// Plans a sprite whose clips are all in one picture, with nothing but its pixels to say what they are.
#include <algorithm>

#include <fmt/format.h>

#include "import/import_job.h"
#include "tools/packs/frame_grid.h"
#include "tools/packs/pack_files.h"
#include "tools/packs/row_names.h"
#include "tools/packs/sprite_plan.h"
#include "tools/packs/standard_sheets.h"

namespace bestiary::tools::packs {
namespace {

constexpr std::int64_t max_sheet_cells = 16'384;

// The rows of one clip: one row, or one for each direction.
struct RowBlock {
    int row = 0;
    std::vector<std::string> directions;
    std::vector<int> cells;  // Those that are not blank.
    PoseLine poses;          // Of those cells, from the side if the block has a side.
};

RowBlock block_at(const std::vector<PoseLine>& rows, int row, std::vector<std::string> directions) {
    const auto side =
        std::ranges::find_if(directions, [](const auto& name) { return name == "left" || name == "right"; });
    const PoseLine& line = rows[row + (side == directions.end() ? 0 : side - directions.begin())];
    RowBlock block{row, std::move(directions)};
    for (int i = 0; i < std::ssize(line); ++i) {
        if (line[i].mass == 0) continue;
        block.cells.push_back(i);
        block.poses.push_back(line[i]);
    }
    return block;
}

// Groups the rows into clips. The first rows that are clearly directions set the order for the later ones.
std::vector<RowBlock> find_blocks(const std::vector<PoseLine>& rows) {
    std::vector<RowBlock> blocks;
    std::vector<std::string> order;
    for (int row = 0; row < std::ssize(rows);) {
        const auto are_even = [&](std::ptrdiff_t count) {
            return row + count <= std::ssize(rows) &&
                   std::all_of(&rows[row], &rows[row] + count,
                               [&](const PoseLine& line) { return line.size() == rows[row].size(); });
        };
        const auto directions_in = [&](int count, bool is_expected) {
            return are_even(count) ? directions_of({&rows[row], &rows[row] + count}, is_expected)
                                   : std::vector<std::string>();
        };
        std::vector<std::string> own;
        for (const int count : {4, 8, 3, 2}) {
            // Three rows give the weakest evidence, so they count only at the top of a sheet.
            if (order.empty() && own.empty() && (count != 3 || row == 0)) own = directions_in(count, false);
        }
        if (order.empty() && rows.size() == 8) {
            if (std::vector<std::string> eight = directions_in(8, false); !eight.empty()) own = std::move(eight);
        }
        if (order.empty()) order = own;
        // A lone row, such as a death, can lie between the blocks and be as long as they are.
        const bool is_lone = own.empty() && are_even(std::ssize(order) + 1) && !are_even(2 * std::ssize(order)) &&
                             directions_in(static_cast<int>(order.size()), true) != order;
        if (are_even(std::ssize(order)) && !is_lone) own = order;
        if (!rows[row].empty()) blocks.push_back(block_at(rows, row, own));
        row += std::max(static_cast<int>(own.size()), 1);
    }
    return blocks;
}

std::vector<std::string> name_blocks(const std::vector<RowBlock>& blocks, SpritePlan& plan) {
    std::vector<PoseLine> rows;
    for (const RowBlock& block : blocks) rows.push_back(block.poses);
    std::vector<std::string> names = guess_row_names(rows);
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (names[i].empty()) names[i] = fmt::format("row{}", blocks[i].row);
    }
    if (blocks.size() > 1) {
        plan.doubts.emplace_back(
            "nothing names the sheet's rows, so the clips' names are guesses from how each row moves; "
            "look at the contact sheet, and rename any that is wrong");
    }
    return names;
}

void add_planned_clip(const std::string& name, std::vector<PlannedKey> keys, SpritePlan& plan) {
    if (meaning_of_clip(name).plays_once) keys.push_back({"mode", "\"once\""});
    plan.clips.push_back({name, "", std::move(keys)});
}

// Cuts out each figure of a sheet that has no grid.
void plan_loose_figures(const Image& sheet, SpritePlan& plan) {
    const std::vector<std::vector<Rect>> figures = find_figures(sheet, bounds_of(sheet));
    std::vector<RowBlock> blocks;
    for (const std::vector<Rect>& row : figures) {
        blocks.push_back({static_cast<int>(blocks.size())});
        for (const Rect area : row) {
            Pose pose = pose_of(sheet, area, pose_step(figures.front().front()));
            if (pose.mass == 0) pose = pose_of(sheet, area, 1);
            pose.bounds.x = -pose.bounds.width / 2;
            blocks.back().poses.push_back(std::move(pose));
        }
    }
    plan.doubts.emplace_back(
        "the frames are not on a grid, so each figure was cut out by itself and may wobble; if there "
        "is a grid, give --frame WxH, and if there is an atlas, name that");
    const std::vector<std::string> names = name_blocks(blocks, plan);
    for (std::size_t i = 0; i < names.size(); ++i)
        add_planned_clip(names[i], {{"image", plan.add_frames(names[i], sheet, figures[i])}}, plan);
}

// Plans a sheet that has a column for each direction, if this is one.
bool plan_columns(const Image& sheet, const SheetGrid& grid, SpritePlan& plan) {
    if (grid.rows < 2 || (grid.columns != 4 && grid.columns != 8)) return false;
    std::vector<PoseLine> columns = poses_in(sheet, grid, true);
    // A walk has four steps in most such sheets. Any rows below those are other poses.
    const int steps = grid.rows == 5 || grid.rows == 7 ? 4 : grid.rows;
    for (PoseLine& column : columns) column.resize(std::min<std::size_t>(column.size(), steps));
    const std::vector<std::string> directions = column_directions_of(columns);
    if (directions.empty()) return false;
    plan.keys.push_back({"columns", toml_words(directions), "The direction that each column faces."});
    add_planned_clip("idle", {{"frames", toml_pair(0, 0)}}, plan);
    add_planned_clip("walk", {{"frames", toml_pair(0, static_cast<int>(columns[0].size()) - 1)}}, plan);
    if (steps < grid.rows) add_planned_clip("attack", {{"frames", toml_pair(steps, steps)}, {"frame_ms", "300"}}, plan);
    if (grid.rows > 4) {
        plan.doubts.push_back(
            fmt::format("its first {} rows are taken for a walk{}; if they are not, change each clip's `frames`", steps,
                        steps < grid.rows ? ", and the next for an attack" : ""));
    }
    return true;
}

void plan_rows(const std::vector<RowBlock>& blocks, const SheetGrid& grid, SpritePlan& plan) {
    const std::vector<std::string> names = name_blocks(blocks, plan);
    if (blocks.size() == 1 && !blocks[0].directions.empty()) {
        add_planned_clip("idle",
                         {{"row", std::to_string(blocks[0].row)},
                          {"rows", toml_words(blocks[0].directions)},
                          frames_key({blocks[0].cells.front()})},
                         plan);
    }
    for (std::size_t i = 0; i < blocks.size(); ++i) {
        std::vector<PlannedKey> keys{{"row", std::to_string(blocks[i].row)}};
        if (!blocks[i].directions.empty()) keys.push_back({"rows", toml_words(blocks[i].directions)});
        keys.push_back(frames_key(blocks[i].cells));
        add_planned_clip(names[i], std::move(keys), plan);
    }
    const auto is_full = [&](const RowBlock& block) {
        return block.directions.empty() && std::ssize(block.cells) == grid.columns;
    };
    if (blocks.size() > 1 && std::all_of(blocks.begin(), blocks.end() - 1, is_full)) {
        plan.doubts.emplace_back(
            "every row is full, so an animation may run on into the next row; if one does, give it "
            "frames = [first, last], counted through the whole sheet, and no `row`");
    }
    if (blocks.size() == 1 && blocks[0].directions.empty() && blocks[0].cells.size() > 1) {
        plan.doubts.emplace_back(
            "its one row is taken for a walk; if it holds several animations, give each a clip with "
            "its own frames = [first, last]");
    }
}

}  // namespace

void plan_sheet(const GameFiles& files, const PackCreature& creature, const ArtPack& pack, SpritePlan& plan) {
    const PackName& name = creature.files.front();
    SourceSprite art = open_art(files, name.path);
    if (!art.sheet) return plan_clip_files(files, creature, pack, plan);
    Image& sheet = *art.sheet;
    const std::optional<Color> color_key = remove_background(sheet);
    const SheetGrid grid = find_grid(sheet, {pack.frame, name.frame, name.frame_count});
    if (grid.columns == 0 || grid.rows == 0)
        reject("\"{}\" is smaller than a frame of {}x{}", name.path, grid.cell.width, grid.cell.height);
    check_limit(std::int64_t{grid.columns} * grid.rows, max_sheet_cells, "frames in a sheet");

    const SpritePlan empty = plan;
    plan.keys.push_back({"file", plan.add_file(name.path, read_art_bytes(files, name.path))});
    plan.set_color_key(color_key);
    if (plan_standard_sheet(sheet, grid, pack, plan)) return;
    if (!pack.frame && grid.cell != name.frame && has_crowded_cells(sheet, grid)) {
        plan = empty;
        const bool is_strip = !name.action.empty() && find_figures(sheet, bounds_of(sheet)).size() == 1;
        return is_strip ? plan_clip_files(files, creature, pack, plan) : plan_loose_figures(sheet, plan);
    }
    std::ranges::move(grid_keys(grid), std::back_inserter(plan.keys));
    // A single column is a strip that runs downwards.
    const bool runs_down = grid.columns == 1 && grid.rows > 1;
    const std::vector<RowBlock> blocks = find_blocks(poses_in(sheet, grid, runs_down));
    if (blocks.empty()) reject("\"{}\" is blank", name.path);
    // A picture that is named after one animation is that animation, unless its rows look like several.
    const bool is_one_clip = name.subject.empty() || blocks.size() == 1;
    if (!name.action.empty() && is_one_clip) {
        plan = empty;
        return plan_clip_files(files, creature, pack, plan);
    }
    if (blocks.front().directions.size() >= 4 || !plan_columns(sheet, grid, plan)) plan_rows(blocks, grid, plan);
}

}  // namespace bestiary::tools::packs
