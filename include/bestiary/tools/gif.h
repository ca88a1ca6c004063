/// Writes animated GIF files. To read one, use `read_art`.
#pragma once

#include <filesystem>
#include <memory>
#include <vector>

#include <bestiary/error.h>
#include <bestiary/image.h>

namespace bestiary {

struct Animation {
    struct Frame {
        Image image;  ///< Every frame must have the same size.
        Time duration;
    };

    std::vector<Frame> frames;
};

/// Writes a GIF that loops forever. Each frame is reduced to 255 colours, each pixel becomes fully transparent or
/// opaque, and durations are rounded to 10 ms, with a minimum of 20 ms. On failure, an existing file is unchanged.
Result<Done> write_gif(const std::filesystem::path& path, const Animation& animation);

struct GifDef {
    std::filesystem::path file;
    bool opaque = false;  ///< Set this if no frame has transparent pixels. Then only changed pixels are stored.
};

/// Writes a GIF as `write_gif` does, but one frame at a time, for an animation that is too long to hold in memory.
class GifWriter {
public:
    explicit GifWriter(const GifDef& def);
    GifWriter(GifWriter&&) noexcept;
    GifWriter& operator=(GifWriter&&) noexcept;
    ~GifWriter();

    void add(const Image& image, Time duration);
    /// Completes the file, which does not exist until now. It also reports any failure of an earlier `add`.
    Result<Done> finish();

private:
    struct Writing;
    std::unique_ptr<Writing> writing_;
};

}  // namespace bestiary
