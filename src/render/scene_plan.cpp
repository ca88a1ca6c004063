#include "render/scene_plan.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <optional>
#include <tuple>

namespace bestiary::render::raster {
namespace {

constexpr double nearest_billboard = 0.25;  // The near plane for billboards that face the camera, in tiles.
constexpr double nearest_panel = 0.01;      // The near plane for panels (fixed billboards such as doors), in tiles.
constexpr int max_slice_columns = 64;       // A panel is cut into slices of at most this many columns.
constexpr double max_magnitude = 1e6;       // A greater number in a scene is treated as invalid.

struct DoublePair {
    double x = 0;
    double y = 0;
};

bool is_in_range(std::initializer_list<float> values) {
    return std::all_of(values.begin(), values.end(), [](float value) { return std::abs(value) <= max_magnitude; });
}

bool is_valid(const Scene& s) {
    return s.grid.width > 0 && s.grid.height > 0 &&
           s.cells.size() == static_cast<std::uint64_t>(s.grid.width) * s.grid.height &&
           is_in_range({s.eye.x, s.eye.y, s.centre.x, s.centre.y, s.focal_length, s.fog_distance, s.side_light}) &&
           std::abs(std::hypot(s.ahead.x, s.ahead.y) - 1) < 0.1F && s.focal_length >= 0.01F && s.eye_height > 0 &&
           s.eye_height < 1;
}

// Converts between the scene, the camera's space and the screen's columns. In camera space, x is to the right and y is
// ahead.
class SceneCamera {
public:
    // The eye is nudged off the borders of cells, where a wall would appear infinitely large.
    explicit SceneCamera(const Scene& scene) : scene_(scene), eye_{off_border(scene.eye.x), off_border(scene.eye.y)} {}

    DoublePair eye() const { return eye_; }
    double slope(double column) const { return (column + 0.5 - scene_.centre.x) / scene_.focal_length; }
    double column(DoublePair point) const { return point.x / point.y * scene_.focal_length + scene_.centre.x - 0.5; }
    DoublePair ray(int column) const {
        return {scene_.ahead.x - scene_.ahead.y * slope(column), scene_.ahead.y + scene_.ahead.x * slope(column)};
    }
    DoublePair to_camera(DoublePair point) const {
        const double x = point.x - eye_.x, y = point.y - eye_.y;
        return {y * scene_.ahead.x - x * scene_.ahead.y, x * scene_.ahead.x + y * scene_.ahead.y};
    }

    // Sets the span's size and texture coordinates so that its picture runs from `a` to `b`, in camera space. Returns
    // false if the span is seen edge-on.
    bool stretch(DoublePair a, DoublePair b, VerticalSpan& span) const {
        const DoublePair edge{b.x - a.x, b.y - a.y};
        const double aside = a.x * edge.y - a.y * edge.x, first = slope(span.left), width = span.texture.width;
        if (std::abs(aside) < 1e-9) return false;
        span.size = static_cast<float>((first * edge.y - edge.x) / aside * scene_.focal_length);
        span.size_step = static_cast<float>(edge.y / aside);
        span.along = static_cast<float>((a.x - first * a.y) / aside * scene_.focal_length * width);
        span.along_step = static_cast<float>(-a.y / aside * width);
        return true;
    }

private:
    static double off_border(double at) { return std::floor(at) + std::clamp(at - std::floor(at), 1e-5, 1 - 1e-5); }

