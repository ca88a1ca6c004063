// Draws the user interface. From back to front, that is the HUD, the fade to black and the open screens.
#include <algorithm>

#include "draw/canvas.h"
#include "draw/key_hints.h"
#include "draw/text.h"
#include "sim/rules/rules.h"
#include "sim/systems/animation.h"
#include "sim/ui/layout.h"

namespace bestiary::draw {
namespace {

constexpr Color default_bar_color{230, 70, 70, 255};
constexpr Color bar_background{16, 16, 28, 210};

// Draws elements that have been laid out. All its quads have the same layer and depth, so later ones are in front.
class Painter {
public:
    Painter(const Simulation& sim, const DevicesInUse& devices, DrawList& list)
        : sim_(sim), devices_(devices), list_(list) {}

    float opacity = 1;  // Applies to everything that is drawn from now on.

    // Fills the whole picture with a colour.
    void cover(Color color) { fill({-origin_.x, -origin_.y, list_.size.width, list_.size.height}, color); }

    // `selected` is the index of the highlighted menu item, or -1 for none.
    void paint(const Layout& layout, int selected) {
        for (const Placed& placed : fitted_to_labels(sim_, layout, devices_)) {
            const bool is_chosen = placed.choice >= 0 && placed.choice == selected;
            if (placed.has_plate) rounded_box(placed.box, is_chosen ? style_.chosen_plate : style_.plate);
            paint(placed, is_chosen ? style_.chosen : placed.choice >= 0 ? style_.color : white);
        }
    }

private:
    void fill(Rect box, Color color) {
        color = faded(color, opacity);
        if (color.a == 0 || box.width <= 0 || box.height <= 0) return;
        list_.quads.push_back(
            solid_quad({origin_.x + box.x, origin_.y + box.y, box.width, box.height}, color, interface_layer));
    }

    // Draws a box with rounded corners, such as the background of a button.
    void rounded_box(Rect box, Color color) {
        const int radius = std::min({box.height / 4, box.width / 2, 16}) * (sim_.game->smooth ? 2 : 1) / 2;
        fill({box.x, box.y + radius, box.width, box.height - 2 * radius}, color);
        for (int row = 0; row < radius; ++row) {
            int inset = 0;
            while ((radius - inset) * (radius - inset) + (radius - row) * (radius - row) > radius * (radius + 1))
                ++inset;
            for (const int y : {box.y + row, box.y + box.height - 1 - row})
                fill({box.x + inset, y, box.width - 2 * inset, 1}, color);
        }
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
        rounded_box(box, bar_background);
        rounded_box({box.x + border, box.y + border, width, box.height - 2 * border},
                    element.color.value_or(default_bar_color));
    }

    // Draws an element's parts from left to right: its icons, its bar or minimap, and its text.
    void paint(const Placed& placed, Color text_color) {
        const Element& element = *placed.element;
        const Parts parts = labelled_parts(sim_, element, devices_);
        int left = placed.inner.x;
        const auto take = [&](Size size) {
            const Rect box{left, placed.inner.y + (placed.inner.height - size.height) / 2, size.width, size.height};
            if (size.width > 0) left += size.width + parts.gap;
            return box;
        };
        const Rect icons = take({parts.icons_width(), parts.icon.height});
        for (int i = 0; i < parts.icons; ++i) {
            const bool is_full = i < parts.full_icons, is_faint = !is_full && element.empty == nullptr;
            icon(is_full || is_faint ? *element.icon : *element.empty,
                 {icons.x + i * parts.icon.width, icons.y, parts.icon.width, icons.height}, element.scale,
                 is_faint ? Color{90, 90, 90, 110} : white);
        }
        if (element.bar != no_expr) bar(element, take(parts.bar));
        if (element.map > 0) {
            const Rect box = take(parts.bar);
            draw_minimap(sim_, element, {origin_.x + box.x, origin_.y + box.y, box.width, box.height}, opacity, list_);
        }
        if (!element.text) return;
        const Rect box = take(parts.text);
        // `at` is one of nine anchors in three rows. Its column aligns the text, unless the text follows an icon.
        const int anchor_column = element.icon != nullptr ? 0 : static_cast<int>(element.at) % 3;
        draw_text(sim_.game->package.shaped_texts, *element.text, parts.placeholders,
                  {.at = {origin_.x + box.x + box.width * anchor_column / 2, origin_.y + box.y},
                   .align = static_cast<Align>(anchor_column),
                   .tint = element.bar == no_expr ? element.color.value_or(text_color) : text_color,
                   .opacity = opacity,
                   .layer = interface_layer},
                  list_);
    }

    const Simulation& sim_;
    const DevicesInUse& devices_;
    DrawList& list_;
    const MenuStyle& style_ = sim_.game->interface.style;
    // The corner of the game's logical screen, which is centred in a draw list of another size.
    Point origin_{(list_.size.width - sim_.game->size.width) / 2, (list_.size.height - sim_.game->size.height) / 2};
};

}  // namespace

void draw_interface(const Simulation& sim, const DevicesInUse& devices, DrawList& list) {
    Painter painter(sim, devices, list);
    if (shows_hud(sim)) painter.paint(lay_out_hud(sim), -1);
    painter.cover({0, 0, 0, static_cast<std::uint8_t>((sim.globals.darkness.now() * 255).floor())});
    // If the topmost screen has a menu, the screens below it are hidden, because overlapping menus are unreadable.
    for (const OpenScreen& open : sim.screens) {
        const Screen& screen = sim.game->interface.screens[open.id];
        if (&open != &sim.screens.back() && !sim.game->interface.screens[sim.screens.back().id].menu.empty()) continue;
        painter.opacity =
            open.age >= screen.delay ? 1 : static_cast<float>(open.age.raw) / static_cast<float>(screen.delay.raw);
        painter.cover(screen.dim);
        painter.paint(lay_out_screen(sim, open), open.age >= screen.delay ? open.selected : -1);
    }
}

}  // namespace bestiary::draw
