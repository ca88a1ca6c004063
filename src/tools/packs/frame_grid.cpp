// Each axis is solved by itself. A cell size is good if its borders fall between figures, if the picture resembles
// itself moved by one cell, and if it leaves no cell blank before the last. Every multiple of the true size passes
// those tests too, so the smallest good size wins.
#include "tools/packs/frame_grid.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <tuple>
#include <unordered_map>

#include "tools/packs/poses.h"

namespace bestiary::tools::packs {
namespace {

constexpr int min_cell = 6;
constexpr int max_cells = 128;
constexpr int max_free_pitch = 1024;
constexpr std::size_t max_compared_sizes = 5;
constexpr double min_grid_score = 0.3;
constexpr double score_tolerance = 0.28;  // How far below the best score a smaller size may be, and still win.

// The cells along one axis.
struct Division {
    int cell = 0;
    int margin = 0;
    int spacing = 0;
    int count = 1;
    double score = 0;

    int pitch() const { return cell + spacing; }
};

// A picture summed along one axis. A "line" is a column for the horizontal axis, and a row for the vertical one.
class AxisProfile {
public:
    AxisProfile(const Image& image, bool is_vertical)
        : image_(image),
          length_(is_vertical ? image.height : image.width),
          breadth_(is_vertical ? image.width : image.height),
          along_(is_vertical ? image.width : 1),
          across_(is_vertical ? 1 : image.width),
          mass_(length_),
          joins_(length_),
          mass_before_(length_ + 1) {
        double sum = 0, squares = 0;
        for (int line = 0; line < length_; ++line) {
            const Color* pixel = start_of(line);
            int mass = 0, joins = 0;
            for (int i = 0; i < breadth_; ++i) {
                if (pixel[i * across_].a < visible_alpha) continue;
                ++mass;
                if (line > 0 && pixel[i * across_ - along_].a >= visible_alpha) ++joins;
            }
            mass_[line] = mass;
            joins_[line] = joins;
            mass_before_[line + 1] = mass_before_[line] + mass;
            sum += joins;
            squares += 1.0 * joins * joins;
        }
        usual_joins_ = sum > 0 ? squares / sum : 1;
    }

    Division divide(int likely, int square) const {
        if (const std::optional<Division> ruled = between_rules()) return *ruled;
        std::vector<Division> options;
        for (int count = 2; count <= max_cells && length_ / count >= min_cell; ++count) {
            if (length_ % count != 0) continue;
            Division option{.cell = length_ / count, .count = count};
            const bool is_likely = option.cell == likely;
            option.score = score(option, is_likely) + (is_likely ? 0.4 : 0) + (option.cell == square ? 0.12 : 0);
            options.push_back(option);
        }
        Division best{.cell = length_, .score = likely == length_ ? 0.9 : min_grid_score};
        double needed = best.score;
        for (const Division& option : options) needed = std::max(needed, option.score - score_tolerance);
        for (const Division& option : options) {
            if (option.score >= needed) best = option;
        }
        return best.cell == likely ? best : with_gaps(best);
    }

    // Finds evenly spaced figures that start anywhere, as on a sheet that was padded to a round size. The cells are as
    // tight as the figures allow.
    std::optional<Division> divide_freely() const {
        const auto is_drawn = [](int mass) { return mass > 0; };
        const auto first = static_cast<int>(std::ranges::find_if(mass_, is_drawn) - mass_.begin());
        const auto end = static_cast<int>(mass_.rend() - std::find_if(mass_.rbegin(), mass_.rend(), is_drawn));
        std::optional<Division> best;
        for (int pitch = std::min(end - first, max_free_pitch); pitch >= min_cell; --pitch) {
            std::vector<char> folded(pitch);
            for (int line = first; line < end; ++line) folded[(line - first) % pitch] |= mass_[line] > 0 ? 1 : 0;
            // The longest stretch that is blank in every cell is the spacing.
            int spacing = 0, start = 0;
            for (int i = 0, run = 0; i < pitch; ++i) {
                run = folded[i] != 0 ? 0 : run + 1;
                if (run > spacing) std::tie(spacing, start) = std::pair(run, first + i + 1 - pitch);
            }
            Division option{pitch - spacing, start, spacing, (end - start + pitch - 1) / pitch};
            if (spacing == 0 || start < 0 || option.count < 2 || start + option.count * pitch - spacing > length_)
                continue;
            option.score = score(option, false);
            if (option.score > (!best ? 0.6 : option.count > best->count ? best->score - 0.2 : best->score))
                best = option;
        }
        return best;
    }