    const Scene& scene_;
    DoublePair eye_;
};

// The face of a wall that a ray has hit.
struct Face {
    Point cell;
    // Whether the face looks along the y axis, and so runs along x.
    bool faces_y = false;
    bool operator==(const Face&) const = default;
};

// Walks along a ray from cell to cell (the DDA algorithm), and returns the first wall that it hits.
std::optional<Face> cast(const Scene& scene, DoublePair eye, DoublePair ray) {
    Point cell{static_cast<int>(std::floor(eye.x)), static_cast<int>(std::floor(eye.y))};
    const DoublePair stride{1 / std::max(std::abs(ray.x), 1e-20), 1 / std::max(std::abs(ray.y), 1e-20)};
    const Point step{ray.x < 0 ? -1 : 1, ray.y < 0 ? -1 : 1};
    DoublePair next{(ray.x < 0 ? eye.x - cell.x : cell.x + 1 - eye.x) * stride.x,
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

// Returns the positions of the left and right edges of a face's picture.
std::pair<DoublePair, DoublePair> ends_of(const Face& face, DoublePair eye, WallMapping mapping) {
    const double x = face.cell.x, y = face.cell.y;
    const bool is_beyond = face.faces_y ? eye.y > y : eye.x > x;
    const DoublePair low{face.faces_y || !is_beyond ? x : x + 1, face.faces_y && is_beyond ? y + 1 : y};
    const DoublePair high = face.faces_y ? DoublePair{x + 1, low.y} : DoublePair{low.x, y + 1};
    return mapping == WallMapping::world_aligned || is_beyond == face.faces_y ? std::pair(low, high)
                                                                              : std::pair(high, low);
}

// A billboard that faces the camera takes the light at its foot. A panel takes the light along the side that is seen,
// from far enough in front of it that none is mixed in from behind.
LightLine light_line_of(const Billboard& billboard, DoublePair eye, int texels, const SceneLight& light) {
    const DoublePair at{billboard.at.x, billboard.at.y}, along{billboard.along.x, billboard.along.y};
    const double clearance = 1.5 / SceneLight::texels_per_tile,
                 out = (eye.y - at.y) * along.x > (eye.x - at.x) * along.y ? clearance : -clearance;
    const double first = billboard.flip_x ? billboard.right : billboard.left,
                 step = ((billboard.flip_x ? billboard.left : billboard.right) - first) / texels;
    return light.line(at.x + along.x * first - along.y * out, at.y + along.y * first + along.x * out, along.x * step,
                      along.y * step);
}

// Returns how many texels high a texture can be without shimmering, if it covers this many pixels when seen head-on,
// and `foreshortened` pixels along the axis that slopes away. Going by the smaller number alone would blur it too much.
int max_texels_in(double pixels, double foreshortened) {
    constexpr double max_texels_per_pixel = 2;
    const double mean = std::sqrt(pixels * std::clamp(foreshortened, pixels / 8, pixels));
    return static_cast<int>(std::min(1e6, max_texels_per_pixel * mean));
}

// Returns how many pixels high a tile appears at the distance where fog hides everything, or 0 for no fog.
float fog_size(const Scene& scene) {
    return scene.fog_distance > 0 ? scene.focal_length / std::max(scene.fog_distance, 1e-3F) : 0;
}

}  // namespace

ColorTransform fogged(const ColorTransform& shade, int clarity, Color fog) {
    ColorTransform result = shade;
    for (const auto channel : {&Color::r, &Color::g, &Color::b}) {
        result.multiply.*channel = static_cast<std::uint8_t>(shade.multiply.*channel * clarity / 255);
        const int haze = divide_by_255(fog.*channel * shade.multiply.a);
        result.add.*channel = static_cast<std::uint8_t>((shade.add.*channel * clarity + haze * (255 - clarity)) / 255);
    }
    return result;
}

bool ScenePlan::fill(const DrawList& list, const Atlas& atlas) {
    if (!is_valid(list.scene) || list.world_size().width <= 0 || list.world_size().height <= 0) return false;
    scene = &list.scene;
    atlas_ = &atlas;
    size_ = world_size(list);
    background = {list.background.r, list.background.g, list.background.b, 255};
    fog = scene->fog;
    sky = scene->sky.exists() ? texture_of(scene->sky) : Texture{&background};
    is_lit = list.lighting.is_on();
    spans.clear();
    plan_columns();
    add_walls();
    if (is_lit) fill_light(list.lighting);
    plan_rows();
    if (!sky.is_plain()) plan_sky();
    add_billboards();
    if (scene->has_mipmaps) choose_mipmaps();
    return true;
}

void ScenePlan::plan_rows() {
    const SceneCamera camera(*scene);
    const DoublePair eye = camera.eye(), first = camera.ray(0), second = camera.ray(1);
    const auto on_ground = [](double x, double y, double limit) {
        const auto exact = [&](double at) {
            return static_cast<std::int64_t>(std::clamp(at, -limit, limit) * GroundPoint::one);
        };
        return GroundPoint{exact(x), exact(y)};
    };
    horizon_row = static_cast<int>(std::clamp<double>(std::ceil(scene->centre.y - 0.5), 0, size_.height));
    rows.resize(static_cast<std::size_t>(size_.height));
    for (int y = 0; y < size_.height; ++y) {
        const double below = y + 0.5 - scene->centre.y,
                     height = y >= horizon_row ? scene->eye_height : 1 - scene->eye_height;
        const double size = std::max(std::abs(below) / height, scene->focal_length / 1e4),
                     depth = scene->focal_length / size;
        const DoublePair start{eye.x + first.x * depth, eye.y + first.y * depth},
            step{(second.x - first.x) * depth, (second.y - first.y) * depth};
        rows[static_cast<std::size_t>(y)] = {
            .start = on_ground(start.x, start.y, 1e7),
            .step = on_ground(step.x, step.y, 1e4),
            .hiding_size = static_cast<float>((std::abs(below) + 2) / height),
            .shade = fogged({}, clarity(static_cast<float>(size), fog_size(*scene)), fog),
            .is_clear = fog_size(*scene) == 0,
            .light = is_lit ? light.line(start.x, start.y, step.x, step.y) : LightLine{}};
        // A tile is `size` pixels wide here, and less high by the slope at which it is seen.
        if (scene->has_mipmaps)
            rows[static_cast<std::size_t>(y)].max_texture_height = max_texels_in(size, size * height / depth);
    }
}

// A player who looks up can see past the top of the sky's texture. There its top rows are mirrored, and quickly fade to
// the average colour of the first.
void ScenePlan::plan_sky() {
    Color zenith;
    for (const auto channel : {&Color::r, &Color::g, &Color::b}) {
        int sum = 0;
        for (int x = 0; x < sky.width; ++x) sum += sky.texels[x].*channel;
        zenith.*channel = static_cast<std::uint8_t>(sum / sky.width);
    }
    const double texels_per_row = sky.width / (2 * std::numbers::pi) / scene->focal_length, fade = sky.height / 16.0;
    for (int y = 0; y < horizon_row; ++y) {
        PlaneRow& row = rows[static_cast<std::size_t>(y)];
        const double down = std::max(sky.height + (y + 0.5 - scene->centre.y) * texels_per_row, -fade);
        row.sky_row = static_cast<int>(std::min<double>(std::abs(down), sky.height - 1));
        if (down < 0) row.sky_shade = fogged({}, static_cast<int>(255 * (1 + down / fade)), zenith);
    }
}

Rect ScenePlan::cells_in_view(int margin, int range, double max_depth) const {
    const SceneCamera camera(*scene);
    DoublePair low = camera.eye(), high = low;
    for (int x = 0; x < size_.width; ++x) {
        const double size = wall_size[static_cast<std::size_t>(x)],
                     depth = size > 0 ? std::min(scene->focal_length / size, max_depth) : max_depth;
        const DoublePair ray = camera.ray(x), end{camera.eye().x + ray.x * depth, camera.eye().y + ray.y * depth};
        low = {std::min(low.x, end.x), std::min(low.y, end.y)};
        high = {std::max(high.x, end.x), std::max(high.y, end.y)};
    }
    const auto cell = [&](double at, double eye, int cells) {
        return static_cast<int>(std::clamp<double>(std::clamp(at, eye - range, eye + range + 1), 0, cells));
    };
    const DoublePair eye = camera.eye();
    const int left = cell(low.x - margin, eye.x, scene->grid.width),
              top = cell(low.y - margin, eye.y, scene->grid.height);
    return {left, top, cell(high.x + margin + 1, eye.x, scene->grid.width) - left,
            cell(high.y + margin + 1, eye.y, scene->grid.height) - top};
}

// The walls decide which part of the ground needs light, so they are found first, and get their light here.
void ScenePlan::fill_light(const Lighting& lighting) {
    constexpr int margin = 2;  // It is for the feet of billboards that are partly in view.
    const double max_depth = scene->fog_distance > 0 ? scene->fog_distance : 1e5;
    light.fill(lighting, *scene,
               lighting.lights.empty() ? Rect{} : cells_in_view(margin, SceneLight::range, max_depth));
    for (VerticalSpan& wall : spans) {
        const auto [from, step] = wall.light;
        wall.light = light.line(from.x, from.y, step.x, step.y);
    }
}

void ScenePlan::plan_columns() {
    const SceneCamera camera(*scene);
    min_wall_size.resize(static_cast<std::size_t>(size_.width + max_lanes - 1) / max_lanes);
    wall_size.assign(min_wall_size.size() * max_lanes, 0);
    sky_column.assign(wall_size.size(), 0);
    for (int x = 0; x < size_.width && sky.width > 1; ++x) {
        const double turns = std::atan2(camera.ray(x).y, camera.ray(x).x) / (2 * std::numbers::pi) + 1;
        sky_column[static_cast<std::size_t>(x)] = static_cast<int>(turns * sky.width) % sky.width;
    }
}

void ScenePlan::add_walls() {
    const SceneCamera camera(*scene);
    const auto side = static_cast<std::uint8_t>(std::clamp(scene->side_light, 0.0F, 1.0F) * 255);
    const auto face_in = [&](int column) { return cast(*scene, camera.eye(), camera.ray(column)); };
    std::optional<Face> face = face_in(0);
    for (int left = 0, right = 1; left < size_.width; left = right++) {
        // No wall fits between two rays that hit the same face, so the rays between them need not be cast.
        constexpr int leap = 16;
        while (face && right + leap <= size_.width && face_in(right + leap - 1) == face) right += leap;
        std::optional<Face> next;
        while (right < size_.width && (next = face_in(right)) == face) ++right;
        if (face) {
            const Surface& wall =
                scene->cells[static_cast<std::size_t>(face->cell.y) * scene->grid.width + face->cell.x].wall;
            VerticalSpan span{.left = left,
                              .right = right,
                              .texture = texture_of(wall),
                              .top = scene->eye_height - 1,
                              .bottom = scene->eye_height,
                              .shade = {.multiply = face->faces_y ? Color{side, side, side, 255} : white},
                              .fog = fog_size(*scene),
                              .is_wall = true,
                              .is_lit = is_lit};
            const auto [from, to] = ends_of(*face, camera.eye(), scene->wall_mapping);
            // This is in tiles, until `fill_light` converts it.
            span.light = {{static_cast<float>(from.x), static_cast<float>(from.y)},
                          {static_cast<float>((to.x - from.x) / span.texture.width),
                           static_cast<float>((to.y - from.y) / span.texture.width)}};
            if (camera.stretch(camera.to_camera(from), camera.to_camera(to), span)) {
                for (int x = left; x < right; ++x) wall_size[static_cast<std::size_t>(x)] = size_in(span, x);
                spans.push_back(span);
            }
        }
        face = next;
    }
    for (std::size_t i = 0; i < min_wall_size.size(); ++i)
        min_wall_size[i] = *std::min_element(&wall_size[i * max_lanes], &wall_size[i * max_lanes] + max_lanes);
}

// Billboards that face the camera are sorted first, so that panels can then be sliced to fit between them.
void ScenePlan::add_billboards() {
    const SceneCamera camera(*scene);
    const auto span_of = [&](const Billboard& billboard, bool is_panel) -> std::optional<VerticalSpan> {
        const DoublePair at = camera.to_camera({billboard.at.x, billboard.at.y});
        const auto end = [&](double offset) {
            return is_panel ? camera.to_camera({billboard.at.x + billboard.along.x * offset,
                                                billboard.at.y + billboard.along.y * offset})
                            : DoublePair{at.x + offset, at.y};
        };
        const DoublePair a = end(billboard.flip_x ? billboard.right : billboard.left),
                         b = end(billboard.flip_x ? billboard.left : billboard.right);
        const double nearest = is_panel ? nearest_panel : nearest_billboard;
        if (std::max(a.y, b.y) < nearest) return std::nullopt;
        const auto column_of = [&](DoublePair own, DoublePair other) {
            if (own.y < nearest) own = {own.x + (other.x - own.x) * (nearest - own.y) / (other.y - own.y), nearest};
            return static_cast<int>(std::clamp<double>(std::ceil(camera.column(own)), 0, size_.width));
        };
        const auto [left, right] = std::minmax({column_of(a, b), column_of(b, a)});
        if (left == right) return std::nullopt;
        VerticalSpan span{.left = left,
                          .right = right,
                          .texture = billboard.picture == PictureId::none ? Texture{} : texture_of({billboard.picture}),
                          .top = scene->eye_height - billboard.top,
                          .bottom = scene->eye_height - billboard.bottom,
                          .shade = shade_of(billboard.tint, billboard.flash),
                          .fog = billboard.glows ? 0 : fog_size(*scene),
                          .multiplies = billboard.blend == Blend::multiply,
                          .is_lit = is_lit && !billboard.glows && billboard.blend == Blend::normal};
        // With premultiplied alpha, a colour that hides nothing is simply added.
        if (billboard.blend == Blend::add) span.shade.multiply.a = 0;
        if (span.is_lit) span.light = light_line_of(billboard, camera.eye(), span.texture.width, light);
        return camera.stretch(a, b, span) ? std::optional(span) : std::nullopt;
    };
    const auto by_size = [](const Ranked& a, const Ranked& b) {
        return std::tie(a.size, a.order) < std::tie(b.size, b.order);
    };

    ranked_.clear();
    for (const bool takes_panels : {false, true}) {
        const std::size_t facing_count = ranked_.size();
        for (const Billboard& billboard : scene->billboards) {
            const bool is_panel = billboard.along.x != 0 || billboard.along.y != 0;
            if (is_panel != takes_panels || static_cast<std::size_t>(billboard.picture) > atlas_->regions.size() ||
                billboard.top - billboard.bottom < 1e-6F ||
                !is_in_range({billboard.at.x, billboard.at.y, billboard.along.x, billboard.along.y, billboard.left,
                              billboard.right, billboard.bottom, billboard.top}))
                continue;
            const std::optional<VerticalSpan> span = span_of(billboard, is_panel);
            if (span && is_panel) add_panel_slices(*span, facing_count);
            if (span && !is_panel) ranked_.push_back({span->size, static_cast<std::uint32_t>(ranked_.size()), *span});
        }
        std::sort(ranked_.begin(), ranked_.end(), by_size);
    }
    for (const auto& [size, order, span] : ranked_) {
        int x = span.left;
        while (x < span.right && size_in(span, x) <= wall_size[static_cast<std::size_t>(x)]) ++x;
        if (x < span.right) spans.push_back(span);
    }
}

void ScenePlan::choose_mipmaps() {
    const Rect seen = cells_in_view();
    for (int y = seen.y; y < seen.y + seen.height; ++y) {
        for (int x = seen.x; x < seen.x + seen.width; ++x) {
            for (const bool is_floor : {false, true}) mipmaps.prepare(texture_of(plane_at({x, y}, is_floor)));
        }
    }
    for (const VerticalSpan& span : spans) mipmaps.prepare(span.texture);
    for (VerticalSpan& span : spans) {
        const double size = std::max(1e-9F, size_in(span, (span.left + span.right) / 2));
        const double texels_per_column =
            std::abs(1.0 * span.along_step * span.size - 1.0 * span.along * span.size_step) / (size * size);
        const auto width = static_cast<float>(span.texture.width);
        span.texture = mipmaps.reduced(span.texture, max_texels_in((span.bottom - span.top) * size,
                                                                   span.texture.height / (texels_per_column + 1e-9)));
        const float ratio = static_cast<float>(span.texture.width) / width;
        span.along *= ratio;
        span.along_step *= ratio;
        span.light.step = {span.light.step.x / ratio, span.light.step.y / ratio};
    }
}

// A panel can be in front of a billboard in one column and behind it in the next, so it is cut wherever it passes one.
// The first `facing_count` entries of `ranked_` are the billboards that face the camera, sorted from far to near.
void ScenePlan::add_panel_slices(const VerticalSpan& panel, std::size_t facing_count) {
    const auto rank_in = [&](int column) {
        const auto is_further = [size = size_in(panel, column)](const Ranked& other) { return other.size < size; };
        return std::partition_point(ranked_.begin(), ranked_.begin() + static_cast<std::ptrdiff_t>(facing_count),
                                    is_further) -
               ranked_.begin();
    };
    for (int left = panel.left, right = left + 1; left < panel.right; left = right++) {
        // Short slices also keep two panels in the right order.
        for (const auto rank = rank_in(left);
             right < panel.right && right % max_slice_columns != 0 && rank_in(right) == rank;)
            ++right;
        VerticalSpan slice = panel;
        slice.left = left;
        slice.right = right;
        slice.size = size_in(panel, left);
        slice.along = panel.along + panel.along_step * static_cast<float>(left - panel.left);
        ranked_.push_back({size_in(panel, (left + right) / 2), static_cast<std::uint32_t>(ranked_.size()), slice});
    }
}

}  // namespace bestiary::render::raster
