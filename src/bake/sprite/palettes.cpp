#include "bake/sprite/palettes.h"

#include <algorithm>
#include <map>
#include <unordered_map>
#include <unordered_set>

#include "core/limits.h"
#include "language/problems.h"
#include "language/rules/syntax.h"
#include "model/color_text.h"

namespace bestiary::baker {
namespace {

constexpr std::size_t max_palettes = 64;
constexpr std::size_t max_palette_colors = 256;
constexpr std::int64_t max_recolored_pixels = limits::pixels / 4;

std::optional<PaletteDef> read_palette(const Node& node, Problems& problems) {
    if (!is_plain_name(node.key) || node.key == "none") {
        return add_error(problems, line_of(node),
                         R"(rules cannot name a palette "{}"; use letters, digits and "_", as in dark_ice)", node.key);
    }
    if (node.type != Node::Type::table)
        return wrong_form(node, R"(a table of colours, such as { "#6abe30" = "#5fcde4" })", problems);
    if (node.children.size() > max_palette_colors)
        return add_error(problems, line_of(node), "a palette can change at most {} colours", max_palette_colors);
    PaletteDef def;
    for (const Node& entry : node.children) {
        const std::optional<Color> from = parse_color(entry.key), to = form::color().read(entry, problems);
        if (!from || from->a != 255) {
            add_error(problems, line_of(entry), R"("{}" is not a colour of the art; write one like "#6abe30")",
                      entry.key);
        } else if (std::ranges::count(def, *from, &ColorSwap::from) != 0) {
            add_error(problems, line_of(entry), R"(this palette changes "{}" twice; keep one)", entry.key);
        } else if (to) {
            def.push_back({*from, *to, line_of(entry)});
        }
    }
    return def;
}

// Returns an opaque colour as the atlas stores it at this opacity.
Color at_opacity(Color color, unsigned alpha) {
    const auto scaled = [alpha](unsigned channel) { return static_cast<std::uint8_t>((channel * alpha + 127) / 255); };
    return {scaled(color.r), scaled(color.g), scaled(color.b), static_cast<std::uint8_t>(alpha)};
}

// A set of pixels, each as its `to_value`.
using Pixels = std::unordered_set<Value>;

Pixels pixels_in(const TrimmedPicture& picture) {
    Pixels found;
    for (int y = 0; y < picture.size().height; ++y) {
        Color last;
        for (const Color pixel : std::span(picture.row(y), static_cast<std::size_t>(picture.size().width))) {
            if (std::exchange(last, pixel) != pixel && pixel.a != 0) found.insert(to_value(pixel));
        }
    }
    return found;
}

// Returns the art's colour that is nearest to `wanted`. Translucent pixels have lost precision, so they count only if
// the art has no opaque one.
Color nearest_color(Color wanted, const Pixels& art) {
    std::tuple<bool, int, Value> best{true, INT32_MAX, 0};
    for (const Value value : art) {
        Color pixel = to_color(value);
        int distance = 0;
        for (const auto channel : {&Color::r, &Color::g, &Color::b}) {
            pixel.*channel = static_cast<std::uint8_t>(std::min((pixel.*channel * 255 + pixel.a / 2) / pixel.a, 255));
            distance += (pixel.*channel - wanted.*channel) * (pixel.*channel - wanted.*channel);
        }
        best = std::min(best, {pixel.a != 255, distance, to_value(pixel)});
    }
    return to_color(std::get<2>(best));
}

using PixelSwaps = std::unordered_map<Value, Color>;

// Returns what each pixel of the art that the palette changes becomes. A translucent pixel keeps its opacity.
PixelSwaps pixel_swaps(const PaletteDef& def, const Pixels& art, Problems& problems) {
    PixelSwaps swaps;
    for (const auto& [from, to, place] : def) {
        bool is_found = false;
        for (unsigned alpha = 1; alpha <= 255; ++alpha) {
            const Value pixel = to_value(at_opacity(from, alpha));
            if (!art.contains(pixel)) continue;
            swaps.try_emplace(pixel, at_opacity(to, (alpha * to.a + 127) / 255));
            is_found = true;
        }
        if (is_found || art.empty()) continue;
        const auto text = [](Color color) { return fmt::format("#{:02x}{:02x}{:02x}", color.r, color.g, color.b); };
        add_warning(problems, place, R"(the art has no pixel of the colour "{}"; the nearest that it has is "{}")",
                    text(from), text(nearest_color(from, art)));
    }
    return swaps;
}

Image recolored(const TrimmedPicture& picture, const PixelSwaps& swaps) {
    Image image(picture.size());
    Color last, result;
    for (int y = 0; y < image.height; ++y) {
        const Color* row = picture.row(y);
        for (int x = 0; x < image.width; ++x) {
            if (std::exchange(last, row[x]) != row[x]) {
                const auto swap = swaps.find(to_value(row[x]));
                result = swap != swaps.end() ? swap->second : row[x];
            }
            image.at(x, y) = result;
        }
    }
    return image;
}

}  // namespace

Form<std::vector<Named<PaletteDef>>> palettes_form() {
    const Form<PaletteDef> one{"", read_palette, schemas::around(ValueSchema::Type::named, form::color().schema)};
    const auto all = form::named(one, "a table of palettes");
    return {all.description,
            [read = all.read](const Node& node, Problems& problems) -> std::optional<std::vector<Named<PaletteDef>>> {
                if (node.children.size() <= max_palettes) return read(node, problems);
                return add_error(problems, line_of(node), "a sprite can have at most {} palettes", max_palettes);
            },
            all.schema};
}

std::vector<PictureId> body_pictures(const Sprite& sprite) {
    std::vector<PictureId> pictures;
    for (const Clip& clip : sprite.clips) {
        for (const Direction& direction : clip.directions) {
            for (const Frame& frame : direction.frames) pictures.push_back(frame.body.picture);
        }
    }
    std::erase(pictures, PictureId::none);
    std::ranges::sort(pictures);
    pictures.erase(std::ranges::unique(pictures).begin(), pictures.end());
    return pictures;
}

std::vector<Palette> bake_palettes(const std::vector<Named<PaletteDef>>& defs, const Sprite& sprite,
                                   AtlasBuilder& atlas, Problems& problems) {
    if (defs.empty()) return {};
    std::map<PictureId, std::vector<Value>> pixels_by_picture;
    Pixels art;
    for (const PictureId picture : body_pictures(sprite)) {
        const Pixels own = pixels_in(atlas.piece(picture));
        pixels_by_picture[picture].assign(own.begin(), own.end());
        art.insert(own.begin(), own.end());
    }

    // The work is listed first, so that too much of it is refused before any picture is made.
    std::vector<Palette> palettes;
    std::vector<PixelSwaps> changes;
    std::int64_t pixels_left = max_recolored_pixels;
    for (const auto& [name, def] : defs) {
        Palette& palette = palettes.emplace_back(Palette{.name = name.text});
        const PixelSwaps& swaps = changes.emplace_back(pixel_swaps(def, art, problems));
        for (const auto& [picture, pixels] : pixels_by_picture) {
            if (std::ranges::none_of(pixels, [&](Value pixel) { return swaps.contains(pixel); })) continue;
            palette.swaps.push_back({picture});
            pixels_left -= std::int64_t{atlas.piece(picture).size().width} * atlas.piece(picture).size().height;
        }
        if (pixels_left >= 0) continue;
        add_error(problems, name.place,
                  "with this, the sprite's palettes pass the limit of 256 MiB of pixels; use fewer, or use tint");
        return {};
    }
    for (std::size_t i = 0; i < palettes.size(); ++i) {
        for (PictureSwap& swap : palettes[i].swaps)
            swap.to = atlas.adopt(piece_of(recolored(atlas.piece(swap.from), changes[i])));
    }
    return palettes;
}

}  // namespace bestiary::baker