    // A sheet may end in blank space that is no whole number of cells. Returns cells of about the size of `plain` that
    // start at the edge and hold all the figures, if the frames line up clearly better in those.
    Division with_blank_rest(const Division& plain, int square) const {
        if (plain.count < 3) return plain;
        const int pitch = plain.pitch();
        const auto holds_all = [&](const Division& option) {
            return mass_between(option.count * option.cell, length_) == 0 &&
                   mass_between(std::min(2 * option.cell, length_), length_) > 0 && cut(option) < 0.02;
        };
        // Such space can pass for a margin on both sides, which puts the figures off the centres of their cells.
        if (const Division bare{.cell = pitch, .count = length_ / pitch};
            plain.margin > 0 && plain.spacing == 0 && mass_between(length_ - plain.margin - pitch, length_) == 0 &&
            holds_all(bare) && off_centre(bare) < off_centre(plain))
            return bare;
        const double usual = repetition(pitch);
        std::vector<Division> options;
        for (int cell = std::max(pitch * 3 / 4, min_cell); cell <= pitch * 5 / 4; ++cell) {
            const Division option{.cell = cell, .count = length_ / cell, .score = repetition(cell)};
            if (option.score > usual && holds_all(option)) options.push_back(option);
        }
        if (options.empty()) return plain;
        std::ranges::stable_sort(options, std::greater(), &Division::score);
        // Some margin or spacing fits nearly any length, so a size that needs one takes less to overrule.
        if (plain.margin + plain.spacing > 0 && options[0].cell == square) return options[0];
        // Colours place a frame more exactly than its outline does, but are slower to compare.
        options.resize(std::min(options.size(), max_compared_sizes));
        for (Division& option : options) option.score = color_repetition(option.cell);
        const Division best = *std::ranges::max_element(options, {}, &Division::score);
        return best.score > 1.25 * color_repetition(pitch) + 0.02 ? best : plain;
    }

    // Returns the share of the figures' thickness that the borders between cells pass through.
    double cut(const Division& cells) const {
        double joins = 0;
        int borders = 0;
        for (int i = 1; i < cells.count; ++i) {
            const int border = cells.margin + i * cells.pitch();
            if (mass_between(border, length_) == 0) break;
            joins += joins_[border];
            ++borders;
        }
        return borders == 0 ? 0 : joins / borders / usual_joins_;
    }

private:
    const Color* start_of(int line) const { return image_.pixels.data() + line * along_; }
    double mass_between(int first, int end) const { return mass_before_[std::min(end, length_)] - mass_before_[first]; }

    // Returns how far from the middle of its cell the average visible pixel is.
    double off_centre(const Division& cells) const {
        double sum = 0;
        for (int line = cells.margin; line < length_; ++line)
            sum += mass_[line] * ((line - cells.margin) % cells.pitch() - cells.cell / 2.0);
        return std::abs(sum) / std::max(mass_between(0, length_), 1.0);
    }

    // Returns how much the profile resembles itself moved by `pitch`, from 0 to 1.
    double repetition(int pitch) const {
        double shared = 0;
        for (int line = pitch; line < length_; ++line) shared += std::min(mass_[line], mass_[line - pitch]);
        return shared / std::max(std::sqrt(mass_between(0, length_ - pitch) * mass_between(pitch, length_)), 1.0);
    }

    // Returns the share of the visible pixels whose colour is found again `pitch` further on.
    double color_repetition(int pitch) const {
        double same = 0;
        for (int line = pitch; line < length_; ++line) {
            const Color *here = start_of(line), *before = start_of(line - pitch);
            for (int i = 0; i < breadth_; ++i)
                same += here[i * across_].a >= visible_alpha && is_like(here[i * across_], before[i * across_]) ? 1 : 0;
        }
        return same / std::max(mass_between(pitch, length_), 1.0);
    }

    double score(const Division& cells, bool is_likely) const {
        const double cuts = cut(cells);
        // Frames that fill their cells do touch. They differ from one figure cut in two in that their colours repeat.
        if (!is_likely && cuts > 0.12 && cells.cell < 12) return -1;
        if (!is_likely &&
            (cuts > 0.7 || (cuts > 0.12 && color_repetition(cells.pitch()) < (cells.count > 2 ? 0.25 : 0.5))))
            return -1;
        int blank = 0, drawn = 0, gaps = 0;
        for (int i = 0; i < cells.count; ++i) {
            const int first = cells.margin + i * cells.pitch();
            if (mass_between(first, first + cells.cell) == 0) {
                ++blank;
            } else {
                ++drawn;
                gaps = blank;
            }
        }
        if (drawn < 2) return is_likely ? 0 : -1;
        return repetition(cells.pitch()) - 0.7 * cuts - 0.6 * gaps / (gaps + drawn);
    }

