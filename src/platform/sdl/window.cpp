#include "platform/window.h"

#include <algorithm>
#include <array>
#include <string_view>
#include <thread>

#include <SDL.h>

#include "platform/sdl/owned.h"
#include "platform/sdl/presenter.h"

namespace bestiary {
namespace {

using Clock = std::chrono::steady_clock;
using Type = WindowEvent::Type;

constexpr std::size_t most_pads = 8;

struct Library {
    ~Library() { SDL_Quit(); }
};

Size opening_size(Size size) {
    SDL_Rect desktop{0, 0, 1280, 720};
    SDL_GetDisplayUsableBounds(0, &desktop);
    const auto fitting = [&](double share) {
        return std::min(desktop.w * share / size.width, desktop.h * share / size.height);
    };
    const double scale = fitting(1) < 1 ? fitting(0.9) : std::max(1, static_cast<int>(fitting(0.8)));
    return {std::max(1, static_cast<int>(size.width * scale)), std::max(1, static_cast<int>(size.height * scale))};
}

class SdlWindow final : public Window {
public:
    // Gives why it failed, or nothing.
    std::string open(const std::string& title, Size size) {
        // A click that gives the window focus is a tap too.
        SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
        SDL_SetHint(SDL_HINT_WINDOWS_DPI_SCALING, "1");
        if (SDL_Init(SDL_INIT_VIDEO) != 0) return SDL_GetError();
        // SDL falls back to a window that nobody can see or close.
        const std::string_view driver = SDL_GetCurrentVideoDriver();
        if ((driver == "offscreen" || driver == "dummy") && SDL_getenv("SDL_VIDEODRIVER") == nullptr) {
            return "there is no display";
        }
        SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);  // Without it, keys and pointer still play.
        const Size opening = opening_size(size);
        window_.reset(SDL_CreateWindow(title.c_str(), SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, opening.width,
                                       opening.height, SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI));
        if (window_) renderer_ = create_presenter(window_.get());
        if (!renderer_) return SDL_GetError();
        SDL_StopTextInput();  // An input method would swallow held keys.
        return "";
    }

    Size pixels() const override {
        Size size;
        SDL_GetRendererOutputSize(renderer_.get(), &size.width, &size.height);
        return {std::max(1, size.width), std::max(1, size.height)};
    }

    std::optional<WindowEvent> poll() override {
        for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
            if (const std::optional<WindowEvent> translated = translate(event)) return translated;
        }
        return std::nullopt;
    }

    std::chrono::nanoseconds now() const override { return Clock::now().time_since_epoch(); }

    void show(const Picture& picture) override {
        if (!texture_ || picture.size != texture_size_) {
            texture_size_ = picture.size;
            texture_.reset(SDL_CreateTexture(renderer_.get(), SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STREAMING,
                                             picture.size.width, picture.size.height));
        }
        const auto [x, y, width, height] = picture.destination;
        const SDL_Rect destination{x, y, width, height};
        const bool filters = picture.smooth && Size{width, height} != picture.size;
        SDL_SetTextureScaleMode(texture_.get(), filters ? SDL_ScaleModeLinear : SDL_ScaleModeNearest);
        SDL_UpdateTexture(texture_.get(), nullptr, picture.rgba, picture.size.width * 4);
        SDL_RenderClear(renderer_.get());
        SDL_RenderCopy(renderer_.get(), texture_.get(), nullptr, &destination);
        SDL_RenderPresent(renderer_.get());
        wait_for_refresh();
    }

