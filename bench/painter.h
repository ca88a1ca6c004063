// Wraps the software renderer, the GL one or a peer, so that a workload can draw with any of them.
#pragma once

#include <memory>
#include <string>

#include <bestiary/draw_list.h>
#include <bestiary/error.h>

namespace bestiary::bench {

class Painter {
public:
    virtual ~Painter() = default;

    // Call it first. The atlas must outlive the drawing.
    virtual void use(const Atlas& atlas) = 0;
    // Returns when the picture is finished.
    virtual void draw(const DrawList& list) = 0;
    virtual Image picture() = 0;
    // Returns a remark to print beside the figures.
    virtual std::string note() const { return ""; }
};

std::unique_ptr<Painter> make_soft_painter(int threads);
Result<std::unique_ptr<Painter>> make_gl_painter();
std::unique_ptr<Painter> make_sdl_painter();

}  // namespace bestiary::bench
