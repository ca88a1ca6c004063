// What the page does for the engine. bridge.js joins each of these to the scripts in page/.
#pragma once

#include <cstddef>
#include <cstdlib>
#include <optional>
#include <string>

#include "platform/layer.h"

extern "C" {

// Calls `page_frame` for each picture until it gives false. It leaves main's variables as they are.
[[noreturn]] void page_run();
// The engine's. Once the page is hidden, there may be no later call.
bool page_frame(bool hidden);
// Covers the game with a message, and offers to begin again.
void page_end(const char* message, bool failed);
// The value of `name` in the address's query.
char* page_parameter(const char* name);

double page_now_ms();
void page_size(int* width_and_height);
// Fills in type, code, pad, value, x and y, if there is an event.
bool page_poll(double* fields);
void page_capture_mouse(bool captures);

bool page_open_gl();
int page_gl_context();

void page_set_touch_move(int move);
void page_add_touch_button(int action, const char* text);
// The on-screen controls make way for a menu, and the full-screen button shows with any screen.
void page_set_screen(bool is_open, bool has_menu);
// The browser no longer moves the focus with it.
void page_take_tab();
void page_offer_recording(const char* path);

void page_close_sounds();
void page_add_sound(const char* name, const char* bytes, std::size_t size, double most_seconds);
void page_play_sound(std::size_t sound, float gain, float pan);
// -1 is silence.
void page_set_music(int sound, float volume);

bool page_has_storage();
char* page_read(const char* key);
bool page_write(const char* key, const char* text);
// Calls `page_frame(true)`, which only saves, as soon as no other tab is saving.
void page_request_save();
}

namespace bestiary::platform {

// Takes over a text that the page gave, or null.
inline std::optional<std::string> from_page(char* text) {
    std::optional<std::string> taken;
    if (text != nullptr) taken = text;
    std::free(text);
    return taken;
}

}  // namespace bestiary::platform
