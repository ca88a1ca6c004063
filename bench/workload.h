// What every benchmark has in common. To add one, write its file and list it in main.cpp.
#pragma once

#include <filesystem>
#include <memory>
#include <string>

#include <bestiary/error.h>

#include "painter.h"

namespace bestiary::bench {

class Workload {
public:
    virtual ~Workload() = default;

    // How many things it handles a frame.
    virtual int count() const = 0;
    virtual int frames() const { return 240; }
    // All of this is timed. Frames are played in order, from 0.
    virtual void play(int frame) = 0;
};

struct Setup {
    std::string name;
    std::filesystem::path inputs;  // The workload's own folder. If empty, it makes up inputs of the same shape.
    Painter& painter;
};

using MadeWorkload = Result<std::unique_ptr<Workload>>;

MadeWorkload make_sprites(const Setup& setup);
MadeWorkload make_scene(const Setup& setup);

}  // namespace bestiary::bench