    // Looks for a margin or a spacing that makes the frames line up clearly better than `plain` does.
    Division with_gaps(const Division& plain) const {
        Division best = plain;
        const bool has_fit = plain.count > 1 && cut(plain) < 0.05;
        double error = has_fit ? (1 - repetition(plain.pitch())) / 2.5 : 0.3;
        const auto consider = [&](const Division& option) {
            const int end = option.margin + option.count * option.pitch() - option.spacing;
            double outside = mass_between(0, option.margin) + mass_between(end, length_);
            for (int i = 1; i < option.count; ++i) {
                const int start = option.margin + i * option.pitch();
                outside += mass_between(start - option.spacing, start) + joins_[start];
            }
            if (outside > 0) return;
            const double own = 1 - score(option, false);
            // A multiple of the plain size, or of the best so far, would only put several frames in one cell.
            const bool is_finer = option.count > best.count && own < 0.3 && option.pitch() < 0.7 * best.pitch();
            if (!is_finer && (own >= error || option.count < best.count)) return;
            best = option;
            error = own;
        };
        for (int count = 2; count <= max_cells; ++count) {
            for (int spacing = 0; spacing <= 16; ++spacing) {
                for (int margin = 0; margin <= 16; ++margin) {
                    const int cells = length_ - 2 * margin - (count - 1) * spacing;
                    if (margin + spacing > 0 && cells % count == 0 && cells / count >= std::max(min_cell, 2 * spacing))
                        consider({cells / count, margin, spacing, count});
                }
            }
        }
        return best;
    }

    // Finds the cells of a sheet on which lines are drawn between them.
    std::optional<Division> between_rules() const {
        std::vector<std::pair<int, int>> runs;  // The start and the length of each stretch between two lines.
        for (int line = 0; line < length_; ++line) {
            const Color* pixel = start_of(line);
            bool is_rule = mass_[line] == breadth_;
            for (int i = 1; is_rule && i < breadth_; ++i) is_rule = pixel[i * across_] == pixel[0];
            if (is_rule) continue;
            if (runs.empty() || runs.back().first + runs.back().second != line) runs.emplace_back(line, 0);
            ++runs.back().second;
        }
        if (runs.empty()) return std::nullopt;
        const auto [margin, cell] = runs.front();
        const int count = static_cast<int>(runs.size()), pitch = count > 1 ? runs[1].first - margin : cell;
        if (cell < min_cell || cell == length_ || 2 * (pitch - cell) > cell || 2 * margin > cell) return std::nullopt;
        if (count == 1 && 2 * margin + cell != length_) return std::nullopt;
        for (int i = 0; i < count; ++i) {
            if (runs[i] != std::pair(margin + i * pitch, cell)) return std::nullopt;
        }
        return Division{cell, margin, pitch - cell, count};
    }

