#include "tools/inspector/gui_painter.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

#include <imgui.h>

namespace bestiary::tools {
namespace {

// Returns the first pixel whose centre is at or beyond `at`, clamped to the range from `min` to `max`.
int pixel_from(float at, int min, int max) {
    return static_cast<int>(std::clamp(std::ceil(at - 0.5F), static_cast<float>(min), static_cast<float>(max)));
}

Color color_of(ImU32 packed) {
    const auto channel = [&](int shift) { return static_cast<std::uint8_t>(packed >> shift); };
    return {channel(IM_COL32_R_SHIFT), channel(IM_COL32_G_SHIFT), channel(IM_COL32_B_SHIFT), channel(IM_COL32_A_SHIFT)};
}

void blend_onto(Color& under, Color over) {
    if (over.a == 0) return;
    if (over.a == 255 || under.a == 0) {
        under = over;
        return;
    }
    const int showing = under.a * (255 - over.a) / 255, alpha = over.a + showing;
    const auto mixed = [&](int top, int bottom) {
        return static_cast<std::uint8_t>((top * over.a + bottom * showing) / alpha);
    };
    under = {mixed(over.r, under.r), mixed(over.g, under.g), mixed(over.b, under.b), static_cast<std::uint8_t>(alpha)};
}

class GuiPainter {
public:
    GuiPainter(Image& picture, Rect covered) : picture_(picture), covered_(covered) {
        ImGui::GetIO().Fonts->GetTexDataAsAlpha8(&glyphs_, &glyphs_size_.width, &glyphs_size_.height);
    }

    void paint(const ImDrawList& list, const ImDrawCmd& command) {
        const int right = covered_.x + covered_.width, bottom = covered_.y + covered_.height;
        low_ = {pixel_from(command.ClipRect.x, covered_.x, right), pixel_from(command.ClipRect.y, covered_.y, bottom)};
        high_ = {pixel_from(command.ClipRect.z, low_.x, right), pixel_from(command.ClipRect.w, low_.y, bottom)};
        const auto vertex = [&](unsigned i) -> const ImDrawVert& {
            return list.VtxBuffer.Data[command.VtxOffset + list.IdxBuffer.Data[command.IdxOffset + i]];
        };
        for (unsigned i = 0; i < command.ElemCount; i += 3) {
            const ImDrawVert &a = vertex(i), &b = vertex(i + 1), &c = vertex(i + 2);
            if (i + 6 <= command.ElemCount && &vertex(i + 3) == &a && &vertex(i + 4) == &c &&
                is_axis_aligned(a, b, c, vertex(i + 5))) {
                box(a, c);
                i += 3;
            } else {
                triangle(a, b, c);
            }
        }
    }

private:
    // Whether four vertices form an axis-aligned rectangle of one colour.
    static bool is_axis_aligned(const ImDrawVert& a, const ImDrawVert& b, const ImDrawVert& c, const ImDrawVert& d) {
        return a.pos.y == b.pos.y && b.pos.x == c.pos.x && c.pos.y == d.pos.y && d.pos.x == a.pos.x &&
               a.pos.x < c.pos.x && a.pos.y < c.pos.y && a.col == c.col;
    }

    void put(int x, int y, Color color) { blend_onto(picture_.at(x - covered_.x, y - covered_.y), color); }

    // Fills an axis-aligned rectangle, either with a solid colour or with a glyph. Glyphs are the only textured shapes.
    void box(const ImDrawVert& a, const ImDrawVert& c) {
        const Color color = color_of(a.col);
        const int left = pixel_from(a.pos.x, low_.x, high_.x), right = pixel_from(c.pos.x, low_.x, high_.x);
        const auto texel = [](int at, float from, float to, float first, float last, int size) {
            const float fraction = std::lerp(first, last, (static_cast<float>(at) + 0.5F - from) / (to - from));
            return std::clamp(static_cast<int>(fraction * static_cast<float>(size)), 0, size - 1);
        };
        for (int y = pixel_from(a.pos.y, low_.y, high_.y), end = pixel_from(c.pos.y, low_.y, high_.y); y < end; ++y) {
            if (a.uv.x == c.uv.x) {
                for (int x = left; x < right; ++x) put(x, y, color);
                continue;
            }
            const unsigned char* row =
                glyphs_ + texel(y, a.pos.y, c.pos.y, a.uv.y, c.uv.y, glyphs_size_.height) * glyphs_size_.width;
            for (int x = left; x < right; ++x) {
                const int cover = row[texel(x, a.pos.x, c.pos.x, a.uv.x, c.uv.x, glyphs_size_.width)];
                put(x, y, {color.r, color.g, color.b, static_cast<std::uint8_t>(color.a * cover / 255)});
            }
        }
    }

