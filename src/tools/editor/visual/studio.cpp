#include "tools/editor/visual/studio.h"

#include <cmath>

#include "core/files.h"
#include "sim/state/keys.h"
#include "sim/systems/levels.h"
#include "sim/systems/population.h"

namespace bestiary::tools::editor {
namespace {

// Only what is within this many pixels of a creature's position is drawn.
constexpr int studio_reach = 2048;
constexpr float max_picture_side = 1024;

// Returns the top left and the bottom right of a box that holds a quad.
std::pair<FloatPair, FloatPair> corners_around(const Quad& quad, const Atlas& atlas) {
    const Rect rect = quad.picture == PictureId::none ? Rect{0, 0, 1, 1} : atlas.region(quad.picture).rect;
    float left = quad.pivot.x * quad.scale.x, right = static_cast<float>(rect.width) * quad.scale.x - left;
    float up = quad.pivot.y * quad.scale.y, down = static_cast<float>(rect.height) * quad.scale.y - up;
    if (quad.flip_x) std::swap(left, right);
    if (quad.flip_y) std::swap(up, down);
    if (quad.rotation != 0) left = right = up = down = std::hypot(std::max(left, right), std::max(up, down));
    return {{quad.at.x - left, quad.at.y - up}, {quad.at.x + right, quad.at.y + down}};
}

}  // namespace

Json PictureFile::add(const Image& image, FloatPair corner, float pixels_per_unit) {
    Json picture;
    picture["start"] = bytes_.size();
    picture["width"] = image.width;
    picture["height"] = image.height;
    picture["box"] = {corner.x, corner.y, static_cast<float>(image.width) / pixels_per_unit,
                      static_cast<float>(image.height) / pixels_per_unit};
    bytes_.append(reinterpret_cast<const char*>(image.pixels.data()), image.pixels.size() * sizeof(Color));
    return picture;
}

Result<Json> PictureFile::reply(const Json& arguments, Json value) const {
    const Result<Done> written = write_file(arguments.at("to").get<std::string>(), bytes_);
    if (!written) return written.problems();
    return value;
}

Studio::Studio(const Content& content, int level) : sim_(content), renderer_(content.atlas()) {
    begin_game(sim_, {.level = level});
    backdrop_ = sim_.level().backdrop;
}

std::optional<Slot> Studio::spawn(KindId kind) {
    const CreatureId id = spawn_now(sim_, {.kind = kind});
    if (!sim_.creatures.alive(id)) return std::nullopt;
    sim_.creatures.position[id.slot] = sim_.creatures.previous_position[id.slot] = {};
    return id.slot;
}

Canvas Studio::new_canvas() {
    sim_.globals.shake = {};
    const Vec2 origin = sim_.level().projection().shown({});
    const Vec2 corner = origin - Vec2{sim_.game->size.width / 2, sim_.game->size.height / 2};
    const Size size{2 * studio_reach + sim_.game->size.width % 2, 2 * studio_reach + sim_.game->size.height % 2};
    return Canvas(sim_, {.corner = corner, .previous_corner = corner}, {.size = size}, list_);
}

// The tile is the only cell of a level that stands in for the real one.
Json Studio::tile_picture(std::uint16_t tile, PictureFile& file) {
    const int side = sim_.game->tile_size;
    auto alone = std::make_unique<ComposedLevel>(ComposedLevel{.content = sim_.content});
    alone->level = {.size = {side, side}, .size_in_tiles = {1, 1}, .cells = {tile}, .diamond = sim_.level().diamond};
    alone->rules.has_shapes = sim_.game->has_shapes;
    std::swap(sim_.composed, alone);
    const std::vector<TileChange> changes = std::exchange(sim_.tile_changes, {});
    Canvas canvas = new_canvas();
    draw_backdrop_and_tiles(sim_, canvas);
    std::swap(sim_.composed, alone);
    sim_.tile_changes = changes;
    return picture_of_list(file);
}

Json Studio::creature_picture(Slot slot, PictureFile& file) {
    Canvas canvas = new_canvas();
    DrawSettings settings = draw_settings_of(sim_, slot);
    settings.squash = 0;
    // A creature that fades in would otherwise not show at all.
    if (settings.alpha == 0) settings.alpha = 255;
    draw_creature(sim_, slot, settings, canvas);
    return picture_of_list(file);
}

Json Studio::backdrop_picture(PictureFile& file) {
    if (backdrop_.cutout.picture == PictureId::none) return nullptr;
    Canvas canvas = new_canvas();
    const Point origin{canvas.visible().x + studio_reach, canvas.visible().y + studio_reach};
    canvas.fill(Rect{origin.x, origin.y, backdrop_.period.width, backdrop_.period.height}, {.tint = list_.background});
    canvas.picture(backdrop_.cutout, origin, {});
    return picture_of_list(file);
}

Json Studio::picture_of_list(PictureFile& file) {
    if (list_.quads.empty()) return nullptr;
    FloatPair low{INFINITY, INFINITY}, high{-INFINITY, -INFINITY};
    // Art that the game shrinks keeps all its pixels.
    float density = 1;
    for (const Quad& quad : list_.quads) {
        const auto [first, last] = corners_around(quad, sim_.content.atlas());
        low = {std::min(low.x, first.x), std::min(low.y, first.y)};
        high = {std::max(high.x, last.x), std::max(high.y, last.y)};
        if (quad.picture != PictureId::none) density = std::max(density, 1 / quad.scale.x);
    }
    density = std::min(density, max_picture_side / std::max(high.x - low.x, high.y - low.y));
    list_.size = {std::max(1, static_cast<int>(std::ceil((high.x - low.x) * density))),
                  std::max(1, static_cast<int>(std::ceil((high.y - low.y) * density)))};
    for (Quad& quad : list_.quads) {
        quad.at = {(quad.at.x - low.x) * density, (quad.at.y - low.y) * density};
        quad.scale = {quad.scale.x * density, quad.scale.y * density};
    }
    list_.sort();

    // The renderer's target is opaque, so a pixel's alpha is found from how it differs over black and over white.
    Image picture, over_white;
    list_.background = black;
    renderer_.draw(list_, picture);
    list_.background = white;
    renderer_.draw(list_, over_white);
    for (std::size_t i = 0; i < picture.pixels.size(); ++i) {
        Color& pixel = picture.pixels[i];
        const int alpha = std::max<int>({255 - (over_white.pixels[i].g - pixel.g), pixel.r, pixel.g, pixel.b});
        for (std::uint8_t* channel : {&pixel.r, &pixel.g, &pixel.b})
            *channel = static_cast<std::uint8_t>(*channel * 255 / std::max(alpha, 1));
        pixel.a = static_cast<std::uint8_t>(alpha);
    }
    return file.add(picture, {low.x - studio_reach, low.y - studio_reach}, density);
}

}  // namespace bestiary::tools::editor
