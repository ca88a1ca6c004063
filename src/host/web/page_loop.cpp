#include "host/web/page_loop.h"

#include "language/compile.h"
#include "platform/web/bridge.h"

namespace bestiary::host {
namespace {

// The name under which page.js downloads the bundle.
constexpr const char* bundle_file = "game.bundle";

std::function<bool(bool save_only)> next_frame;

Result<Content> open_bundle(bundle::Unpacker& unpacker, const Extensions& extensions) {
    Result<Package> package = unpacker.open(take_download(bundle_file).value_or(""), bundle_file);
    if (!package) return package.problems();
    return language::compile_game(std::move(*package), extensions);
}

int show_failure(const Problems& problems) {
    page_end(to_string(problems).c_str(), true);
    return 1;
}

}  // namespace

int run_page(const Extensions& extensions, const std::function<Problems(const OpenedPage&)>& start) {
    bundle::Unpacker unpacker;
    const Result<Content> content = open_bundle(unpacker, extensions);
    if (!content) return show_failure(content.problems());
    const Result<WindowWith<GlSurface>> opened = open_gl_window(content->name(), content->size(), GlUse::any);
    if (!opened) return show_failure(opened.problems());
    GlDisplay display(*opened->window, *opened->surface);
    LaterParts parts(unpacker, *content, display);
    return show_failure(start({*content, *opened->window, display, parts}));
}

void run_frames(std::function<bool(bool save_only)> frame) {
    next_frame = std::move(frame);
    page_run();
}

}  // namespace bestiary::host

bool page_frame(bool save_only) { return bestiary::host::next_frame(save_only); }
