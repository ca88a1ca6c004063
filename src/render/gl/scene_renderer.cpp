#include "render/gl/scene_renderer.h"

#include <algorithm>
#include <cstring>

#include "render/gl/scene_shaders.h"

namespace bestiary::render::gl {
namespace {

// The table and the mipmaps are lists, which are cut into rows of this length to make textures. The shaders repeat
// both numbers.
constexpr int list_width = raster::Mipmaps::max_side;
constexpr int entries_per_shape = 6;

template <typename T>
std::int32_t bits_of(T value) {
    static_assert(sizeof value == sizeof(std::int32_t));
    std::int32_t bits = 0;
    std::memcpy(&bits, &value, sizeof bits);
    return bits;
}

std::int32_t pair_of(int low, int high) { return low | high << 16; }

std::array<std::int32_t, 4> floats(float a, float b, float c, float d) {
    return {bits_of(a), bits_of(b), bits_of(c), bits_of(d)};
}

std::array<std::int32_t, 4> floats(const raster::LightLine& line) {
    return floats(line.start.x, line.start.y, line.step.x, line.step.y);
}

std::array<std::int32_t, 4> halves(raster::GroundPoint point) {
    const auto low = [](std::int64_t value) { return static_cast<std::int32_t>(value); };
    return {low(point.x), low(point.y), point.cell().x, point.cell().y};
}

// Packs a transform that only fades an opaque colour: what it adds, and in the alpha how much it leaves.
std::int32_t fade_of(const raster::ColorTransform& shade) {
    return bits_of(Color{shade.add.r, shade.add.g, shade.add.b, shade.multiply.r});
}

// Pads a list to whole rows, and returns the size of the texture that holds it.
template <typename T>
Size pad_to_rows(std::vector<T>& list) {
    const std::size_t rows = (list.size() + list_width - 1) / list_width;
    list.resize(rows * list_width);
    return {list_width, static_cast<int>(rows)};
}

}  // namespace

Result<Done> SceneRenderer::prepare() {
    const Result<GLuint> program = objects_.program({scene_table_shader, scene_vertex_shader},
                                                    {scene_table_shader, atlas_shader, scene_fragment_shader});
    if (!program) return program.problems();
    program_ = *program;
    size_uniform_ = gl_.GetUniformLocation(program_, "size");
    shapes_uniform_ = gl_.GetUniformLocation(program_, "first_shape");
    no_attributes_ = objects_.instances(0, {});
    gl_.UseProgram(program_);
    for (const auto& [unit, name] :
         {std::pair(light_unit, "light_map"), {mipmap_unit, "mipmaps"}, {table_unit, "table"}}) {
        gl_.Uniform1i(gl_.GetUniformLocation(program_, name), unit);
        gl_.ActiveTexture(GL_TEXTURE0 + unit);
        objects_.texture();
        objects_.set_pixels({1, 1}, &white);
    }
    // The table is still bound. A texture of integers cannot be read unless it is unfiltered.
    gl_.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    gl_.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    gl_.ActiveTexture(GL_TEXTURE0);
    return Done{};
}

void SceneRenderer::draw(const raster::ScenePlan& plan, Size size) {
    const Rect cells = plan.cells_in_view();
    table_.clear();
    add_planes(plan, size, cells);
    add_shapes(plan, size, cells);
    const auto drawn = static_cast<GLsizei>(1 + plan.spans.size() - filters_.size());
    const GLint first_shape = static_cast<GLint>(table_.size()) - entries_per_shape * drawn;
    upload(plan);

    gl_.BindVertexArray(no_attributes_.attributes);
    gl_.UseProgram(program_);
    gl_.Uniform2f(size_uniform_, static_cast<float>(size.width), static_cast<float>(size.height));
    gl_.Uniform1i(shapes_uniform_, first_shape);
    gl_.Enable(GL_BLEND);
    gl_.BlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    gl_.DrawArrays(GL_TRIANGLES, 0, 6 * drawn);
}

SceneRenderer::Entry SceneRenderer::entry_of(const raster::Texture& texture, const raster::Mipmaps& mipmaps) const {
    const std::int32_t size = pair_of(texture.width, texture.height);
    if (texture.is_plain()) return {0, -1, size, bits_of(*texture.texels)};
    if (texture.picture == PictureId::none)
        return {0, 0, size, static_cast<std::int32_t>(texture.texels - mipmaps.texels().data())};
    const AtlasPlace place = atlas_.place_of(texture.picture);
    return {pair_of(place[0], place[1]), pair_of(place[2], place[3]), size, mipmaps.start_of(texture.picture)};
}

// Adds the entries from which the floor, the ceiling and the sky are drawn: those of columns, rows and cells.
void SceneRenderer::add_planes(const raster::ScenePlan& plan, Size size, Rect cells) {
    for (std::size_t x = 0; x < static_cast<std::size_t>(size.width); ++x)
        table_.push_back({bits_of(plan.wall_size[x]), plan.sky_column[x]});
    for (const raster::PlaneRow& row : plan.rows) {
        table_.push_back({bits_of(row.hiding_size), pair_of(row.sky_row, std::min(row.max_texture_height, INT16_MAX)),
                          fade_of(row.shade), fade_of(row.sky_shade)});
        table_.push_back(halves(row.start));
        table_.push_back(halves(row.step));
        table_.push_back(floats(row.light));
    }
    for (int y = cells.y; y < cells.y + cells.height; ++y) {
        for (int x = cells.x; x < cells.x + cells.width; ++x) {
            for (const bool is_floor : {false, true}) {
                const Surface& surface = plan.plane_at({x, y}, is_floor);
                table_.push_back(surface.exists() ? entry_of(plan.texture_of(surface), plan.mipmaps) : Entry{});
            }
        }
    }
}

// One blend function cannot both cover and multiply. But multiplying a blend is the same as blending what has been
// multiplied. So a span that multiplies is not drawn. It is a "filter", which each shape behind it applies to itself.
void SceneRenderer::add_shapes(const raster::ScenePlan& plan, Size size, Rect cells) {
    filters_.clear();
    for (const raster::VerticalSpan& span : plan.spans) {
        if (span.multiplies) filters_.push_back(&span);
    }
    const auto filter_count = static_cast<std::int32_t>(filters_.size());
    const std::array<Entry, entries_per_shape> planes{
        {{0, pair_of(size.width, size.height), -filter_count, 0},
         entry_of(plan.sky, plan.mipmaps),
         {cells.x, cells.y, cells.width, cells.height},
         {plan.horizon_row, bits_of(plan.background), plan.is_lit ? 1 : 0}}};
    for (const raster::VerticalSpan* filter : filters_) add_span(plan, *filter, size, filters_.size());
    table_.insert(table_.end(), planes.begin(), planes.end());
    std::size_t filters_behind = 0;
    for (const raster::VerticalSpan& span : plan.spans) {
        if (span.multiplies) {
            ++filters_behind;
        } else {
            add_span(plan, span, size, filters_behind);
        }
    }
}

// `first_filter` is the index of the first filter that is in front of the span.
void SceneRenderer::add_span(const raster::ScenePlan& plan, const raster::VerticalSpan& span, Size size,
                             std::size_t first_filter) {
    const auto misses = [&](std::size_t i) {
        return filters_[i]->right <= span.left || filters_[i]->left >= span.right;
    };
    std::size_t end_filter = filters_.size();
    while (first_filter < end_filter && misses(first_filter)) ++first_filter;
    while (first_filter < end_filter && misses(end_filter - 1)) --end_filter;
    const auto shape_of = [&](std::size_t filter) { return -static_cast<std::int32_t>(filters_.size() - filter); };

    const float horizon = plan.scene->centre.y - 0.5F, a = size_in(span, span.left), b = size_in(span, span.right - 1);
    const auto row = [&](float offset) {
        return static_cast<int>(std::clamp(horizon + offset, 0.0F, static_cast<float>(size.height)));
    };
    const std::array<Entry, entries_per_shape> entries{
        {{pair_of(span.left, row(std::min(span.top * a, span.top * b) - 1)),
          pair_of(span.right, row(std::max(span.bottom * a, span.bottom * b) + 2)), shape_of(first_filter),
          shape_of(end_filter)},
         entry_of(span.texture, plan.mipmaps),
         floats(span.size, span.size_step, span.along, span.along_step),
         floats(span.top, span.bottom, span.fog, horizon),
         {bits_of(span.shade.multiply), bits_of(span.shade.add), bits_of(plan.fog_of(span)),
          (span.is_wall ? 1 : 0) | (span.is_lit ? 2 : 0)},
         floats(span.light)}};
    table_.insert(table_.end(), entries.begin(), entries.end());
}

void SceneRenderer::upload(const raster::ScenePlan& plan) {
    const Size size = pad_to_rows(table_);
    gl_.ActiveTexture(GL_TEXTURE0 + table_unit);
    gl_.TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32I, size.width, size.height, 0, GL_RGBA_INTEGER, GL_INT, table_.data());
    if (plan.is_lit) {
        const Image& light = plan.light.texels();
        gl_.ActiveTexture(GL_TEXTURE0 + light_unit);
        objects_.set_pixels({light.width, light.height}, light.pixels.data());
    }
    if (plan.mipmaps.texels().size() != uploaded_mipmaps_) {
        std::vector<Color> texels = plan.mipmaps.texels();
        uploaded_mipmaps_ = texels.size();
        const Size rows = pad_to_rows(texels);
        gl_.ActiveTexture(GL_TEXTURE0 + mipmap_unit);
        objects_.set_pixels(rows, texels.data());
    }
    gl_.ActiveTexture(GL_TEXTURE0);
}

}  // namespace bestiary::render::gl
