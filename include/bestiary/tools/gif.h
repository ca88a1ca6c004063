/// Writing animated GIF files. `read_art` reads them.
#pragma once

#include <filesystem>
#include <memory>
#include <vector>

#include <bestiary/error.h>
#include <bestiary/image.h>

namespace bestiary {

struct Animation {
    struct Frame {
        Image image;  ///< All are of one size.
        Time duration;
    };

    std::vector<Frame> frames;
};

/// It loops for ever. A frame keeps at most 255 colours, a pixel is clear or opaque, and times are rounded to 10 ms,
/// from 20. Writes the whole file or leaves what was there.
Result<Done> write_gif(const std::filesystem::path& path, const Animation& animation);

struct GifDef {
    std::filesystem::path file;
    bool opaque = false;  ///< Its frames have no clear pixels, so only what changes in each is stored.
};

/// The same a frame at a time, for clips too long to hold.
class GifWriter {
public:
    explicit GifWriter(const GifDef& def);
    GifWriter(GifWriter&&) noexcept;
    GifWriter& operator=(GifWriter&&) noexcept;
    ~GifWriter();

    void add(const Image& image, Time duration);
    /// The file appears only now. Any failure before is reported here.
    Result<Done> finish();

private:
    struct Writing;
    std::unique_ptr<Writing> writing_;
};

}  // namespace bestiary
