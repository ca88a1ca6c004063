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

    // Returns how many items, such as sprites or enemies, one frame handles.
    virtual int count() const = 0;
    virtual int frames() const { return 240; }
    // Frames are averaged in groups of this many, and the median of those means is reported.
    virtual int frames_per_sample() const { return 1; }
    // Plays one frame, all of which is timed. Frames are played in order, from 0.
    virtual void play(int frame) = 0;
    // Called after each frame, and not timed.
    virtual void review(int /*frame*/) {}
    // Returns a remark to print beside the figure. It is called after the last frame.
    virtual std::string note() const { return ""; }
    // Writes the files from which the benchmark in bench/browser plays the same workload.
    virtual Result<Done> write_for_browser(const std::filesystem::path& folder) const {
        return Problem{{folder.string()}, "this workload has no version for a browser"};
    }
};

struct Setup {
    std::string name;
    // The folder of the workload's input files. If it is empty, the workload generates inputs of the same shape.
    std::filesystem::path inputs;
    std::filesystem::path game;  // The game that `ticks` and `explore` play.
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
MadeWorkload make_walkers(const Setup& setup);
MadeWorkload make_exploring(const Setup& setup);
MadeWorkload make_crossing(const Setup& setup);
MadeWorkload make_rooms(const Setup& setup);
MadeWorkload make_ticks(const Setup& setup);
MadeWorkload make_seeking(const Setup& setup);

// There must be at least one value.
inline double median(std::vector<double> values) {
    std::sort(values.begin(), values.end());
    return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

}  // namespace bestiary::bench
