// Draws the user interface. From back to front, that is the HUD, the fade to black and the open screens.
#include "draw/interface.h"

#include <algorithm>

#include "draw/camera/darkness.h"
#include "draw/canvas.h"
#include "draw/key_hints.h"
#include "draw/panel.h"
#include "draw/text.h"
#include "sim/rules/rules.h"
#include "sim/systems/animation.h"
#include "sim/ui/layout.h"
#include "sim/ui/typing.h"

namespace bestiary::draw {
namespace {

constexpr Color default_bar_color{230, 70, 70, 255};
constexpr Color bar_background{16, 16, 28, 210};

// Draws elements that have been laid out. All its quads have the same layer and depth, so later ones are in front.
class Painter {
public:
    Painter(const Simulation& sim, Point origin, DrawList& list) : sim_(sim), list_(list), origin_(origin) {}

    float opacity = 1;  // Applies to everything that is drawn from now on.

    // Fills the whole picture with a colour.
    void cover(Color color) { fill({-origin_.x, -origin_.y, list_.size.width, list_.size.height}, color); }

    // `selected` is the index of the highlighted menu item, or -1 for none.
    void paint(Layout& layout, const DevicesInUse& devices, int selected) {
        fit_to_labels(sim_, layout, devices);
        for (const Placed& placed : layout) {
            if (placed.is_scrolled_out) continue;
            paint(placed, content_of(sim_, *placed.element, devices), placed.choice >= 0 && placed.choice == selected);
        }
        if (!layout.list.scrolls()) return;
        fill(layout.list.track, faded(style_.color, 0.25F));
        fill(layout.list.thumb(), style_.color);
    }

    void panel(Rect box, const Panel& look) {
        draw_panel(*sim_.game, look, {origin_.x + box.x, origin_.y + box.y, box.width, box.height}, opacity,
                   interface_layer, list_);
    }

    // Draws an element's parts from left to right: its icons, its bar or minimap, and its text.
    void paint(const Placed& placed, const ElementContent& content, bool is_chosen) {
        if (placed.panel != nullptr) panel(placed.box, is_chosen ? style_.chosen_plate : *placed.panel);
        const Color text_color = is_chosen ? style_.chosen : placed.choice >= 0 ? style_.color : white;
        const Element& element = *placed.element;
        const Parts& parts = content.parts;
        int left = placed.inner.x;
        const auto take = [&](Size size) {
            const Rect box{left, placed.inner.y + (placed.inner.height - size.height) / 2, size.width, size.height};
            if (size.width > 0) left += size.width + parts.gap;
            return box;
        };
        const Rect icons = take({parts.icons_width(), parts.icon.height});
        for (int i = 0; i < parts.icons; ++i) {
            const bool is_full = i < parts.full_icons, is_faint = !is_full && parts.empty_art == nullptr;
            icon(is_full || is_faint ? *parts.full_art : *parts.empty_art,
                 {icons.x + i * parts.icon.width, icons.y, parts.icon.width, icons.height}, content.icon_scale,
                 is_faint ? Color{90, 90, 90, 110} : white);
        }
        if (element.bar != no_expr) bar(element, take(parts.bar));
        if (element.map > 0) {
            const Rect box = take(parts.bar);
            draw_minimap(sim_, element, {origin_.x + box.x, origin_.y + box.y, box.width, box.height}, opacity, list_);
        }
        if (!parts.wording->text) return;
        Rect box = take(parts.text);
        if (element.area.width > 0)
            box = {box.x, placed.inner.y, placed.inner.x + placed.inner.width - box.x, box.height};
        const TextLook look{
            .at = {origin_.x + box.x + box.width * static_cast<int>(content.align) / 2, origin_.y + box.y},
            .align = content.align,
            .tint = element.bar == no_expr ? color_of(sim_, element).value_or(text_color) : text_color,
            .opacity = opacity,
            .layer = interface_layer,
            .typed = typed_share(sim_, element),
            .types_from_right = sim_.game->package.languages[language_of(sim_)].is_right_to_left};
        const ShapedTexts& shaped_texts = sim_.game->package.shaped_texts;
        if (content.wrapped) return draw_lines(shaped_texts, *content.wrapped, {}, look, list_);
        draw_text(shaped_texts, *parts.shaped, parts.placeholders, look, list_);
    }

private:
    void fill(Rect box, Color color) {
        color = faded(color, opacity);
        if (color.a == 0 || box.width <= 0 || box.height <= 0) return;
        list_.quads.push_back(
            solid_quad({origin_.x + box.x, origin_.y + box.y, box.width, box.height}, color, interface_layer));
    }

