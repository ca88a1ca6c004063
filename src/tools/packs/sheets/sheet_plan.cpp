// Plans a sprite whose clips are all in one picture, with nothing but its pixels to say what they are.
#include <algorithm>
#include <map>
#include <numeric>
#include <span>

#include <fmt/format.h>

#include "core/text.h"
#include "import/image/png.h"
#include "import/import_job.h"
#include "tools/packs/frame_grid.h"
#include "tools/packs/pack_files.h"
#include "tools/packs/sheet_cleaning.h"
#include "tools/packs/sheets/animation_breaks.h"
#include "tools/packs/sheets/creature_blocks.h"
#include "tools/packs/sheets/row_names.h"
#include "tools/packs/sheets/standard_sheets.h"
#include "tools/packs/sprite_plan.h"

namespace bestiary::tools::packs {
namespace {

constexpr std::int64_t max_sheet_cells = 16'384;
constexpr std::size_t longest_usual_cycle = 16;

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

// Rows whose lengths change only after every third or fourth are the directions of several animations, even if their
// pixels hardly show it. Returns the order of those directions that most of the animations seem to have, or nothing.
std::vector<std::string> order_from_lengths(const std::vector<PoseLine>& rows) {
    std::size_t size = rows.size(), changes = 0;
    for (std::size_t row = 1; row < rows.size(); ++row) {
        if (rows[row].size() != rows[row - 1].size())
            std::tie(size, changes) = std::pair(std::gcd(size, row), changes + 1);
    }
    if (changes < 2 || (size != 3 && size != 4)) return {};
    std::map<std::vector<std::string>, int> votes;
    for (std::size_t row = 0; row < rows.size(); row += size)
        ++votes[directions_of({&rows[row], &rows[row] + size}, true)];
    votes.erase(std::vector<std::string>());
    if (votes.empty()) return {};
    return std::ranges::max_element(votes, {}, [](const auto& vote) { return vote.second; })->first;
}

// Groups the rows into clips. The first rows that are clearly directions set the order for the later ones.
std::vector<RowBlock> find_blocks(const std::vector<PoseLine>& rows) {
    std::vector<RowBlock> blocks;
    std::vector<std::string> order = order_from_lengths(rows);
    const bool is_regular = !order.empty();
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
        const bool is_lone = !is_regular && own.empty() && are_even(std::ssize(order) + 1) &&
                             !are_even(2 * std::ssize(order)) &&
                             directions_in(static_cast<int>(order.size()), true) != order;
        if (are_even(std::ssize(order)) && !is_lone) own = order;
        if (own.size() == 2 && directions_in(2, true).empty()) own.clear();
        if (!rows[row].empty()) blocks.push_back(block_at(rows, row, own));
        row += std::max(static_cast<int>(own.size()), 1);
    }
    return blocks;
}

// Splits the blocks where their colours change. Returns one group unless the groups look like creatures, which have
// equally many blocks or are most of them. One row of another colour is more likely a flash or an effect.
std::vector<std::vector<RowBlock>> split_by_creature(const std::vector<RowBlock>& blocks) {
    std::vector<std::vector<RowBlock>> creatures;
    for (const RowBlock& block : blocks) {
        const auto is_same = [&](const Pose& pose) { return color_likeness(pose, creatures.back()[0].poses[0]) > 0.6; };
        if (creatures.empty() || std::ranges::none_of(block.poses, is_same)) creatures.emplace_back();
        creatures.back().push_back(block);
    }
    const auto is_like_first = [&](const std::vector<RowBlock>& own) {
        return own.size() == creatures[0].size() && (creatures.size() > 2 || own[0].cells == blocks[0].cells);
    };
    const auto is_first_again = [&](const std::vector<RowBlock>& own) {
        return color_likeness(own[0].poses[0], blocks[0].poses[0]) > 0.8;
    };
    const bool are_most_new = creatures.size() > 2 && 3 * creatures.size() > 2 * blocks.size() &&
                              std::none_of(creatures.begin() + 1, creatures.end(), is_first_again);
    if (are_most_new || std::ranges::all_of(creatures, is_like_first)) return creatures;
    return {blocks};
}

// Returns which of a sheet's several creatures the user picks, or else the first.
template <typename Creature>
const Creature& picked_among(const std::vector<Creature>& creatures, const ArtPack& pack, SpritePlan& plan) {
    const int picked = parse_number<int>(pack.pick).value_or(0), last = static_cast<int>(creatures.size()) - 1;
    if (picked < 0 || picked > last) reject("it has no creature {}; pick one from 0 to {}", picked, last);
    plan.notes.push_back(fmt::format(
        "The sheet has the colours of {} creatures, and number {} is used. To choose another, name this file and give "
        "--pick with a number from 0 to {}.",
        creatures.size(), picked, last));
    return creatures[picked];
}

// Decides which row of each mirrored pair faces left from all the pairs, since one pose can mislead. Returns whether
// the left comes first.
bool settle_sides(std::vector<RowBlock>& blocks) {
    double rightward = 0.3;  // Most artists draw the right first.
    for (const RowBlock& block : blocks) rightward += block.directions.size() == 2 ? rightwardness(block.poses) : 0;
    for (RowBlock& block : blocks) {
        if (block.directions.size() == 2 && (block.directions[0] == "left") != (rightward < 0))
            std::ranges::reverse(block.directions);
    }
    return rightward < 0;
}

// Keeps one half of each row that holds an animation and then its mirror image.
void drop_mirrored_halves(std::vector<RowBlock>& blocks, bool is_left_first, SpritePlan& plan) {
    for (RowBlock& block : blocks) {
        if (!block.directions.empty() || !has_mirrored_halves(block.poses)) continue;
        const std::ptrdiff_t half = std::ssize(block.cells) / 2, from = is_left_first ? 0 : half;
        block.cells.erase(block.cells.begin() + from, block.cells.begin() + from + half);
        block.poses.erase(block.poses.begin() + from, block.poses.begin() + from + half);
        plan.notes.push_back(
            fmt::format("Half of row {} mirrors the other half, so its `frames` leave that out.", block.row));
    }
}

// A row in which the figure only lies on the ground is the end of a death that filled the row above.
void join_long_deaths(std::vector<RowBlock>& blocks, int columns, SpritePlan& plan) {
    const int standing = blocks.front().poses.front().bounds.height;
    const auto is_down = [&](const Pose& pose) { return pose.bounds.height < 0.7 * standing; };
    for (std::size_t i = blocks.size() - 1; i > 1; --i) {
        RowBlock &above = blocks[i - 1], &below = blocks[i];
        if (!above.directions.empty() || !below.directions.empty() || below.row != above.row + 1 ||
            above.cells.back() != columns - 1 || below.cells.front() != 0 || !is_down(above.poses.back()) ||
            !std::ranges::all_of(below.poses, is_down))
            continue;
        for (const int cell : below.cells) above.cells.push_back(columns + cell);
        above.poses.insert(above.poses.end(), below.poses.begin(), below.poses.end());
        plan.notes.push_back(fmt::format(
            "Row {} is taken to run on into the next; if it does not, shorten its clip's `frames`.", above.row));
        blocks.erase(blocks.begin() + static_cast<std::ptrdiff_t>(i));
    }
}

// Whether a column of a block is no step of its walk, but lies well below all the others, as a corpse does.
bool is_fallen(const std::vector<PoseLine>& rows, const RowBlock& block, int column) {
    if (block.cells.size() < 3) return false;
    for (std::size_t side = 0; side < block.directions.size(); ++side) {
        const PoseLine& line = rows[block.row + side];
        const Rect own = line[column].bounds;
        for (const int cell : block.cells) {
            const Rect other = line[cell].bounds;
            const double drop = own.y + own.height / 2.0 - other.y - other.height / 2.0;
            if (cell != column && drop < 0.2 * other.height) return false;
        }
    }
    return true;
}

// Divides blocks that follow each other into the animations that they hold. Returns whether those are other than the
// blocks themselves.
bool divide_blocks(std::vector<RowBlock>& blocks, std::size_t first, std::size_t count, int columns) {
    std::vector<PoseLine> rows;
    std::vector<std::pair<int, Pose>> frames;  // Each has its cell, counted through the whole sheet.
    for (const RowBlock& block : std::span(blocks).subspan(first, count)) {
        rows.push_back(block.poses);
        for (std::size_t i = 0; i < block.cells.size(); ++i)
            frames.emplace_back(block.row * columns + block.cells[i], block.poses[i]);
    }
    const std::vector<int> lengths = animation_lengths(rows, blocks[0].poses[0]);
    if (std::ranges::equal(lengths, rows, {}, {}, std::ranges::ssize)) return false;
    std::vector<RowBlock> parts;
    for (auto frame = frames.begin(); const int length : lengths) {
        RowBlock& part = parts.emplace_back(RowBlock{frame->first / columns});
        for (const auto end = frame + length; frame != end; ++frame) {
            part.cells.push_back(frame->first - part.row * columns);
            part.poses.push_back(std::move(frame->second));
        }
    }
    const auto start = blocks.begin() + static_cast<std::ptrdiff_t>(first);
    blocks.insert(blocks.erase(start, start + static_cast<std::ptrdiff_t>(count)), parts.begin(), parts.end());
    return true;
}

// Looks for animations that share a row or run on into the next. That happens where an editor has filled every row but
// the last, and in a row that is longer than animations usually are.
void find_packed_animations(std::vector<RowBlock>& blocks, int columns, SpritePlan& plan) {
    const auto has_directions = [](const RowBlock& block) { return !block.directions.empty(); };
    const auto is_full = [&](const RowBlock& block) { return std::ssize(block.cells) == columns; };
    if (std::ranges::any_of(blocks, has_directions)) return;
    const bool fills_rows = std::all_of(blocks.begin(), blocks.end() - 1, is_full);
    bool is_divided = false;
    if (fills_rows && (blocks.size() > 2 || blocks[0].cells.size() > 8)) {
        is_divided = divide_blocks(blocks, 0, blocks.size(), columns);
    } else if (blocks[0].cells.size() > longest_usual_cycle) {
        is_divided = divide_blocks(blocks, 0, 1, columns);
    }
    if (is_divided) {
        plan.doubts.emplace_back(
            "its animations seem to share rows, so where each begins and ends is a guess; if a clip has too few frames "
            "or some of another's, change its `frames`, which count from the start of its `row` into the rows below");
    } else if (fills_rows && blocks.size() > 2) {
        plan.doubts.emplace_back(
            "its rows fill the sheet's width, so an animation may run on into the next row; if one does, change its "
            "`frames`, which count from the start of its `row` into the rows below");
    }
}

std::vector<std::string> name_blocks(const std::vector<RowBlock>& blocks, SpritePlan& plan) {
    std::vector<PoseLine> rows;
    for (const RowBlock& block : blocks) rows.push_back(block.poses);
    std::vector<std::string> names, weak;
    for (const auto& [name, is_weak] : guess_row_names(rows)) {
        const std::size_t i = names.size();
        const bool shares_row = i > 0 && blocks[i - 1].row == blocks[i].row;
        if (is_weak) weak.push_back("clips." + name);
        names.push_back(!name.empty() ? name
                        : shares_row  ? fmt::format("row{}_cell{}", blocks[i].row, blocks[i].cells[0])
                                      : fmt::format("row{}", blocks[i].row));
    }
    if (blocks.size() > 1) {
        plan.doubts.push_back(fmt::format(
            "nothing names the sheet's rows, so the clips' names are guesses from how each row moves{}{}; look at the "
            "contact sheet, rename any clip that is wrong, and change the `frames` of any that holds two animations",
            weak.empty() ? "" : ", with little evidence for ", fmt::join(weak, ", ")));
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
            pose.bounds = {-pose.bounds.width / 2, -pose.bounds.height, pose.bounds.width, pose.bounds.height};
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
    if (grid.rows < 2 || (grid.columns != 3 && grid.columns != 4 && grid.columns != 8)) return false;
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
    plan.notes.emplace_back("Row 0 is taken for standing; if it is not, change the `frames` of idle and walk.");
    if (grid.rows > 4) {
        plan.doubts.push_back(
            fmt::format("its first {} rows are taken for a walk{}; if they are not, change each clip's `frames`", steps,
                        steps < grid.rows ? ", and the next for an attack" : ""));
    }
    return true;
}

// Plans a sheet that is one walk, seen from several sides.
void plan_lone_walk(const std::vector<PoseLine>& rows, RowBlock block, SpritePlan& plan) {
    const auto add = [&](const char* name, const std::vector<int>& cells) {
        add_planned_clip(
            name, {{"row", std::to_string(block.row)}, {"rows", toml_words(block.directions)}, frames_key(cells)},
            plan);
    };
    std::optional<int> corpse;
    for (const int end : {block.cells.front(), block.cells.back()}) {
        if (is_fallen(rows, block, end)) corpse = end;
    }
    if (corpse) std::erase(block.cells, *corpse);
    const int standing = block.cells.front();
    // An LPC walk is a standing frame and eight steps.
    if (block.cells.size() == 9 && block.directions.front() == "up") std::erase(block.cells, standing);
    add("idle", {standing});
    add("walk", block.cells);
    plan.notes.push_back(
        fmt::format("Column {} is taken for standing; if it is not, change the `frames` of idle and walk.", standing));
    if (!corpse) return;
    add("die", {*corpse});
    plan.notes.push_back(
        fmt::format("Column {} is taken for a corpse; if it is a step, add it to the `frames` of walk.", *corpse));
}

void plan_rows(const std::vector<PoseLine>& rows, std::vector<RowBlock> blocks, int columns, SpritePlan& plan) {
    drop_mirrored_halves(blocks, settle_sides(blocks), plan);
    if (blocks.size() == 1 && !blocks[0].directions.empty()) return plan_lone_walk(rows, blocks[0], plan);
    find_packed_animations(blocks, columns, plan);
    join_long_deaths(blocks, columns, plan);
    const std::vector<std::string> names = name_blocks(blocks, plan);
    for (std::size_t i = 0; i < blocks.size(); ++i) {
        std::vector<PlannedKey> keys{{"row", std::to_string(blocks[i].row)}};
        if (!blocks[i].directions.empty()) keys.push_back({"rows", toml_words(blocks[i].directions)});
        keys.push_back(frames_key(blocks[i].cells));
        add_planned_clip(names[i], std::move(keys), plan);
        if (blocks.size() > 1 && blocks[i].cells.size() > longest_usual_cycle &&
            meaning_of_clip(names[i]).purpose <= Purpose::walk) {
            plan.doubts.push_back(fmt::format(
                R"(the row of "{}" has {} frames, so it may hold several animations; if it does, give each a clip with its own frames = [first, last])",
                names[i], blocks[i].cells.size()));
        }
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
    const GridHints hints{pack.frame, name.frame, name.frame_count};
    SheetGrid grid = find_grid(sheet, hints);
    const bool had_captions = erase_captions(sheet);
    if (had_captions) {
        // A caption can hide the grid, but one that had a row to itself leaves a blank row, which can hide it too.
        const SheetGrid clean = find_grid(sheet, hints);
        if (clean.columns * clean.rows >= grid.columns * grid.rows || cut_share(sheet, grid) > 0.05) grid = clean;
    }
    if (grid.columns == 0 || grid.rows == 0)
        reject("\"{}\" is smaller than a frame of {}x{}", name.path, grid.cell.width, grid.cell.height);
    check_limit(std::int64_t{grid.columns} * grid.rows, max_sheet_cells, "frames in a sheet");

    // The baker would warn of a sheet that its frames do not fill.
    const bool is_padded = !pack.frame && has_blank_rest(sheet, grid);
    if (is_padded) {
        sheet = cropped(sheet, union_of(grid.area(0), grid.area(grid.columns * grid.rows - 1)));
        grid = SheetGrid({sheet.width, sheet.height}, grid.cell, {}, grid.spacing);
    }

    const SpritePlan empty = plan;
    const bool is_changed = had_captions || is_padded;
    auto [copy, bytes] =
        is_changed ? std::pair(with_extension(name.path, ".png"), encode_png(sheet)) : copy_of_art(files, name.path);
    plan.keys.push_back({"file", plan.add_file(copy, std::move(bytes))});
    if (had_captions) plan.notes.emplace_back("The words in the sheet are erased from the game's copy of it.");
    if (!is_changed) plan.set_color_key(color_key);
    if (plan_standard_sheet(sheet, grid, pack, plan)) return;
    if (!pack.frame && grid.cell != name.frame && needs_cutting_out(sheet, grid)) {
        plan = empty;
        const bool is_strip = !name.action.empty() && find_figures(sheet, bounds_of(sheet)).size() == 1;
        return is_strip ? plan_clip_files(files, creature, pack, plan) : plan_loose_figures(sheet, plan);
    }
    if (const std::vector<Rect> areas = find_creature_blocks(sheet, grid); areas.size() > 1) {
        plan = empty;
        sheet = cropped(sheet, picked_among(areas, pack, plan));
        grid = SheetGrid({sheet.width, sheet.height}, grid.cell, {}, grid.spacing);
        plan.keys.push_back({"file", plan.add_file(with_extension(name.path, ".png"), encode_png(sheet)),
                             "This is one creature's part of the sheet."});
        if (plan_standard_sheet(sheet, grid, {}, plan)) return;
    }
    std::ranges::move(grid_keys(grid), std::back_inserter(plan.keys));
    plan.doubt_cuts(sheet, grid, name.path);
    // A single column is a strip that runs downwards.
    const bool runs_down = grid.columns == 1 && grid.rows > 1;
    const std::vector<PoseLine> rows = poses_in(sheet, grid, runs_down);
    const std::vector<RowBlock> blocks = find_blocks(rows);
    if (blocks.empty()) reject("\"{}\" is blank", name.path);
    // A picture that is named after one animation is that animation, unless its rows look like several.
    const bool is_one_clip = name.subject.empty() || blocks.size() == 1;
    const bool has_four_parts = rows.size() == 1 && !strip_directions_of(blocks[0].poses).empty();
    if ((!name.action.empty() && is_one_clip) || has_four_parts) {
        plan = empty;
        return plan_clip_files(files, creature, pack, plan);
    }
    if (blocks.front().directions.size() < 4 && plan_columns(sheet, grid, plan)) return;
    const std::vector<std::vector<RowBlock>> creatures = split_by_creature(blocks);
    plan_rows(rows, creatures.size() > 1 ? picked_among(creatures, pack, plan) : blocks,
              runs_down ? grid.rows : grid.columns, plan);
}

}  // namespace bestiary::tools::packs