    // Fills a triangle. Only alpha is interpolated, because ImGui varies only alpha across a triangle, to anti-alias
    // edges.
    void triangle(const ImDrawVert& a, const ImDrawVert& b, const ImDrawVert& c) {
        std::array corners{&a, &b, &c};
        std::ranges::sort(corners, {}, [](const ImDrawVert* corner) { return corner->pos.y; });
        const auto [top, middle, bottom] = corners;
        Color color = color_of(a.col);
        for (int y = pixel_from(top->pos.y, low_.y, high_.y), end = pixel_from(bottom->pos.y, low_.y, high_.y); y < end;
             ++y) {
            const float level = static_cast<float>(y) + 0.5F;
            // Returns the x at which an edge crosses this row, and the edge's alpha there.
            const auto crossing = [&](const ImDrawVert* from, const ImDrawVert* to) {
                const float fraction = (level - from->pos.y) / std::max(to->pos.y - from->pos.y, 1e-6F);
                return std::pair(std::lerp(from->pos.x, to->pos.x, fraction),
                                 std::lerp(static_cast<float>(color_of(from->col).a),
                                           static_cast<float>(color_of(to->col).a), fraction));
            };
            auto left = crossing(top, bottom),
                 right = level < middle->pos.y ? crossing(top, middle) : crossing(middle, bottom);
            if (right < left) std::swap(left, right);
            for (int x = pixel_from(left.first, low_.x, high_.x), last = pixel_from(right.first, low_.x, high_.x);
                 x < last; ++x) {
                const float fraction = (static_cast<float>(x) + 0.5F - left.first) / (right.first - left.first);
                color.a =
                    static_cast<std::uint8_t>(std::clamp(std::lerp(left.second, right.second, fraction), 0.0F, 255.0F));
                put(x, y, color);
            }
        }
    }

    Image& picture_;
    Rect covered_;
    // The clip rectangle of the current draw command, from `low_` inclusive to `high_` exclusive.
    Point low_;
    Point high_;
    unsigned char* glyphs_ = nullptr;
    Size glyphs_size_;
};

// Returns the bounds of all vertices, rounded out to 64 pixels so that the texture need not be resized in every frame.
Rect covered_by(std::span<ImDrawList* const> lists, Size display) {
    constexpr int step = 64;
    Point low{display.width, display.height}, high;
    for (const ImDrawList* list : lists) {
        for (const ImDrawVert& vertex : list->VtxBuffer) {
            const Point at{pixel_from(vertex.pos.x, 0, display.width) / step * step,
                           pixel_from(vertex.pos.y, 0, display.height) / step * step};
            low = {std::min(low.x, at.x), std::min(low.y, at.y)};
            high = {std::clamp(at.x + step, high.x, display.width), std::clamp(at.y + step, high.y, display.height)};
        }
    }
    return high.x > low.x && high.y > low.y ? Rect{low.x, low.y, high.x - low.x, high.y - low.y} : Rect{};
}

}  // namespace

Rect paint_gui(const ImDrawData& data, Image& picture) {
    // `CmdLists` is an array in ImGui 1.86 and a vector in later versions.
    const std::span<ImDrawList* const> lists(data.CmdListsCount > 0 ? &data.CmdLists[0] : nullptr,
                                             static_cast<std::size_t>(data.CmdListsCount));
    const Rect covered =
        covered_by(lists, {static_cast<int>(data.DisplaySize.x), static_cast<int>(data.DisplaySize.y)});
    picture.width = covered.width;
    picture.height = covered.height;
    picture.pixels.assign(static_cast<std::size_t>(covered.width) * covered.height, Color{});
    GuiPainter painter(picture, covered);
    for (const ImDrawList* list : lists) {
        for (const ImDrawCmd& command : list->CmdBuffer) painter.paint(*list, command);
    }
    return covered;
}

}  // namespace bestiary::tools
