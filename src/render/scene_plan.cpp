#include "render/scene_plan.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <optional>
#include <tuple>

namespace bestiary::render::raster {
namespace {

constexpr double nearest_billboard = 0.25;
constexpr double nearest_panel = 0.01;
constexpr int longest_slice = 64;
constexpr double furthest = 1e6;

struct Spot {
    double x = 0;
    double y = 0;
};

bool is_moderate(std::initializer_list<float> values) {
    return std::all_of(values.begin(), values.end(), [](float value) { return std::abs(value) <= furthest; });
}

bool is_meaningful(const Scene& s) {
    return s.grid.width > 0 && s.grid.height > 0 &&
           s.cells.size() == static_cast<std::uint64_t>(s.grid.width) * s.grid.height &&
           is_moderate({s.eye.x, s.eye.y, s.centre.x, s.centre.y, s.focal_length, s.fog_distance, s.side_light}) &&
           std::abs(std::hypot(s.ahead.x, s.ahead.y) - 1) < 0.1F && s.focal_length >= 0.01F && s.eye_height > 0 &&
           s.eye_height < 1;
}

// The eye, and how it sees the ground: x is to its right, and y ahead.
class Lens {
public:
    // The eye is kept off the borders of cells, where a wall would be endlessly large.
    explicit Lens(const Scene& scene) : scene_(scene), eye_{off_border(scene.eye.x), off_border(scene.eye.y)} {}

    Spot eye() const { return eye_; }
    double slope(double column) const { return (column + 0.5 - scene_.centre.x) / scene_.focal_length; }
    double column(Spot seen) const { return seen.x / seen.y * scene_.focal_length + scene_.centre.x - 0.5; }
    Spot ray(int column) const {
        return {scene_.ahead.x - scene_.ahead.y * slope(column), scene_.ahead.y + scene_.ahead.x * slope(column)};
    }
    Spot seen(Spot place) const {
        const double x = place.x - eye_.x, y = place.y - eye_.y;
        return {y * scene_.ahead.x - x * scene_.ahead.y, x * scene_.ahead.x + y * scene_.ahead.y};
    }

    // Stretches its picture from `a` to `b`, as seen. False if those are in line with the eye.
    bool stretch(Spot a, Spot b, Upright& upright) const {
        const Spot way{b.x - a.x, b.y - a.y};
        const double aside = a.x * way.y - a.y * way.x, first = slope(upright.left), width = upright.texture.width;
        if (std::abs(aside) < 1e-9) return false;
        upright.size = static_cast<float>((first * way.y - way.x) / aside * scene_.focal_length);
        upright.size_step = static_cast<float>(way.y / aside);
        upright.along = static_cast<float>((a.x - first * a.y) / aside * scene_.focal_length * width);
        upright.along_step = static_cast<float>(-a.y / aside * width);
        return true;
    }

private:
    static double off_border(double at) { return std::floor(at) + std::clamp(at - std::floor(at), 1e-5, 1 - 1e-5); }

