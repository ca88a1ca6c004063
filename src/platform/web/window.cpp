// Implements Window and GlSurface in a browser, on the page's canvas.
#include "platform/window.h"

#include <array>

#include "platform/web/bridge.h"

namespace bestiary::platform {
namespace {

class PageWindow final : public Window {
public:
    Size pixels() const override {
        std::array<int, 2> size{};
        page_size(size.data());
        return {size[0], size[1]};
    }

    double display_scale() const override { return page_pixel_ratio(); }

    std::optional<TouchScreen> touch_screen() const override {
        const auto boxes = [](PageArea area) {
            std::vector<Rect> found;
            for (std::array<int, 4> box{}; page_touch_area(area, found.size(), box.data());)
                found.push_back({box[0], box[1], box[2], box[3]});
            return found;
        };
        const std::vector<Rect> safe = boxes(PageArea::safe);
        if (safe.empty()) return std::nullopt;
        return TouchScreen{pixels(), display_scale(), safe.front(), boxes(PageArea::controls), boxes(PageArea::tools)};
    }

    std::optional<WindowEvent> poll() override {
        std::array<double, 7> fields{};
        if (!page_poll(fields.data())) return std::nullopt;
        const auto whole = [&](std::size_t field) { return static_cast<int>(fields[field]); };
        return WindowEvent{.type = static_cast<WindowEvent::Type>(whole(0)),
                           .button = static_cast<Button>(whole(1)),
                           .stick = static_cast<Stick>(whole(1)),
                           .value = static_cast<float>(fields[3]),
                           .pad = whole(2),
                           .pixel = {whole(4), whole(5)},
                           .device = static_cast<Device>(whole(6)),
                           .value_y = static_cast<float>(fields[5])};
    }

    KeyboardLayout keyboard_layout() const override {
        KeyboardLayout layout{};
        for (std::size_t key = 0; key < layout.size(); ++key)
            layout[key] = static_cast<char32_t>(page_key_character(static_cast<int>(key)));
        return layout;
    }

    std::chrono::nanoseconds now() const override {
        return std::chrono::nanoseconds(static_cast<std::int64_t>(page_now_ms() * 1e6));
    }

    void toggle_full_screen() override { page_toggle_full_screen(); }
    void capture_mouse(bool captures) override { page_capture_mouse(captures); }
    void hide_cursor(bool hides) override { page_hide_cursor(hides); }
};

class CanvasSurface final : public GlSurface {
public:
    int context() override { return page_gl_context(); }
    // A browser that runs out of graphics memory loses the context.
    bool is_out_of_memory() override { return false; }
    void* function(const char* /*name*/) override { return nullptr; }
    void swap() override {}
};

}  // namespace

Result<WindowWith<GlSurface>> open_gl_window(const std::string& /*title*/, Size /*size*/, GlUse /*use*/) {
    if (!page_open_gl()) return Problem{{}, "WebGL 2 is not available"};
    return WindowWith<GlSurface>{std::make_unique<PageWindow>(), std::make_unique<CanvasSurface>()};
}

}  // namespace bestiary::platform
