/// Writing animated GIF files. `read_art` reads them.
#pragma once

#include <filesystem>
#include <vector>

#include <bestiary/error.h>
#include <bestiary/image.h>
#include <memory>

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

/// The same a frame at a time, for clips too long to hold.
class GifWriter {
public:
    /// The frames of an `opaque` one have no clear pixels, so only what changes in each is stored.
    GifWriter(const std::filesystem::path& path, bool opaque);
    ~GifWriter();

    void add(const Image& image, Time duration);
    /// The file appears only now. Any failure before is reported here.
    Result<Done> finish();

private:
    struct Writing;
    std::unique_ptr<Writing> writing_;
};

}  // namespace bestiary
