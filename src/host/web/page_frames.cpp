#include "host/web/page_frames.h"

#include <cstdio>

#include "core/files.h"
#include "platform/web/bridge.h"

namespace bestiary::host {
namespace {

constexpr const char* bundle_file = "game.bundle";

std::function<bool(bool hidden)> next_frame;

}  // namespace

Result<Content> open_bundle(const Extensions& extensions) {
    const Result<std::string> bytes = read_file(bundle_file);
    std::remove(bundle_file);
    return bytes ? load_bundle(*bytes, bundle_file, extensions) : bytes.problems();
}

void run_frames(std::function<bool(bool hidden)> frame) {
    next_frame = std::move(frame);
    page_run();
}

}  // namespace bestiary::host

bool page_frame(bool hidden) { return bestiary::next_frame(hidden); }
