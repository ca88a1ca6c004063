#include "tools/packs/poses.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <tuple>

namespace bestiary::tools::packs {
namespace {

constexpr std::size_t compared_frames = 4;

// Returns how alike two pictures are, with `b` moved by `shift` and perhaps flipped. Pixels that are both visible count
// a little even if their colours differ.
double overlap_of(const Pose& a, const Pose& b, Point shift, bool flip) {
    double same = 0;
    int shared = 0;
    const Rect both = overlap(bounds_of(a.image), moved(bounds_of(b.image), shift));
    for (int y = both.y; y < both.y + both.height; ++y) {
        const Color *row_a = &a.image.at(0, y), *row_b = &b.image.at(0, y - shift.y);
        for (int x = both.x; x < both.x + both.width; ++x) {
            const Color other = row_b[flip ? b.image.width - 1 - x + shift.x : x - shift.x];
            if (row_a[x].a < visible_alpha || other.a < visible_alpha) continue;
            ++shared;
            same += is_like(row_a[x], other) ? 1 : 0.2;
        }
    }
    return same / std::max(a.mass + b.mass - shared, 1);
}

// Returns the best likeness between the first frame of `a` and the early frames of `b`, wherever they stand.
double best_likeness(const PoseLine& a, const PoseLine& b, bool flip) {
    double best = 0;
    for (std::size_t i = 0; i < std::min(b.size(), compared_frames); ++i) {
        const Point centred{(a[0].image.width - b[i].image.width) / 2, a[0].image.height - b[i].image.height};
        for (int dy = -1; dy <= 1; ++dy) {
            for (int dx = -2; dx <= 2; ++dx)
                best = std::max(best, overlap_of(a[0], b[i], {centred.x + dx, centred.y + dy}, flip));
        }
    }
    return best;
}

// The contrast inside the upper part of a figure, which comes mostly from its face.
struct Detail {
    double amount = 0;
    double offset = 0;  // Where it is, from -1 at the figure's left edge to 1 at its right.
};

// Measures the top `share` of each pose. Each pixel is compared with the one to its left, or else with the one above.
Detail detail_of(const PoseLine& line, double share = 0.7, bool is_vertical = false) {
    const auto brightness = [](Color color) { return 0.3 * color.r + 0.6 * color.g + 0.1 * color.b; };
    double sum = 0, moment = 0, pixels = 0;
    for (const Pose& pose : line) {
        const Image& image = pose.image;
        const auto is_visible = [&](int x, int y) { return image.at(x, y).a >= visible_alpha; };
        for (int y = 2; y < image.height * share; ++y) {
            // Each run of pixels is measured by itself, so that a weapon beside the head does not move its centre.
            for (int left = 0, right = 0; left < image.width; left = right + 1) {
                for (right = left; right < image.width && is_visible(right, y);) ++right;
                for (int x = left + 2; x + 1 < right; ++x) {
                    if (!is_visible(x, y - 1) || (is_vertical && !is_visible(x, y - 2))) continue;
                    const double step =
                        brightness(image.at(x, y)) - brightness(is_vertical ? image.at(x, y - 1) : image.at(x - 1, y));
                    sum += step * step;
                    moment += step * step * (2.0 * x + (is_vertical ? 1 : 0) - left - right) / (right - left);
                    ++pixels;
                }
            }
        }
    }
    return {sum / std::max(pixels, 1.0), moment / std::max(sum, 1.0)};
}

// Returns how far the head is to the right of the legs, in the figure's heights.
double lean_of(const PoseLine& line) {
    double lean = 0;
    for (const Pose& pose : line) {
        const auto centre = [&](int top, int bottom) {
            double sum = 0, count = 0;
            for (int y = top; y < bottom; ++y) {
                for (int x = 0; x < pose.image.width; ++x) {
                    if (pose.image.at(x, y).a >= visible_alpha) std::tie(sum, count) = std::pair(sum + x, count + 1);
                }
            }
            return sum / std::max(count, 1.0);
        };
        const int height = pose.image.height;
        if (height > 2) lean += (centre(0, height / 3) - centre(height / 2, height)) / height / line.size();
    }
    return lean;
}

// Returns the line that shows the back, which has no face and so has clearly the least detail.
std::optional<std::size_t> back_among(const std::vector<PoseLine>& lines) {
    std::vector<std::pair<double, std::size_t>> details;
    for (const PoseLine& line : lines) details.emplace_back(detail_of(line).amount, details.size());
    std::ranges::sort(details);
    return details[0].first < 0.7 * details[1].first ? std::optional(details[0].second) : std::nullopt;
}

// Whether `a` shows the front and `b` the back. Artists nearly always put the front first, so it takes a clear
// difference to decide otherwise.
bool is_front_first(const PoseLine& a, const PoseLine& b) { return detail_of(b).amount < 1.5 * detail_of(a).amount; }

// Whether `a` faces left and its mirror image `b` faces right. `usual` is 1 if most sheets of this kind are so, -1 if
// most are not, and 0 if there is no custom.
bool is_left_first(const PoseLine& a, const PoseLine& b, double usual) {
    return (rightwardness(b) - rightwardness(a)) / 2 + usual > 0;
}

std::vector<std::string> four_directions(const std::vector<PoseLine>& lines, bool is_expected) {
    int first = 0, second = 0;
    double best = is_expected ? 0.03 : 0.12;
    for (int i = 0; i < 4; ++i) {
        for (int j = i + 1; j < 4; ++j) {
            if (const double own = mirroring(lines[i], lines[j]); own > best)
                std::tie(best, first, second) = std::tuple(own, i, j);
        }
    }
    // A figure that holds something in one hand is no mirror image of itself, but its two sides still look opposite
    // ways.
    if (const std::optional<std::size_t> back = first == second ? back_among(lines) : std::nullopt;
        back == 1U || back == 3U) {
        const int side = back == 1U ? 2 : 1;
        if (rightwardness(lines[side]) * rightwardness(lines[side + 1]) < -0.1)
            std::tie(first, second) = std::pair(side, side + 1);
    }
    // Sides in the first and the last line are more likely those of two animations with three directions each.
    if (first == second || (second - first == 3 && !is_expected)) return {};
    std::vector<int> ends;
    for (int i = 0; i < 4; ++i) {
        if (i != first && i != second) ends.push_back(i);
    }
    std::vector<std::string> names(4);
    // Where the sides alternate with the front and the back, there is no custom as to which comes first.
    const bool alternates = second - first == 2;
    const bool front_first = alternates ? detail_of(lines[ends[0]]).amount > detail_of(lines[ends[1]]).amount
                                        : is_front_first(lines[ends[0]], lines[ends[1]]);
    names[ends[0]] = front_first ? "down" : "up";
    names[ends[1]] = front_first ? "up" : "down";
    const bool left_first = is_left_first(lines[first], lines[second], first == 1 && second == 2 ? 1.5 : 0.3);
    names[first] = left_first ? "left" : "right";
    names[second] = left_first ? "right" : "left";
    return names;
}

// Three lines are a front, a back and one side. Either the back has no face, or only the side is not symmetrical.
std::vector<std::string> three_directions(const std::vector<PoseLine>& lines, bool is_expected) {
    const std::array own{symmetry(lines[0]), symmetry(lines[1]), symmetry(lines[2])};
    const auto other_than = [](std::size_t line) {
        return std::pair<std::size_t, std::size_t>(line == 0 ? 1 : 0, line == 2 ? 1 : 2);
    };
    std::size_t side = std::ranges::min_element(own) - own.begin();
    auto [front, back] = other_than(side);
    if (const std::optional<std::size_t> plain = back_among(lines); plain && (*plain > 0 || is_expected)) {
        back = *plain;
        std::tie(front, side) = other_than(back);
        if (own[side] > own[front] + 0.08) std::swap(front, side);
    } else {
        const double ends = std::min(own[front], own[back]);
        if (is_expected ? ends < own[side] + 0.03 : ends < 0.6 || ends < own[side] + 0.12) return {};
        if (!is_front_first(lines[front], lines[back])) std::swap(front, back);
    }
    const double likeness = best_likeness(lines[front], lines[back], true);
    if (!is_expected && (likeness < 0.35 || likeness > 0.95)) return {};
    std::vector<std::string> names(3);
    names[side] = rightwardness(lines[side]) < -0.3 ? "left" : "right";
    names[front] = "down";
    names[back] = "up";
    return names;
}

constexpr std::array<const char*, 8> compass{"down", "down_left", "left",  "up_left",
                                             "up",   "up_right",  "right", "down_right"};

// Eight lines go round the compass, so the lines at equal distances from the front mirror each other.
std::vector<std::string> eight_directions(const std::vector<PoseLine>& lines, bool is_expected) {
    int front = -1;
    double best = is_expected ? 0.1 : 0.3;
    for (int axis = 0; axis < 4; ++axis) {
        double sum = 0;
        for (int i = 1; i < 4; ++i) sum += mirroring(lines[axis + i], lines[(axis + 8 - i) % 8]);
        if (sum > best) std::tie(best, front) = std::pair(sum, axis);
    }
    if (front < 0) return {};
    if (!is_front_first(lines[front], lines[front + 4])) front += 4;
    const int turn = is_left_first(lines[(front + 2) % 8], lines[(front + 6) % 8], 0) ? 1 : 7;
    std::vector<std::string> names(8);
    for (int i = 0; i < 8; ++i) names[(front + i * turn) % 8] = compass[i];
    return names;
}

// Five lines go half way round, from the front to the back or the other way.
std::vector<std::string> five_directions(const std::vector<PoseLine>& lines) {
    if (std::min(symmetry(lines[0]), symmetry(lines[4])) < symmetry(lines[2]) + 0.1) return {};
    const int turn = rightwardness(lines[2]) < -0.5 ? 1 : 7;
    std::vector<std::string> names;
    for (int i = 0; i < 5; ++i) names.emplace_back(compass[i * turn % 8]);
    if (!is_front_first(lines[0], lines[4])) std::ranges::reverse(names);
    return names;
}

// Whether each line takes up where the one before left off, as the rows of one long animation do.
bool run_on(const std::vector<PoseLine>& lines) {
    for (std::size_t i = 1; i < lines.size(); ++i) {
        const PoseLine& above = lines[i - 1];
        double greatest_step = 0;
        for (std::size_t j = 1; j < above.size(); ++j)
            greatest_step = std::max(greatest_step, difference_in_place(above[j - 1], above[j]).pixels);
        const double onward = difference_in_place(above.back(), lines[i][0]).pixels;
        if (onward > greatest_step || onward >= difference_in_place(above.back(), above[0]).pixels) return false;
    }
    return true;
}

// Whether a figure changes clearly less down each column than from one column to the next.
bool is_steadier_down(const std::vector<PoseLine>& columns) {
    const auto is_ragged = [&](const PoseLine& column) {
        return column.size() < 2 || column.size() != columns[0].size();
    };
    if (std::ranges::any_of(columns, is_ragged)) return false;
    double down = 0, across = 0;
    for (std::size_t i = 0; i < columns.size(); ++i) {
        for (std::size_t j = 1; j < columns[i].size(); ++j) {
            down += 1 - best_likeness({columns[i][j]}, {columns[i][j - 1]}, false);
            across += 1 - best_likeness({columns[i][j]}, {columns[(i + 1) % columns.size()][j]}, false);
        }
    }
    return across > 1.5 * down;
}

// Returns the share of the pose's pixels that has each shade, with 16 levels of red, of green and of blue.
std::vector<double> shares_of_shades(const Pose& pose) {
    std::vector<double> shares(4096);
    for (const Color pixel : pose.image.pixels) {
        if (pixel.a >= visible_alpha) shares[pixel.r / 16 << 8 | pixel.g / 16 << 4 | pixel.b / 16] += 1.0 / pose.mass;
    }
    return shares;
}

}  // namespace

Pose pose_of(const Image& image, Rect cell, int step) {
    Image shrunk({(cell.width + step - 1) / step, (cell.height + step - 1) / step});
    int mass = 0;
    for (int y = 0; y < shrunk.height; ++y) {
        const Color* row = &image.at(cell.x, cell.y + y * step);
        for (int x = 0; x < shrunk.width; ++x) {
            if (row[x * step].a < visible_alpha) continue;
            shrunk.at(x, y) = row[x * step];
            ++mass;
        }
    }
    if (mass == 0) return {};
    const Rect bounds = drawn_bounds(shrunk, bounds_of(shrunk));
    return {cropped(shrunk, bounds), bounds, mass};
}

int pose_step(Rect figure) { return 1 + std::max(figure.width, figure.height) / 80; }

std::vector<PoseLine> poses_in(const Image& image, const SheetGrid& grid, bool by_column) {
    Rect figure;
    for (int i = 0; i < grid.columns * grid.rows && is_empty(figure); ++i) figure = drawn_bounds(image, grid.area(i));
    std::vector<PoseLine> lines(by_column ? grid.columns : grid.rows);
    for (int i = 0; i < grid.columns * grid.rows; ++i)
        lines[by_column ? i % grid.columns : i / grid.columns].push_back(
            pose_of(image, grid.area(i), pose_step(figure)));
    int heaviest = 0;
    for (const PoseLine& line : lines) heaviest = std::max(heaviest, line.empty() ? 0 : line[0].mass);
    // A stray pixel or two do not make a frame.
    const int speck = std::min(heaviest / 50, 3);
    for (PoseLine& line : lines) {
        while (!line.empty() && line.back().mass <= speck) line.pop_back();
    }
    return lines;
}

double likeness(const PoseLine& a, const PoseLine& b) { return a.empty() ? 0 : best_likeness(a, b, false); }

double mirroring(const PoseLine& a, const PoseLine& b) {
    const double flipped = best_likeness(a, b, true);
    return flipped < 0.45 ? 0 : flipped - best_likeness(a, b, false);
}

// The two steps of a walk that is seen from the front mirror each other too, but they are also much alike as they are.
bool has_mirrored_halves(const PoseLine& line) {
    const std::size_t half = line.size() / 2;
    if (half < 2 || line.size() % 2 != 0) return false;
    // A few frames may have been redrawn, to keep a weapon in the same hand.
    double plain = 0, twins = 0;
    for (std::size_t i = half; i < line.size(); ++i) {
        for (std::size_t step = 0; step < half; ++step) {
            const Pose& early = line[(i + step) % half];
            if (std::abs(early.mass - line[i].mass) > early.mass / 8) continue;
            const double flipped = best_likeness({early}, {line[i]}, true);
            if (flipped < 0.6) continue;
            plain += best_likeness({early}, {line[i]}, false) / flipped;
            ++twins;
            break;
        }
        if (static_cast<double>(i + 1 - half) - twins > 0.25 * static_cast<double>(half)) return false;
    }
    return plain < 0.55 * twins;
}

bool are_two_views(const PoseLine& a, const PoseLine& b) {
    if (a.size() < 2 || a.size() != b.size()) return false;
    double within = 0, between = 1;
    for (std::size_t i = 0; i < a.size(); ++i) {
        const std::size_t next = (i + 1) % a.size();
        within = std::max({within, 1 - color_likeness(a[i], a[next]), 1 - color_likeness(b[i], b[next])});
        between = std::min({between, 1 - color_likeness(a[i], b[i]), 1 - color_likeness(a[i], b[next])});
    }
    return between > 0.1 && between > 1.5 * within;
}

double shared_colors(const Pose& pose, const Pose& model) {
    const std::vector<double> own = shares_of_shades(pose), known = shares_of_shades(model);
    double shared = 0;
    for (std::size_t i = 0; i < own.size(); ++i) shared += known[i] > 0 ? own[i] : 0;
    return shared;
}

double color_likeness(const Pose& a, const Pose& b) {
    const std::vector<double> in_a = shares_of_shades(a), in_b = shares_of_shades(b);
    double shared = 0;
    for (std::size_t i = 0; i < in_a.size(); ++i) shared += std::min(in_a[i], in_b[i]);
    return shared;
}

double symmetry(const PoseLine& line) { return line.empty() ? 1 : best_likeness(line, line, true); }

Difference difference_in_place(const Pose& a, const Pose& b) {
    const auto covers = [](const Pose& pose, int x, int y) {
        return x >= pose.bounds.x && x < pose.bounds.x + pose.bounds.width && y >= pose.bounds.y &&
               y < pose.bounds.y + pose.bounds.height &&
               pose.image.at(x - pose.bounds.x, y - pose.bounds.y).a >= visible_alpha;
    };
    const auto unshared_in = [&](Rect area) {
        double both = 0, either = 0;
        for (int y = area.y; y < area.y + area.height; ++y) {
            for (int x = area.x; x < area.x + area.width; ++x) {
                const bool in_a = covers(a, x, y), in_b = covers(b, x, y);
                both += in_a && in_b ? 1 : 0;
                either += in_a || in_b ? 1 : 0;
            }
        }
        return 1 - both / std::max(either, 1.0);
    };
    const Rect all = union_of(a.bounds, b.bounds);
    const int legs = std::max(std::min(a.bounds.height, b.bounds.height) / 5, 2);
    return {1 - overlap_of(a, b, {b.bounds.x - a.bounds.x, b.bounds.y - a.bounds.y}, false), unshared_in(all),
            unshared_in({all.x, all.y + all.height - legs, all.width, legs})};
}

std::pair<double, double> centre_of(const Pose& pose) {
    double across = 0, down = 0;
    for (int y = 0; y < pose.image.height; ++y) {
        for (int x = 0; x < pose.image.width; ++x) {
            if (pose.image.at(x, y).a >= visible_alpha) std::tie(across, down) = std::pair(across + x, down + y);
        }
    }
    return {pose.bounds.x + across / std::max(pose.mass, 1), pose.bounds.y + down / std::max(pose.mass, 1)};
}

double face_offset(const PoseLine& line) { return std::clamp(8 * detail_of(line, 0.7, true).offset, -1.5, 1.5); }

// A face is on the side that the figure looks to, and a figure leans the way that it goes. No one sign is reliable, so
// each has a limited say.
double rightwardness(const PoseLine& line) {
    const auto sign = [](double value) { return std::clamp(value, -1.5, 1.5); };
    const auto face = [&](double share, bool is_vertical) {
        return sign(8 * detail_of(line, share, is_vertical).offset);
    };
    return 0.3 * (face(0.45, false) + face_offset(line) + sign(12 * lean_of(line))) +
           0.15 * (face(0.7, false) + face(0.45, true));
}

std::vector<std::string> directions_of(const std::vector<PoseLine>& lines, bool is_expected) {
    const auto is_unlike = [&](const PoseLine& line) {
        return line.empty() || line[0].mass == 0 || (!is_expected && line.size() != lines[0].size());
    };
    if (std::ranges::any_of(lines, is_unlike)) return {};
    if (lines.size() == 2 && mirroring(lines[0], lines[1]) > 0.2) {
        if (is_left_first(lines[0], lines[1], -0.5)) return {"left", "right"};
        return {"right", "left"};
    }
    if (lines.size() == 3 && !run_on(lines)) return three_directions(lines, is_expected);
    if (lines.size() == 4) return four_directions(lines, is_expected);
    if (lines.size() == 5 && is_expected) return five_directions(lines);
    if (lines.size() == 8) return eight_directions(lines, is_expected);
    return {};
}

std::vector<std::string> front_and_back_of(const std::vector<PoseLine>& lines) {
    if (lines.size() != 2 || !are_two_views(lines[0], lines[1]) || likeness(lines[0], lines[1]) < 0.35) return {};
    const std::optional<std::size_t> back = back_among(lines);
    if (!back) return {};
    return {*back == 0 ? "up" : "down", *back == 0 ? "down" : "up"};
}

std::vector<PoseLine> quarters_of(const PoseLine& line) {
    const std::ptrdiff_t length = std::ssize(line) / 4;
    if (length < 2 || line.size() % 4 != 0) return {};
    std::vector<PoseLine> quarters;
    for (auto first = line.begin(); first != line.end(); first += length) quarters.emplace_back(first, first + length);
    return quarters;
}

// A figure that spins shows four sides too, but it changes as much within a quarter as from one to the next.
std::vector<std::string> strip_directions_of(const PoseLine& line) {
    const std::vector<PoseLine> quarters = quarters_of(line);
    if (quarters.empty()) return {};
    double within = 0, between = 0;
    for (std::size_t i = 1; i < line.size(); ++i) {
        const double own = likeness({line[i - 1]}, {line[i]});
        if (i % quarters[0].size() == 0) {
            between = std::max(between, own);
        } else {
            within += own / static_cast<double>(line.size() - 4);
        }
    }
    return between < 0.92 * within ? directions_of(quarters) : std::vector<std::string>();
}

// Two steps of a walk that is seen from the front mirror each other too, but not in every row.
std::vector<std::string> column_directions_of(std::vector<PoseLine> columns) {
    // Three columns have no mirrored pair to go by.
    if (columns.size() == 3 && !is_steadier_down(columns)) return {};
    std::vector<std::string> names = directions_of(columns, columns.size() == 3);
    if (names.empty() || columns[0].size() < 2) return {};
    for (PoseLine& column : columns) column.erase(column.begin(), column.end() - 1);
    const std::vector<std::string> last = directions_of(columns, true);
    const auto is_side = [](const std::string& name) { return name == "left" || name == "right"; };
    return std::ranges::equal(names, last, {}, is_side, is_side) ? names : std::vector<std::string>();
}

}  // namespace bestiary::tools::packs
