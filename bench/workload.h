// What every benchmark has in common. To add one, write its file and list it in main.cpp.
#pragma once

#include <algorithm>
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include <bestiary/error.h>

#include "painter.h"

namespace bestiary::bench {

class Workload {
public:
    virtual ~Workload() = default;

    // How many things it handles a frame.
    virtual int count() const = 0;
    virtual int frames() const { return 240; }
    // The median is taken over means of so many.
    virtual int frames_per_sample() const { return 1; }
    // All of this is timed. Frames are played in order, from 0.
    virtual void play(int frame) = 0;
    // After each frame, and not timed.
    virtual void review(int /*frame*/) {}
    // What a reader of the figure should know, after the last frame.
    virtual std::string note() const { return ""; }
};

struct Setup {
    std::string name;
    std::filesystem::path inputs;  // The workload's own folder. If empty, it makes up inputs of the same shape.
    Painter& painter;
    int threads = 1;
};

using MadeWorkload = Result<std::unique_ptr<Workload>>;

MadeWorkload make_sprites(const Setup& setup);
MadeWorkload make_scene(const Setup& setup);
MadeWorkload make_raycast(const Setup& setup);
MadeWorkload make_horde(const Setup& setup);
MadeWorkload make_horde_game(const Setup& setup);
MadeWorkload make_hunters(const Setup& setup);
MadeWorkload make_seeking(const Setup& setup);

// Of at least one.
inline double median(std::vector<double> values) {
    std::sort(values.begin(), values.end());
    return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

}  // namespace bestiary::bench