    void toggle_full_screen() override {
        const bool is_full = (SDL_GetWindowFlags(window_.get()) & SDL_WINDOW_FULLSCREEN) != 0;
        SDL_SetWindowFullscreen(window_.get(), is_full ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
    }

private:
    // Presenting does not wait in a hidden window, or where the driver has no vertical sync.
    void wait_for_refresh() {
        SDL_DisplayMode mode{};
        SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(window_.get()), &mode);
        const int rate = mode.refresh_rate > 0 ? mode.refresh_rate : ticks_per_second;
        std::this_thread::sleep_until(last_shown_ + std::chrono::microseconds(900'000 / rate));
        last_shown_ = Clock::now();
    }

    Point in_pixels(int x, int y) const {
        Size points;
        SDL_GetWindowSize(window_.get(), &points.width, &points.height);
        const Size size = pixels();
        return {x * size.width / std::max(1, points.width), y * size.height / std::max(1, points.height)};
    }

    // Of the free place, if `controller` is null.
    std::optional<int> number_of(const SDL_GameController* controller) const {
        const auto found =
            std::find_if(pads_.begin(), pads_.end(), [&](const auto& pad) { return pad.get() == controller; });
        return found == pads_.end() ? std::nullopt : std::optional(static_cast<int>(found - pads_.begin()));
    }

    std::optional<WindowEvent> from_pad(SDL_JoystickID id, WindowEvent event) {
        const SDL_GameController* controller = SDL_GameControllerFromInstanceID(id);
        const std::optional<int> pad = controller != nullptr ? number_of(controller) : std::nullopt;
        if (!pad) return std::nullopt;
        event.pad = *pad;
        if (event.type == Type::pad_gone) pads_[static_cast<std::size_t>(*pad)].reset();
        return event;
    }

    std::optional<WindowEvent> translate(const SDL_Event& event) {
        const auto edge = [](Uint8 state) { return state == SDL_PRESSED ? Type::button_down : Type::button_up; };
        switch (event.type) {
            case SDL_QUIT: return WindowEvent{.type = Type::quit};
            case SDL_WINDOWEVENT:
                if (event.window.event != SDL_WINDOWEVENT_FOCUS_LOST) break;
                return WindowEvent{.type = Type::focus_lost};
            case SDL_KEYDOWN:
            case SDL_KEYUP: {
                const auto key = static_cast<Button>(event.key.keysym.scancode);
                if (event.key.repeat != 0 || key >= Button::first_mouse) break;
                return WindowEvent{.type = edge(event.key.state), .button = key};
            }
            case SDL_MOUSEMOTION:
                return WindowEvent{.type = Type::pointer, .pixel = in_pixels(event.motion.x, event.motion.y)};
            case SDL_MOUSEBUTTONDOWN:
            case SDL_MOUSEBUTTONUP:
                if (event.button.button > SDL_BUTTON_RIGHT) break;
                return WindowEvent{.type = edge(event.button.state),
                                   .button = offset(Button::first_mouse, event.button.button - SDL_BUTTON_LEFT),
                                   .pixel = in_pixels(event.button.x, event.button.y)};
            case SDL_CONTROLLERDEVICEADDED:
                if (const std::optional<int> free = number_of(nullptr)) {
                    pads_[static_cast<std::size_t>(*free)].reset(SDL_GameControllerOpen(event.cdevice.which));
                }
                break;
            case SDL_CONTROLLERDEVICEREMOVED: return from_pad(event.cdevice.which, {.type = Type::pad_gone});
            case SDL_CONTROLLERBUTTONDOWN:
            case SDL_CONTROLLERBUTTONUP:
                return from_pad(event.cbutton.which, {.type = edge(event.cbutton.state),
                                                      .button = offset(Button::first_pad, event.cbutton.button)});
            case SDL_CONTROLLERAXISMOTION:
                return from_pad(event.caxis.which,
                                {.type = Type::stick,
                                 .stick = static_cast<Stick>(event.caxis.axis),
                                 .value = std::max(-1.0F, static_cast<float>(event.caxis.value) / 32767)});
            default: break;
        }
        return std::nullopt;
    }

    Library library_;
    Owned<SDL_Window, SDL_DestroyWindow> window_;
    Owned<SDL_Renderer, SDL_DestroyRenderer> renderer_;
    Owned<SDL_Texture, SDL_DestroyTexture> texture_;
    std::array<Owned<SDL_GameController, SDL_GameControllerClose>, most_pads> pads_;
    Size texture_size_;
    Clock::time_point last_shown_;
};

}  // namespace

Result<std::unique_ptr<Window>> open_window(const std::string& title, Size size) {
    auto window = std::make_unique<SdlWindow>();
    const std::string failure = window->open(title, size);
    if (!failure.empty()) return Problem{{}, "cannot open a window: " + failure};
    return std::unique_ptr<Window>(std::move(window));
}

}  // namespace bestiary