    const Scene& scene_;
    Spot eye_;
};

struct Face {
    Point cell;
    bool faces_y = false;
    bool operator==(const Face&) const = default;
};

std::optional<Face> cast(const Scene& scene, Spot eye, Spot ray) {
    Point cell{static_cast<int>(std::floor(eye.x)), static_cast<int>(std::floor(eye.y))};
    const Spot stride{1 / std::max(std::abs(ray.x), 1e-20), 1 / std::max(std::abs(ray.y), 1e-20)};
    const Point step{ray.x < 0 ? -1 : 1, ray.y < 0 ? -1 : 1};
    Spot next{(ray.x < 0 ? eye.x - cell.x : cell.x + 1 - eye.x) * stride.x,
              (ray.y < 0 ? eye.y - cell.y : cell.y + 1 - eye.y) * stride.y};
    while (true) {
        const bool faces_y = next.y <= next.x;
        (faces_y ? next.y : next.x) += faces_y ? stride.y : stride.x;
        (faces_y ? cell.y : cell.x) += faces_y ? step.y : step.x;
        if (cell.x < 0 || cell.y < 0 || cell.x >= scene.grid.width || cell.y >= scene.grid.height) return std::nullopt;
        if (scene.cells[static_cast<std::size_t>(cell.y) * scene.grid.width + cell.x].wall.exists())
            return Face{cell, faces_y};
    }
}

// From the left end of its picture to the right.
std::pair<Spot, Spot> ends_of(const Face& face, Spot eye, WallMapping mapping) {
    const double x = face.cell.x, y = face.cell.y;
    const bool is_beyond = face.faces_y ? eye.y > y : eye.x > x;
    const Spot low{face.faces_y || !is_beyond ? x : x + 1, face.faces_y && is_beyond ? y + 1 : y};
    const Spot high = face.faces_y ? Spot{x + 1, low.y} : Spot{low.x, y + 1};
    return mapping == WallMapping::world_aligned || is_beyond == face.faces_y ? std::pair(low, high)
                                                                              : std::pair(high, low);
}

float fog_size(const Scene& scene) {
    return scene.fog_distance > 0 ? scene.focal_length / std::max(scene.fog_distance, 1e-3F) : 0;
}

}  // namespace

Shade fogged(const Shade& shade, int clarity, Color fog) {
    Shade result = shade;
    for (const auto channel : {&Color::r, &Color::g, &Color::b}) {
        result.keep.*channel = static_cast<std::uint8_t>(shade.keep.*channel * clarity / 255);
        const int haze = divide_by_255(fog.*channel * shade.keep.a);
        result.add.*channel = static_cast<std::uint8_t>((shade.add.*channel * clarity + haze * (255 - clarity)) / 255);
    }
    return result;
}

bool ScenePlan::fill(const DrawList& list, const Atlas& atlas) {
    if (!is_meaningful(list.scene) || list.size.width <= 0 || list.size.height <= 0) return false;
    scene = &list.scene;
    atlas_ = &atlas;
    size_ = target_size(list);
    background = {list.background.r, list.background.g, list.background.b, 255};
    fog = scene->fog;
    sky = scene->sky.exists() ? texture_of(scene->sky) : Texture{&background};
    uprights.clear();
    plan_rows();
    plan_columns();
    add_walls();
    add_billboards();
    return true;
}

void ScenePlan::plan_rows() {
    const Lens lens(*scene);
    const Spot eye = lens.eye(), first = lens.ray(0), second = lens.ray(1);
    const auto on_ground = [](double x, double y, double most) {
        const auto exact = [&](double at) {
            return static_cast<std::int64_t>(std::clamp(at, -most, most) * GroundPoint::one);
        };
        return GroundPoint{exact(x), exact(y)};
    };
    horizon_row = static_cast<int>(std::clamp<double>(std::ceil(scene->centre.y - 0.5), 0, size_.height));
    rows.resize(static_cast<std::size_t>(size_.height));
    const double sky_texels = sky.width / (2 * std::numbers::pi) / scene->focal_length;
    for (int y = 0; y < size_.height; ++y) {
        const double below = y + 0.5 - scene->centre.y,
                     height = y >= horizon_row ? scene->eye_height : 1 - scene->eye_height;
        const double size = std::max(std::abs(below) / height, scene->focal_length / 1e4),
                     depth = scene->focal_length / size;
        rows[static_cast<std::size_t>(y)] = {
            .start = on_ground(eye.x + first.x * depth, eye.y + first.y * depth, 1e7),
            .step = on_ground((second.x - first.x) * depth, (second.y - first.y) * depth, 1e4),
            .hiding_size = static_cast<float>((std::abs(below) + 2) / height),
            .shade = fogged({}, clarity(static_cast<float>(size), fog_size(*scene)), fog),
            .is_clear = fog_size(*scene) == 0,
            .sky_row = static_cast<int>(std::clamp<double>(sky.height + below * sky_texels, 0, sky.height - 1))};
    }
}

void ScenePlan::plan_columns() {
    const Lens lens(*scene);
    least_wall_size.resize(static_cast<std::size_t>(size_.width + max_lanes - 1) / max_lanes);
    wall_size.assign(least_wall_size.size() * max_lanes, 0);
    sky_column.assign(wall_size.size(), 0);
    for (int x = 0; x < size_.width && sky.width > 1; ++x) {
        const double turns = std::atan2(lens.ray(x).y, lens.ray(x).x) / (2 * std::numbers::pi) + 1;
        sky_column[static_cast<std::size_t>(x)] = static_cast<int>(turns * sky.width) % sky.width;
    }
}

void ScenePlan::add_walls() {
    const Lens lens(*scene);
    const auto light = static_cast<std::uint8_t>(std::clamp(scene->side_light, 0.0F, 1.0F) * 255);
    const auto face_in = [&](int column) { return cast(*scene, lens.eye(), lens.ray(column)); };
    std::optional<Face> face = face_in(0);
    for (int left = 0, right = 1; left < size_.width; left = right++) {
        std::optional<Face> next;
        while (right < size_.width && (next = face_in(right)) == face) ++right;
        if (face) {
            const Surface& wall =
                scene->cells[static_cast<std::size_t>(face->cell.y) * scene->grid.width + face->cell.x].wall;
            Upright upright{.left = left,
                            .right = right,
                            .texture = texture_of(wall),
                            .top = scene->eye_height - 1,
                            .bottom = scene->eye_height,
                            .shade = {.keep = face->faces_y ? Color{light, light, light, 255} : white},
                            .fog = fog_size(*scene),
                            .is_wall = true};
            const auto [from, to] = ends_of(*face, lens.eye(), scene->wall_mapping);
            if (lens.stretch(lens.seen(from), lens.seen(to), upright)) {
                for (int x = left; x < right; ++x) wall_size[static_cast<std::size_t>(x)] = size_in(upright, x);
                uprights.push_back(upright);
            }
        }
        face = next;
    }
    for (std::size_t i = 0; i < least_wall_size.size(); ++i)
        least_wall_size[i] = *std::min_element(&wall_size[i * max_lanes], &wall_size[i * max_lanes] + max_lanes);
}

void ScenePlan::add_billboards() {
    const Lens lens(*scene);
    const auto upright_of = [&](const Billboard& board, bool is_panel) -> std::optional<Upright> {
        const Spot at = lens.seen({board.at.x, board.at.y});
        const auto end = [&](double far) {
            return is_panel ? lens.seen({board.at.x + board.along.x * far, board.at.y + board.along.y * far})
                            : Spot{at.x + far, at.y};
        };
        const Spot a = end(board.flip_x ? board.right : board.left), b = end(board.flip_x ? board.left : board.right);
        const double nearest = is_panel ? nearest_panel : nearest_billboard;
        if (std::max(a.y, b.y) < nearest) return std::nullopt;
        const auto column_of = [&](Spot own, Spot other) {
            if (own.y < nearest) own = {own.x + (other.x - own.x) * (nearest - own.y) / (other.y - own.y), nearest};
            return static_cast<int>(std::clamp<double>(std::ceil(lens.column(own)), 0, size_.width));
        };
        const auto [left, right] = std::minmax({column_of(a, b), column_of(b, a)});
        if (left == right) return std::nullopt;
        Upright upright{.left = left,
                        .right = right,
                        .texture = board.picture == PictureId::none ? Texture{} : texture_of({board.picture}),
                        .top = scene->eye_height - board.top,
                        .bottom = scene->eye_height - board.bottom,
                        .shade = shade_of(board.tint, board.flash),
                        .fog = board.glows ? 0 : fog_size(*scene)};
        return lens.stretch(a, b, upright) ? std::optional(upright) : std::nullopt;
    };
    const auto by_size = [](const Ranked& a, const Ranked& b) {
        return std::tie(a.size, a.order) < std::tie(b.size, b.order);
    };

    ranked_.clear();
    for (const bool takes_panels : {false, true}) {
        const std::size_t facing_count = ranked_.size();
        for (const Billboard& board : scene->billboards) {
            const bool is_panel = board.along.x != 0 || board.along.y != 0;
            if (is_panel != takes_panels || static_cast<std::size_t>(board.picture) > atlas_->regions.size() ||
                board.top - board.bottom < 1e-6F ||
                !is_moderate({board.at.x, board.at.y, board.along.x, board.along.y, board.left, board.right,
                              board.bottom, board.top}))
                continue;
            const std::optional<Upright> upright = upright_of(board, is_panel);
            if (upright && is_panel) add_panel_slices(*upright, facing_count);
            if (upright && !is_panel)
                ranked_.push_back({upright->size, static_cast<std::uint32_t>(ranked_.size()), *upright});
        }
        std::sort(ranked_.begin(), ranked_.end(), by_size);
    }
    for (const auto& [size, order, upright] : ranked_) {
        int x = upright.left;
        while (x < upright.right && size_in(upright, x) <= wall_size[static_cast<std::size_t>(x)]) ++x;
        if (x < upright.right) uprights.push_back(upright);
    }
}

// A panel can be in front of a billboard in one column and behind it in the next, so it is cut wherever it passes one.
void ScenePlan::add_panel_slices(const Upright& panel, std::size_t facing_count) {
    const auto rank_in = [&](int column) {
        const auto is_further = [size = size_in(panel, column)](const Ranked& other) { return other.size < size; };
        return std::partition_point(ranked_.begin(), ranked_.begin() + static_cast<std::ptrdiff_t>(facing_count),
                                    is_further) -
               ranked_.begin();
    };
    for (int left = panel.left, right = left + 1; left < panel.right; left = right++) {
        // Short slices also keep two panels in the right order.
        for (const auto rank = rank_in(left);
             right < panel.right && right % longest_slice != 0 && rank_in(right) == rank;)
            ++right;
        Upright slice = panel;
        slice.left = left;
        slice.right = right;
        slice.size = size_in(panel, left);
        slice.along = panel.along + panel.along_step * static_cast<float>(left - panel.left);
        ranked_.push_back({size_in(panel, (left + right) / 2), static_cast<std::uint32_t>(ranked_.size()), slice});
    }
}

}  // namespace bestiary::render::raster