    void icon(const Sprite& sprite, Rect box, Fixed scale, Color tint) {
        const Cutout& cutout = first_clip_frame(sprite, sim_.globals.tick * one_tick.raw).body;
        if (cutout.picture == PictureId::none) return;
        const Rect& figure = sprite.figure;
        list_.quads.push_back({.picture = cutout.picture,
                               .at = to_floats(origin_.x + box.x + (box.width - (scale * figure.width).floor()) / 2,
                                               origin_.y + box.y + (box.height - (scale * figure.height).floor()) / 2),
                               .pivot = to_floats(figure.x - cutout.offset.x, figure.y - cutout.offset.y),
                               .scale = {to_float(scale), to_float(scale)},
                               .smooth = sim_.game->smooth && scale != 1,
                               .tint = faded(tint, opacity),
                               .layer = interface_layer});
    }

    void bar(const Element& element, Rect box) {
        const Number full = element.of == no_expr ? 1 : Number::from_raw(evaluate_pure(sim_, element.of, game_slot));
        const Number fraction =
            std::clamp<Number>(Number::from_raw(evaluate_pure(sim_, element.bar, game_slot)) / full, 0, 1);
        const int border = box.height < 3 ? 0 : std::max(1, box.height / 6), full_width = box.width - 2 * border;
        // The width is rounded up, so that the last bit of health is still visible.
        const auto width = static_cast<int>((fraction.raw * full_width + Number::one - 1) / Number::one);
        panel(box, {bar_background});
        panel({box.x + border, box.y + border, width, box.height - 2 * border},
              {color_of(sim_, element).value_or(default_bar_color)});
    }

    const Simulation& sim_;
    DrawList& list_;
    const MenuStyle& style_ = sim_.game->interface.style;
    Point origin_;  // Where the layout's top left corner is in the list.
};

}  // namespace

ElementContent content_of(const Simulation& sim, const Element& element, const DevicesInUse& devices, Slot self) {
    // `at` is one of nine anchors in three rows. Its column aligns the text, unless the text follows an icon or has an
    // area.
    int anchor_column = element.icon.exists() || element.area.width > 0 ? 0 : column_of(element.at);
    // The lines of a right-to-left text start at its right edge.
    if (anchor_column == 0 && sim.game->package.languages[language_of(sim)].is_right_to_left) anchor_column = 2;
    return {labelled_parts(sim, element, devices, self), element.scale, static_cast<Align>(anchor_column)};
}

void draw_element(const Simulation& sim, const Placed& placed, const ElementContent& content, bool is_selected,
                  float opacity, DrawList& list) {
    Painter painter(sim, {}, list);
    painter.opacity = opacity;
    painter.paint(placed, content, is_selected);
}

void draw_interface(const Simulation& sim, const DrawOptions& options, DrawList& list) {
    const DevicesInUse& devices = options.devices;
    // The game's logical screen is centred in a draw list of another size.
    const Size screen = sim.game->size;
    Painter painter(sim, {(list.size.width - screen.width) / 2, (list.size.height - screen.height) / 2}, list);
    // It keeps its capacity from frame to frame, so that drawing does not allocate.
    thread_local Layout layout;
    if (shows_hud(sim)) {
        lay_out_hud(sim, layout, language_of(sim));
        painter.paint(layout, devices, -1);
    }
    draw_darkness(sim, options, {0, 0, list.size.width, list.size.height}, list);
    each_shown_screen(sim, [&](const ShownScreen& shown) {
        painter.opacity = shown.opacity;
        painter.cover(shown.screen.dim);
        lay_out_screen(sim, shown.open, layout, language_of(sim));
        painter.panel(layout.panel, shown.screen.panel);
        painter.paint(layout, devices, shown.selected);
    });
}

}  // namespace bestiary::draw