    const Image& image_;
    int length_;
    int breadth_;
    std::ptrdiff_t along_;  // The step in `Image::pixels` from one line to the next.
    std::ptrdiff_t across_;
    std::vector<int> mass_;   // The visible pixels of each line.
    std::vector<int> joins_;  // Those of them that touch a visible pixel of the line before.
    std::vector<double> mass_before_;
    double usual_joins_ = 1;
};

// Returns the start and the end of each run of drawn lines. A run that is much lighter than the heaviest joins the
// nearer of its neighbours.
std::vector<std::pair<int, int>> drawn_runs(const std::vector<int>& mass, double min_share) {
    std::vector<std::pair<int, int>> runs;
    for (int i = 0; i < std::ssize(mass); ++i) {
        if (mass[i] == 0) continue;
        if (runs.empty() || runs.back().second != i) runs.emplace_back(i, i);
        ++runs.back().second;
    }
    const auto weight = [&](std::pair<int, int> run) {
        return std::accumulate(mass.begin() + run.first, mass.begin() + run.second, 0.0);
    };
    double heaviest = 0;
    for (const auto& run : runs) heaviest = std::max(heaviest, weight(run));
    for (std::size_t i = 0; i < runs.size() && runs.size() > 1;) {
        if (weight(runs[i]) >= min_share * heaviest) {
            ++i;
            continue;
        }
        const bool joins_next =
            i == 0 || (i + 1 < runs.size() && runs[i + 1].first - runs[i].second < runs[i].first - runs[i - 1].second);
        if (joins_next) runs[i + 1].first = runs[i].first;
        if (!joins_next) runs[i - 1].second = runs[i].second;
        runs.erase(runs.begin() + static_cast<std::ptrdiff_t>(i));
    }
    return runs;
}

// Returns where each figure of a run of drawn columns ends. A long run is several figures that touch if it is thin at
// even intervals, which need not be a whole number of pixels.
std::vector<int> ends_of_touching(const std::vector<int>& mass, int left, int right, int height) {
    const int width = right - left;
    if (width < 3 * height || height < min_cell) return {right};
    std::vector<int> best{right};
    double thinnest = 0.6 * std::accumulate(&mass[left], &mass[left] + width, 0.0) / width;
    for (int count = std::max(3, width / (2 * height)); count <= std::min(2 * width / height, max_cells); ++count) {
        std::vector<int> ends;
        int thickest = 0;
        for (int i = 1; i < count; ++i) {
            const auto even = mass.begin() + left + i * width / count;
            const int slack = width / count / 6;
            const auto waist = std::min_element(even - slack, even + slack + 1);
            thickest = std::max(thickest, *waist);
            ends.push_back(static_cast<int>(waist - mass.begin()));
        }
        ends.push_back(right);
        // Every other waist is as thin as all of them are, so a finer division need only be nearly as good.
        if (thickest < thinnest) std::tie(best, thinnest) = std::pair(std::move(ends), 1.3 * thickest + 1);
    }
    return best;
}

std::vector<int> line_masses(const Image& image, Rect area, bool of_rows) {
    std::vector<int> mass(of_rows ? area.height : area.width);
    for (int y = 0; y < area.height; ++y) {
        const Color* row = &image.at(area.x, area.y + y);
        for (int x = 0; x < area.width; ++x) {
            if (row[x].a >= visible_alpha) ++mass[of_rows ? y : x];
        }
    }
    return mass;
}

// Small figures that change much, such as a flame that dies, hardly repeat, so a cell may come out as several squares.
// Returns the grid of those squares if each holds a figure of its own. A shadow below a flyer has other colours.
std::optional<SheetGrid> square_cells(const Image& image, const SheetGrid& grid) {
    const int side = std::min(grid.cell.width, grid.cell.height), length = std::max(grid.cell.width, grid.cell.height);
    if (side < 2 * min_cell || length == side || length % side != 0 || grid.margin != Point{} ||
        grid.spacing != Point{})
        return std::nullopt;
    const SheetGrid squares({image.width, image.height}, {side, side});
    const int count = squares.columns * squares.rows;
    if (count > max_cells || cut_share(image, squares) > 0) return std::nullopt;
    std::vector<Pose> poses;
    for (int i = 0; i < count; ++i) poses.push_back(pose_of(image, squares.area(i), 1));
    while (!poses.empty() && poses.back().mass == 0) poses.pop_back();
    const auto is_stranger = [](const Pose& a, const Pose& b) {
        return a.mass == 0 || std::min(shared_colors(a, b), shared_colors(b, a)) < 0.3;
    };
    if (std::ssize(poses) <= grid.columns * grid.rows || std::ranges::adjacent_find(poses, is_stranger) != poses.end())
        return std::nullopt;
    return squares;
}

}  // namespace

bool is_opaque(const Image& image) {
    return std::ranges::all_of(image.pixels, [](Color pixel) { return pixel.a == 255; });
}

std::optional<Color> remove_background(Image& image) {
    if (!is_opaque(image)) return std::nullopt;
    std::unordered_map<int, std::size_t> counts;
    Color commonest;
    std::size_t most = 0, on_border = 0;
    // The background is the commonest colour near the edges. The very edge may be a line that is ruled around the
    // cells.
    const int depth = std::clamp(std::min(image.width, image.height) / 6, 1, 6);
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) {
            if (std::min({x, y, image.width - 1 - x, image.height - 1 - y}) >= depth) continue;
            const Color pixel = image.at(x, y);
            ++on_border;
            if (const std::size_t count = ++counts[pixel.r << 16 | pixel.g << 8 | pixel.b]; count > most) {
                most = count;
                commonest = pixel;
            }
        }
    }
    const auto all = static_cast<std::size_t>(std::ranges::count(image.pixels, commonest));
    if (most < on_border * 2 / 5 || all == image.pixels.size()) return std::nullopt;
    make_color_transparent(image, commonest);
    return commonest;
}

