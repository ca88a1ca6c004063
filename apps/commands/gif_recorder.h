// Implements `replay --gif`: it renders a world as it plays, and writes the frames as an animated GIF.
#pragma once

#include <algorithm>
#include <string>

#include <bestiary/draw.h>
#include <bestiary/renderer.h>
#include <bestiary/tools/gif.h>
#include <bestiary/world.h>

namespace bestiary::cli {

// The limit on the width and the height of a GIF, in pixels, after scaling.
inline constexpr int max_gif_size = 16'384;

struct GifArguments {
    std::string file;
    double from = 0;  // The start, in seconds from the beginning of the recording.
    double to = 1e9;  // The end, in seconds from the beginning of the recording.
    int scale = 1;

    std::int64_t last_tick() const { return static_cast<std::int64_t>(to * ticks_per_second); }
};

class GifRecorder {
public:
    // The content must outlive this object.
    GifRecorder(const GifArguments& arguments, const Content& content)
        : first_tick_(static_cast<std::int64_t>(arguments.from * ticks_per_second) + 1),
          scale_(arguments.scale),
          renderer_(content.atlas()),
          writer_({.file = arguments.file, .opaque = true}) {}

    // Call this after each tick. It adds a frame when one is due.
    void add_frame(const World& world) {
        // GIF delays are in hundredths of a second, and three ticks are exactly five hundredths.
        constexpr int ticks_a_frame = 3;
        if (world.tick() < first_tick_ || (world.tick() - first_tick_) % ticks_a_frame != 0 ||
            world.tick() == last_seen_)
            return;
        last_seen_ = world.tick();
        build_draw_list(world, {}, list_);
        renderer_.draw(list_, picture_);
        writer_.add(scale_ == 1 ? picture_ : scaled_picture(), Time::ticks(ticks_a_frame));
    }

    Result<Done> finish() { return writer_.finish(); }

private:
    const Image& scaled_picture() {
        scaled_.width = picture_.width * scale_;
        scaled_.height = picture_.height * scale_;
        scaled_.pixels.resize(picture_.pixels.size() * scale_ * scale_);
        for (int y = 0; y < picture_.height; ++y) {
            Color* row = &scaled_.at(0, y * scale_);
            for (int x = 0; x < picture_.width; ++x) std::fill_n(row + x * scale_, scale_, picture_.at(x, y));
            for (int copy = 1; copy < scale_; ++copy)
                std::copy_n(row, scaled_.width, &scaled_.at(0, y * scale_ + copy));
        }
        return scaled_;
    }

    std::int64_t first_tick_;
    std::int64_t last_seen_ = 0;
    int scale_;
    SoftRenderer renderer_;
    GifWriter writer_;
    DrawList list_;
    Image picture_;
    Image scaled_;
};

}  // namespace bestiary::cli
