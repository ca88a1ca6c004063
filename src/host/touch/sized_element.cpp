#include "host/touch/sized_element.h"

#include <algorithm>
#include <cmath>

#include "draw/canvas.h"
#include "draw/panel.h"
#include "draw/text_wrap.h"

namespace bestiary::host {
namespace {

// Narrows the parts of an element until they are at most `width` logical pixels wide together, as far as they allow.
void narrow(const Simulation& sim, const Element& element, int width, ElementContent& content) {
    Parts& parts = content.parts;
    parts.area.width = std::min(parts.area.width, width);
    const auto excess = [&] { return std::max(parts.size().width - width, 0); };
    if (element.bar != no_expr || element.text)
        parts.bar.width = std::max(parts.bar.width - excess(), std::min(parts.bar.width, width / 4));
    if (!parts.wording->text || excess() == 0) return;
    if (const int icons = parts.icons_width(), allowed = std::max(icons - excess(), width / 3); icons > allowed) {
        const auto shrunk = [&](int length) { return static_cast<int>(std::int64_t{length} * allowed / icons); };
        content.icon_scale = Fixed::from_raw(shrunk(content.icon_scale.raw));
        parts.icon = {shrunk(parts.icon.width), shrunk(parts.icon.height)};
    }
    if (excess() == 0) return;
    WrappedText wrapped =
        wrap_text(sim.game->package.shaped_texts, *parts.shaped, parts.placeholders, parts.text.width - excess());
    parts.text = wrapped.size;
    content.wrapped = std::move(wrapped.text);
}

// Scales the quads from `first` on, which were drawn in logical pixels, and moves their origin to `corner`.
void enlarge(const Game& game, std::size_t first, Point corner, double factor, DrawList& list) {
    const auto scale = static_cast<float>(factor);
    // Pixel art that is enlarged this much has no visibly uneven pixels, and filtering would blur it.
    constexpr float even_scale = 3;
    const bool filters = game.smooth || (scale < even_scale && scale != std::floor(scale));
    for (Quad& quad : std::span(list.quads).subspan(first)) {
        quad.at = {static_cast<float>(corner.x) + quad.at.x * scale, static_cast<float>(corner.y) + quad.at.y * scale};
        quad.scale = {quad.scale.x * scale, quad.scale.y * scale};
        quad.smooth = filters && quad.picture != PictureId::none;
    }
}

}  // namespace

double readable_scale(const Game& game, std::uint32_t font, double point) {
    const double scale = min_line_height * point / std::max(game.package.shaped_texts.fonts[font].height, 1);
    return game.smooth || scale < 1 ? scale : std::ceil(scale);
}

SizedElement size_element(const Simulation& sim, const Placed& placed, ElementContent content, double scale, Size room,
                          double point) {
    const Element& element = *placed.element;
    const int margins = size_with_margins(*sim.game, placed, {}).width;
    const auto width = static_cast<int>(room.width / scale);
    narrow(sim, element, std::max(width - margins, 1), content);
    Size size = size_with_margins(*sim.game, placed, content.parts.size());
    if (!element.text) {
        scale = std::min({scale, static_cast<double>(room.width) / std::max(size.width, 1),
                          static_cast<double>(room.height) / std::max(size.height, 1)});
    }
    // The simulation has made all the items of a menu equally wide, and so too the cells of a grid.
    if (placed.choice >= 0 || element.grid != 0) size.width = std::max(size.width, std::min(placed.box.width, width));

    SizedElement sized{placed, std::move(content), size, scale};
    if (sized.is_target()) {
        const auto least = static_cast<int>(std::ceil(min_target_size * point / scale));
        // Each half of a setting such as the volume can be tapped, to lower or raise it, so each must be large enough.
        const int targets = element.less.empty() && element.more.empty() ? 1 : 2;
        sized.size = {std::max(size.width, targets * least), std::max(size.height, least)};
    }
    resize(sized, placed.panel != nullptr ? with_whole_tiles(*placed.panel, sized.size) : sized.size);
    return sized;
}

void resize(SizedElement& sized, Size size) {
    const auto in_window = [&](int length) { return static_cast<int>(std::ceil(length * sized.scale - 1e-6)); };
    sized.size = size;
    sized.box = {0, 0, in_window(size.width), in_window(size.height)};
}

void draw_sized_panel(const Game& game, const Panel& panel, Rect content, double scale, float opacity, DrawList& list) {
    const auto logical = [&](int length) { return static_cast<int>(length / scale) + 2 * screen_margin(game, panel); };
    const Size size = with_whole_tiles(panel, {logical(content.width), logical(content.height)});
    const Rect box = centred_on(content, {static_cast<int>(size.width * scale), static_cast<int>(size.height * scale)});
    const std::size_t first = list.quads.size();
    draw_panel(game, panel, {0, 0, size.width, size.height}, opacity, interface_layer, list);
    enlarge(game, first, {box.x, box.y}, scale, list);
}

void draw_sized(const Simulation& sim, const SizedElement& sized, bool is_selected, float opacity, DrawList& list) {
    Placed placed = sized.simulated;
    const Size size = sized.size;
    Size inner = sized.content.parts.size();
    // The simulation widens the content of a menu's items so that their icons line up.
    if (placed.choice >= 0 && placed.element->is_repeated) {
        const int room = size.width - size_with_margins(*sim.game, placed, {}).width;
        inner.width = std::max(inner.width, std::min(placed.inner.width, room));
    }
    placed.box = {0, 0, size.width, size.height};
    placed.inner = {(size.width - inner.width) / 2, (size.height - inner.height) / 2, inner.width, inner.height};
    const std::size_t first = list.quads.size();
    draw_element(sim, placed, sized.content, is_selected, opacity, list);
    enlarge(*sim.game, first, {sized.box.x, sized.box.y}, sized.scale, list);
}

}  // namespace bestiary::host