SheetGrid find_grid(const Image& image, const GridHints& hints) {
    const Size size{image.width, image.height};
    if (hints.given && size.width % hints.given->width == 0 && size.height % hints.given->height == 0)
        return {size, *hints.given};
    const Size likely = hints.given.value_or(hints.likely.value_or(Size{}));
    if (hints.columns > 0 && size.width % *hints.columns == 0)
        return {size, {size.width / *hints.columns, size.height}};
    const AxisProfile vertical(image, true), horizontal(image, false);
    Division down = vertical.divide(likely.height, 0), across = horizontal.divide(likely.width, down.cell);
    // A thread or a pole repeats at any size, but no frame is that flat or that thin.
    if (across.cell > 5 * down.cell && across.count > 1) down = {size.height};
    if (down.cell > 5 * across.cell && down.count > 1) across = {size.width};
    const auto grid_of = [&](const Division& x, const Division& y) {
        return SheetGrid(size, {x.cell, y.cell}, {x.margin, y.margin}, {x.spacing, y.spacing});
    };
    if (const SheetGrid plain = grid_of(across, down); plain.cell != likely && has_crowded_cells(image, plain)) {
        const Division x = horizontal.divide_freely().value_or(across), y = vertical.divide_freely().value_or(down);
        if (!has_crowded_cells(image, grid_of(x, y))) std::tie(across, down) = std::pair(x, y);
    }
    // In a single strip, a figure that moves steadily would look the same as cells of another size.
    if (!hints.given && across.count > 1 && down.count > 1 && Size{across.cell, down.cell} != likely) {
        across = horizontal.with_blank_rest(across, down.cell);
        down = vertical.with_blank_rest(down, across.cell);
    }
    const Point margin{across.margin, down.margin};
    if (const SheetGrid found = grid_of(across, down); !hints.given)
        return found.cell == likely ? found : square_cells(image, found).value_or(found);
    if (across.pitch() < likely.width || down.pitch() < likely.height) return {size, likely};
    const SheetGrid spaced(size, likely, margin, {across.pitch() - likely.width, down.pitch() - likely.height});
    return across.count > 1 && spaced.fills_sheet ? spaced : SheetGrid(size, likely);
}

std::vector<std::vector<Rect>> find_figures(const Image& image, Rect area) {
    std::vector<std::vector<Rect>> rows;
    for (const auto& [top, bottom] : drawn_runs(line_masses(image, area, true), 0.1)) {
        const Rect band{area.x, area.y + top, area.width, bottom - top};
        std::vector<Rect>& row = rows.emplace_back();
        const std::vector<int> mass = line_masses(image, band, false);
        for (const auto& [left, right] : drawn_runs(mass, 0.3)) {
            int start = left;
            for (const int end : ends_of_touching(mass, left, right, band.height)) {
                row.push_back({area.x + start, band.y, end - start, band.height});
                start = end;
            }
        }
    }
    return rows;
}

bool is_one_figure(const Image& image) {
    const std::vector<std::vector<Rect>> rows = find_figures(image, bounds_of(image));
    if (rows.size() != 1 || rows[0].size() != 1) return false;
    const Rect figure = rows[0][0];
    return std::max(figure.width, figure.height) < 3 * std::min(figure.width, figure.height);
}

bool has_crowded_cells(const Image& image, const SheetGrid& grid) {
    int drawn = 0, crowded = 0;
    for (int i = 0; i < grid.columns * grid.rows; ++i) {
        const std::size_t across = drawn_runs(line_masses(image, grid.area(i), false), 0.5).size();
        drawn += across > 0 ? 1 : 0;
        crowded += across > 1 || drawn_runs(line_masses(image, grid.area(i), true), 0.5).size() > 1 ? 1 : 0;
    }
    return crowded > 0.4 * drawn;
}

bool needs_cutting_out(const Image& image, const SheetGrid& grid) {
    if (has_crowded_cells(image, grid)) return true;
    if (grid.columns * grid.rows != 1) return false;
    const std::vector<std::vector<Rect>> rows = find_figures(image, bounds_of(image));
    return rows.size() == 1 && rows[0].size() > 2;
}

bool has_blank_rest(const Image& image, const SheetGrid& grid) {
    if (grid.fills_sheet || grid.margin != Point{} || grid.columns * grid.rows == 0) return false;
    const Rect cells = union_of(grid.area(0), grid.area(grid.columns * grid.rows - 1));
    return union_of(cells, drawn_bounds(image, bounds_of(image))) == cells;
}

double cut_share(const Image& image, const SheetGrid& grid) {
    return std::max(AxisProfile(image, false).cut({grid.cell.width, grid.margin.x, grid.spacing.x, grid.columns}),
                    AxisProfile(image, true).cut({grid.cell.height, grid.margin.y, grid.spacing.y, grid.rows}));
}

}  // namespace bestiary::tools::packs
