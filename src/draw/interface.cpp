// The HUD, the fade and the screens, in that order from back to front.
#include <algorithm>

#include "draw/canvas.h"
#include "draw/text.h"
#include "sim/rules/rules.h"
#include "sim/systems/playback.h"
#include "sim/ui/layout.h"

namespace bestiary::draw {
namespace {

constexpr Color usual_bar{230, 70, 70, 255};
constexpr Color bar_back{16, 16, 28, 210};

// Its quads share a layer and a depth, so they keep the order in which they are added.
class Painter {
public:
    Painter(const Simulation& sim, DrawList& list)
        : sim_(sim),
          style_(sim.game->interface.style),
          list_(list),
          origin_{(list.size.width - sim.game->size.width) / 2, (list.size.height - sim.game->size.height) / 2} {}

    float opacity = 1;

    void cover(Color color) { fill({-origin_.x, -origin_.y, list_.size.width, list_.size.height}, color); }

    void paint(const Layout& layout, int selected) {
        for (const Placed& placed : layout) {
            const bool is_chosen = placed.choice >= 0 && placed.choice == selected;
            if (placed.has_plate) plate(placed.box, is_chosen ? style_.chosen_plate : style_.plate);
            paint(placed, is_chosen ? style_.chosen : placed.choice >= 0 ? style_.color : white);
        }
    }

private:
    Color faded(Color color) const {
        color.a = static_cast<std::uint8_t>(static_cast<float>(color.a) * opacity);
        return color;
    }

    FloatPair place(int x, int y) const {
        return {static_cast<float>(origin_.x + x), static_cast<float>(origin_.y + y)};
    }

    void fill(Rect box, Color color) {
        if (faded(color).a == 0 || box.width <= 0 || box.height <= 0) return;
        list_.quads.push_back({.at = place(box.x, box.y),
                               .scale = {static_cast<float>(box.width), static_cast<float>(box.height)},
                               .tint = faded(color),
                               .layer = interface_layer});
    }

    // With its corners rounded off, a row of pixels at a time.
    void plate(Rect box, Color color) {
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
        const Clip& clip = sprite.clips.front();
        const Direction& direction = clip.directions.front();
        const Cutout& cutout = direction.frames[frame_after(clip, direction, sim_.globals.tick * one_tick.raw)].body;
        if (cutout.picture == PictureId::none) return;
        const auto size = static_cast<float>(scale.to_double());
        const Rect& figure = sprite.figure;
        list_.quads.push_back(
            {.picture = cutout.picture,
             .at = place(box.x + (box.width - (scale * figure.width).floor()) / 2,
                         box.y + (box.height - (scale * figure.height).floor()) / 2),
             .pivot = {static_cast<float>(figure.x - cutout.offset.x), static_cast<float>(figure.y - cutout.offset.y)},
             .scale = {size, size},
             .smooth = sim_.game->smooth && scale != 1,
             .tint = faded(tint),
             .layer = interface_layer});
    }

    void bar(const Element& element, Rect box) {
        const Number full = element.of == no_expr ? 1 : Number::from_raw(peek(sim_, element.of, game_slot));
        const Number share = std::clamp<Number>(Number::from_raw(peek(sim_, element.bar, game_slot)) / full, 0, 1);
        const int border = box.height < 3 ? 0 : std::max(1, box.height / 6), room = box.width - 2 * border;
        // The last scrap of health still shows.
        const auto width = static_cast<int>((share.raw * room + Number::one - 1) / Number::one);
        plate(box, bar_back);
        plate({box.x + border, box.y + border, width, box.height - 2 * border}, element.color.value_or(usual_bar));
    }

    void paint(const Placed& placed, Color text_color) {
        const Element& element = *placed.element;
        const Parts parts = parts_of(sim_, element);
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
            draw_map(sim_, element, {origin_.x + box.x, origin_.y + box.y, box.width, box.height}, opacity, list_);
        }
        if (!element.text) return;
        const Rect box = take(parts.text);
        const int side = element.icon != nullptr ? 0 : static_cast<int>(element.at) % 3;
        draw_text(sim_.game->package.shaped_texts, *element.text, parts.holes,
                  {.at = {origin_.x + box.x + box.width * side / 2, origin_.y + box.y},
                   .align = static_cast<Align>(side),
                   .tint = element.bar == no_expr ? element.color.value_or(text_color) : text_color,
                   .opacity = opacity,
                   .layer = interface_layer},
                  list_);
    }

    const Simulation& sim_;
    const MenuStyle& style_;
    DrawList& list_;
    Point origin_;  // Of the logical screen, in a list that shows more or less than that.
};

}  // namespace

void draw_interface(const Simulation& sim, DrawList& list) {
    Painter painter(sim, list);
    if (shows_hud(sim)) painter.paint(lay_out_hud(sim), -1);
    painter.cover({0, 0, 0, static_cast<std::uint8_t>((sim.globals.darkness.now() * 255).floor())});
    // Only the topmost shows its elements: two menus through each other could not be read.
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
