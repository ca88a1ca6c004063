#include "tools/viewer/viewer.h"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/core.h>

#include "draw/captions.h"
#include "host/touch/sized_element.h"
#include "model/captions.h"

namespace bestiary::tools {
namespace {

constexpr std::array<double, 13> zooms{1.0 / 16, 0.125, 0.25, 0.5, 1, 2, 3, 4, 6, 8, 12, 16, 24};
constexpr std::array<double, 8> speeds{0.1, 0.25, 0.5, 0.75, 1, 1.5, 2, 4};
constexpr int normal_speed = 4;
constexpr double pan_speed = 600;  // In window pixels per second.
constexpr std::size_t max_errors = 6;

// Returns -1 for the key named `less`, 1 for the key named `more`, and 0 for any other.
int key_direction(Button key, const char* less, const char* more) {
    return key == find_button(more) ? 1 : key == find_button(less) ? -1 : 0;
}

// Returns the key that an on-screen button stands for. Any other button stands for itself.
Button key_for(Button button) {
    const int index = static_cast<int>(button) - static_cast<int>(Button::first_touch);
    if (index == static_cast<int>(Action::pause)) return find_button("space").value_or(button);
    if (index < 0 || index >= std::ssize(viewer_buttons)) return button;
    return find_button(viewer_buttons[static_cast<std::size_t>(index)].key).value_or(button);
}

int stepped(int index, int by, std::size_t count) { return std::clamp(index + by, 0, static_cast<int>(count) - 1); }

void magnify(DrawList& list, float zoom) {
    for (Quad& quad : list.quads) {
        quad.at = {quad.at.x * zoom, quad.at.y * zoom};
        // The overlay's lines stay thin.
        quad.scale = {quad.scale.x * zoom,
                      quad.layer == overlay_layer ? std::clamp(zoom, 1.0F, 2.0F) : quad.scale.y * zoom};
    }
}

}  // namespace

Viewer::Viewer(Exhibit exhibit, int level)
    : exhibit_(std::move(exhibit)),
      preview_(make_preview(exhibit_, {.level = level})),
      speed_(normal_speed),
      shows_boxes_(exhibit_.creature != KindId::none) {}

void Viewer::replace(Exhibit exhibit) {
    const Bookmark bookmark = preview_->bookmark();
    exhibit_ = std::move(exhibit);
    preview_ = make_preview(exhibit_, bookmark);
    errors_.clear();
}

void Viewer::show_errors(const Problems& problems) {
    errors_.clear();
    for (const Problem& problem : problems) {
        if (!problem.warning && errors_.size() < max_errors) errors_.push_back(to_string(problem));
    }
}

bool Viewer::handle(const WindowEvent& event) {
    using What = WindowEvent::Type;
    follow_pointer(event);
    if (event.type == What::button_down) press(key_for(event.button));
    if (event.type == What::button_up) release(key_for(event.button));
    if (event.type == What::focus_lost) held_.clear();
    return event.type != What::quit && (event.type != What::button_down || event.button != Button::escape);
}

// A touch or a click that hardly moves is a tap, which goes to the next clip or level.
void Viewer::follow_pointer(const WindowEvent& event) {
    using What = WindowEvent::Type;
    constexpr double drag_threshold = 10;  // In points.
    if (event.type == What::focus_lost) pointer_.reset();
    if (event.type == What::button_down && event.button == Button::first_mouse) {
        pointer_ = event.pixel;
        is_dragging_ = false;
    } else if (pointer_ && event.type == What::button_up && event.button == Button::first_mouse) {
        if (!is_dragging_) preview_->press({}, 1);
        pointer_.reset();
    } else if (pointer_ && event.type == What::pointer) {
        const double across = (event.pixel.x - pointer_->x) / point_, down = (event.pixel.y - pointer_->y) / point_;
        is_dragging_ = is_dragging_ || std::hypot(across, down) > drag_threshold;
        if (!is_dragging_) return;
        preview_->drag(across, down, point_ / zoom());
        pointer_ = event.pixel;
    }
}

void Viewer::press(Button key) {
    held_.insert(key);
    preview_->press({key_direction(key, "left", "right"), key_direction(key, "up", "down")},
                    key_direction(key, "page-up", "page-down") + (key == find_button("tab") ? 1 : 0));
    if (key == find_button("space")) is_paused_ = !is_paused_;
    if (key == find_button("p")) preview_->next_palette();
    if (key == find_button("b") || key == Button::f1) shows_boxes_ = !shows_boxes_;
    speed_ = stepped(speed_, key_direction(key, "left-bracket", "right-bracket"), speeds.size());
    if (zoom_) zoom_ = stepped(*zoom_, key_direction(key, "minus", "equals"), zooms.size());
    if (const int frames = key_direction(key, "comma", "period"); frames != 0) {
        is_paused_ = true;
        preview_->step(frames);
    }
}

double Viewer::zoom() const { return zoom_ ? zooms[static_cast<std::size_t>(*zoom_)] : 1; }

void Viewer::advance(double seconds) {
    if (!is_paused_) preview_->advance(seconds * speeds[static_cast<std::size_t>(speed_)] * Time::per_second);
    for (const Button key : held_) {
        const double distance = seconds * pan_speed / zoom();
        preview_->pan(distance * key_direction(key, "left", "right"), distance * key_direction(key, "up", "down"));
    }
}

std::string Viewer::status() const {
    return fmt::format("{}\n{}speed {}x   zoom {}x", preview_->status(), is_paused_ ? "paused   " : "",
                       status_number(speeds[static_cast<std::size_t>(speed_)]), status_number(zoom()));
}

std::string Viewer::help() const {
    if (is_touched_) return preview_->gestures();
    return fmt::format("{}   Space pause   , . step   [ ] speed   - = zoom   B boxes{}", preview_->keys(),
                       can_close ? "   Esc quit" : "");
}

void Viewer::fit(Size window) {
    const Size size = preview_->extent();
    zoom_ = 0;
    for (int i = 0; i < std::ssize(zooms); ++i) {
        if (size.width * zooms[i] <= window.width && size.height * zooms[i] <= window.height) zoom_ = i;
    }
}

void Viewer::draw(Size window, DrawList& list, const std::optional<TouchScreen>& device) {
    if (!zoom_) fit(window);
    const auto shown = [&](int length) { return static_cast<int>(std::ceil(length / zoom())); };
    preview_->draw({shown(window.width), shown(window.height)}, shows_boxes_, list);
    magnify(list, static_cast<float>(zoom()));
    list.size = window;

    const Game& game = game_of(content());
    int text_scale = std::max(window.height / 360, 1);
    Rect text_area{0, 0, window.width, window.height};
    is_touched_ = device && !device->controls.empty();
    if (device) {
        point_ = device->pixels_per_point;
        if (const std::optional<std::uint32_t> font = find_font(game.package.shaped_texts, caption_font))
            text_scale = static_cast<int>(std::ceil(readable_scale(game, *font, point_)));
        text_area = device->safe;
        for (const Rect& tool : device->page_buttons) text_area.width = std::min(text_area.width, tool.x - text_area.x);
        for (const Rect& control : device->controls)
            text_area.height = std::min(text_area.height, control.y - text_area.y);
    }
    Captions captions(game.package.shaped_texts, text_scale, text_area, list);
    captions.write_at_top(status(), white);
    for (const std::string& error : errors_) captions.write_at_top(error, {255, 120, 110, 255});
    captions.write_at_bottom(help(), {190, 195, 215, 255});
    list.sort();
}

Result<Done> Viewer::show(const Window& window, Display& display) {
    const std::chrono::nanoseconds now = window.now();
    advance(std::min(std::chrono::duration<double>(now - last_shown_.value_or(now)).count(), 1.0));
    last_shown_ = now;
    const Size size = window.pixels();
    draw(size, list_, window.touch_screen());
    return display.show(content(), list_, {0, 0, size.width, size.height}, nullptr, nullptr);
}

}  // namespace bestiary::tools
