// Declares the C functions through which the engine calls the web page. bridge.js implements them, using the scripts in
// page/. A function that returns `char*` allocates the text or returns null: pass its result to `from_page`.
#pragma once

#include <cstddef>
#include <cstdlib>
#include <optional>
#include <string>

#include "platform/layer.h"

// The fields of platform::TouchScreen that the page measures. `tools` is the field `page_buttons`.
enum class PageArea { safe, controls, tools };

extern "C" {

// Starts the browser's animation loop, which calls `page_frame` until that returns false. The stack is not unwound, so
// the callers' local variables stay valid.
[[noreturn]] void page_run();
// The engine implements this function, and the page calls it. With `save_only`, the engine only stores the values that
// the game keeps between runs. The page makes such a call after `page_request_save`, and when it is hidden, because
// there may be no later one.
bool page_frame(bool save_only);
// Covers the game with a message and a button that restarts it.
void page_end(const char* message, bool failed);
// Returns the value of `name` in the query of the page's address.
char* page_parameter(const char* name);
// Returns the size of a file that the page has downloaded, or -1 if there is none. Unless `bytes` is null, the file is
// moved there. Use `take_download`.
int page_take_download(const char* name, char* bytes);
// Adds a file of the bundle that the page must download while the game runs. `index` is that of its part.
void page_add_part(std::size_t index, const char* name, std::size_t size);
// Asks for a part at once, and returns whether it has arrived. `take_download` then gives it. Call it in each frame
// that wants the part. A frame in which the game `waits` for one is covered with a progress bar.
bool page_want_part(std::size_t index, bool waits);
// Tells the page that the part's file had the wrong bytes, so that it downloads the file again.
void page_reject_part(std::size_t index);
// Returns the tags of the browser's languages, with commas between them.
char* page_languages();
// Tells the page the code of the language that the game is shown in, and the game's name in that language.
void page_set_language(const char* code, const char* title);
// Gives the wording of one of the page's own texts in that language.
void page_translate(const char* english, const char* translated);

double page_now_ms();
void page_size(int* width_and_height);
double page_pixel_ratio();
// Writes the x, y, width and height of one of an area's boxes, in the canvas's pixels. Returns false past the last box.
// Only a touch screen has a safe area.
bool page_touch_area(PageArea area, std::size_t index, int* box);
// Takes the next input event, and writes seven numbers: its type, code, pad, value, x, y and device. Returns false if
// there is none.
bool page_poll(double* fields);
// Returns the character that the key with this USB usage code types, or 0 if that is not known.
int page_key_character(int key);
void page_capture_mouse(bool captures);
void page_hide_cursor(bool hides);
// A browser allows this only just after a key or a click.
void page_toggle_full_screen();

bool page_open_gl();
// Returns a number that identifies the WebGL context, or 0 while it is lost.
int page_gl_context();

// Chooses the on-screen control for moving. `move` is a TouchMove: 0 for none, 1 for a stick and 2 for arrows.
void page_set_touch_move(int move);
// Shows the second stick, which aims. It holds the action `fire` while it is pushed, unless that is -1.
void page_add_touch_aim(int fire);
void page_add_touch_button(int action, const char* text);
// Changes the text of a touch button. They are counted in the order in which they were added.
void page_label_touch_button(std::size_t index, const char* text);
// Tells the page what the game is showing. The touch controls are hidden during a menu, and the full-screen button is
// shown while any screen is open.
void page_set_screen(bool is_open, bool has_menu);
// Shows or hides the note that the game would be larger if the phone were turned.
void page_ask_to_turn(bool asks);
// Gives the Tab key to the game, so that the browser no longer moves the focus with it.
void page_take_tab();
// Shows a button that downloads a recording. The page reads these two variables when the button is pressed.
void page_offer_recording(char* const* bytes, const std::size_t* size);

// Add all the sounds, and then open them. Their bytes must stay valid until they are closed. A sound that is still
// being downloaded has no bytes, and is added again when it has arrived.
void page_add_sound(std::size_t sound, const char* name, const char* bytes, std::size_t size);
void page_open_sounds(int rate);
void page_close_sounds();
void page_play_sound(std::size_t sound, float gain, float pan, float pitch);
// Loops the sound with this index. -1 stops the music.
void page_set_music(int sound, float volume);

// Parses the JSON of the kept values, and returns its `format`, or -1 if it has none. The next two functions give its
// values. Their count is -1 if any is not a number, true or false.
double page_parse_kept(const char* text);
int page_count_kept();
// Returns the name of a value, and writes the value.
char* page_kept_entry(int index, double* value);
char* page_print_kept(int format, std::size_t count, const char* const* names, const double* values);

bool page_has_storage();
char* page_read(const char* key);
bool page_write(const char* key, const char* text);
// Calls `page_frame(true)`, which only saves, as soon as no other tab is saving.
void page_request_save();
// Whether this call of `page_frame(true)` may be the last one, so that the game should be saved as if it were closed.
bool page_is_leaving();

// Returns the size of a stored save, or -1 if there is none. Unless `bytes` is null, the save is copied there.
int page_read_save(const char* key, char* bytes);
// Begins to store a save. A size of 0 removes it.
void page_write_save(const char* key, const char* bytes, std::size_t size);
// Returns whether a write has failed since the last call.
bool page_take_save_failure();
// Shows or hides the button with which the player downloads the saves whose keys are in this folder, or uploads one.
void page_offer_saves(const char* folder, bool is_shown);
// Returns the slot for which the player has just chosen a file, or -1. The file is then the save with the key "upload".
// It returns `upload_was_lost` once if the browser has failed to store a file that the engine accepted.
int page_take_upload();
inline constexpr int upload_was_lost = -2;
// Answers an upload. An empty `failure` means that it was stored, and the page then starts the game again.
void page_answer_upload(const char* failure);
}

namespace bestiary::platform {

// Copies and frees a text that the page has allocated. Null gives nothing.
inline std::optional<std::string> from_page(char* text) {
    std::optional<std::string> taken;
    if (text != nullptr) taken = text;
    std::free(text);
    return taken;
}

// Takes a file that the page has downloaded. The runtime opens no files, because any use of one would add Emscripten's
// whole file system to the download.
inline std::optional<std::string> take_download(const char* name) {
    const int size = page_take_download(name, nullptr);
    std::optional<std::string> bytes;
    if (size >= 0) page_take_download(name, bytes.emplace(static_cast<std::size_t>(size), '\0').data());
    return bytes;
}

}  // namespace bestiary::platform
