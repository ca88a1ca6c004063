/// The software renderer, which turns a draw list into pixels on the CPU.
#pragma once

#include <memory>

#include <bestiary/draw_list.h>
#include <bestiary/image.h>
#include <bestiary/parallel.h>

namespace bestiary {

class SoftRenderer {
public:
    /// The atlas and the workers must outlive the renderer. With no workers it draws on the caller's thread.
    explicit SoftRenderer(const Atlas& atlas, Workers* workers = nullptr);
    SoftRenderer(SoftRenderer&&) noexcept;
    SoftRenderer& operator=(SoftRenderer&&) noexcept;
    ~SoftRenderer();

    /// Resizes `target` to the list's size, at most 16,384 pixels each way, and draws it. The result is the same on
    /// every CPU and with any number of threads.
    void draw(const DrawList& list, Image& target);

private:
    struct Impl;
    std::unique_ptr<Impl> impl_;
};

}  // namespace bestiary
