// Imports GIF files with giflib, and composes their frames as a browser does.
#include "import/sprite/readers.h"

#include <algorithm>
#include <memory>

#include <gif_lib.h>

#include "core/limits.h"
#include "core/text.h"
#include "import/image/animation.h"
#include "import/pixels.h"

namespace bestiary::importers {
namespace {

// The rectangle of pixels that one frame draws over the frames before it.
struct GifPatch {
    Rect area;
    GraphicsControlBlock control{.TransparentColor = NO_TRANSPARENT_COLOR};
    std::vector<Color> palette;
    std::vector<GifPixelType> indices;
};

// Reads a GIF one record at a time, because giflib's whole-file loader allocates however much a file claims to need.
class GifReader {
public:
    explicit GifReader(std::string_view bytes) : rest_(bytes) {
        int error = 0;
        file_.reset(DGifOpen(this, supply, &error));
        if (!file_) fail(error);
        size = {file_->SWidth, file_->SHeight};
        GifRecordType type = UNDEFINED_RECORD_TYPE;
        // Many programs leave out the final byte, which only marks the end of the file.
        while (type != TERMINATE_RECORD_TYPE && !rest_.empty()) {
            // Browsers skip stray zeros between records.
            if (rest_.front() == '\0') {
                rest_.remove_prefix(1);
                continue;
            }
            check(DGifGetRecordType(file_.get(), &type));
            if (type == EXTENSION_RECORD_TYPE) read_extension();
            if (type == IMAGE_DESC_RECORD_TYPE) read_patch();
        }
        if (patches.empty()) reject("this GIF has no picture");
    }

    Size size;
    std::vector<GifPatch> patches;
    // How many times the animation repeats after its first play. 0 means for ever, and with no value it plays once.
    std::optional<int> repeats;

private:
    static void close(GifFileType* file) { DGifCloseFile(file, nullptr); }
    static int supply(GifFileType* file, GifByteType* out, int wanted) {
        std::string_view& rest = static_cast<GifReader*>(file->UserData)->rest_;
        const std::size_t count = rest.copy(reinterpret_cast<char*>(out), wanted);
        rest.remove_prefix(count);
        return static_cast<int>(count);
    }

    [[noreturn]] static void fail(int error) {
        const char* why = GifErrorString(error);
        reject("this GIF is cut short or damaged ({})", lower_case(why != nullptr ? why : ""));
    }
    void check(int status) const {
        if (status != GIF_OK) fail(file_->Error);
    }

    // Reads a frame's timing or the loop count. Each block of an extension begins with its length.
    void read_extension() {
        int code = 0;
        GifByteType* block = nullptr;
        check(DGifGetExtension(file_.get(), &code, &block));
        if (block == nullptr) return;
        if (code == GRAPHICS_EXT_FUNC_CODE) DGifExtensionToGCB(block[0], block + 1, &next_.control);
        const std::string_view name(reinterpret_cast<char*>(block + 1), block[0]);
        const bool is_loop = code == APPLICATION_EXT_FUNC_CODE && (name == "NETSCAPE2.0" || name == "ANIMEXTS1.0");
        while (block != nullptr) {
            check(DGifGetExtensionNext(file_.get(), &block));
            if (is_loop && block != nullptr && block[0] >= 3 && block[1] == 1) repeats = block[2] | block[3] << 8;
        }
    }

    void read_patch() {
        check(DGifGetImageDesc(file_.get()));
        const GifImageDesc& image = file_->Image;
        const Rect area = next_.area = {image.Left, image.Top, image.Width, image.Height};
        if (patches.empty())
            size = {std::max(size.width, area.x + area.width), std::max(size.height, area.y + area.height)};
        check_limits(area);
        const ColorMapObject* map = image.ColorMap != nullptr ? image.ColorMap : file_->SColorMap;
        if (map == nullptr) reject("this GIF has no palette");
        next_.palette.assign(256, black);
        std::transform(map->Colors, map->Colors + map->ColorCount, next_.palette.begin(),
                       [](GifColorType color) { return Color{color.Red, color.Green, color.Blue, 255}; });
        if (next_.control.TransparentColor != NO_TRANSPARENT_COLOR) next_.palette[next_.control.TransparentColor] = {};

        next_.indices.resize(area_of(area));
        const auto read_rows = [&](int first, int step) {
            for (std::ptrdiff_t row = first; row < area.height; row += step)
                check(DGifGetLine(file_.get(), &next_.indices[row * area.width], area.width));
        };
        if (image.Interlace) {
            for (const auto& [first, step] : {std::pair(0, 8), {4, 8}, {2, 4}, {1, 2}}) read_rows(first, step);
        } else {
            read_rows(0, 1);
        }
        patches.push_back(std::exchange(next_, {}));
    }

    void check_limits(Rect area) {
        for (const Size each : {size, Size{area.width, area.height}}) {
            if (const auto error = image_size_error(each.width, each.height)) reject("{}", *error);
        }
        pixels_.spend(std::max(area_of(area), std::int64_t{size.width} * size.height));
        check_limit(std::ssize(patches) + 1, limits::frames, "frames");
    }

    std::string_view rest_;
    std::unique_ptr<GifFileType, void (*)(GifFileType*)> file_{nullptr, close};
    GifPatch next_;
    Budget pixels_{limits::pixels, "its frames pass the limit of 1 GiB of pixels"};
};

// Returns the frame that a patch shows, and leaves on `canvas` what the next patch is drawn over.
Image show_patch(const GifPatch& patch, Image& canvas) {
    Image frame = canvas;
    const Rect shown = overlap(patch.area, bounds_of(canvas));
    // Some programs write the disposal mode 4 when they mean 3, which restores the previous frame.
    const int disposal = patch.control.DisposalMode == 4 ? DISPOSE_PREVIOUS : patch.control.DisposalMode;
    for (int y = shown.y; y < shown.y + shown.height; ++y) {
        const GifPixelType* indices = &patch.indices[std::ptrdiff_t{y - patch.area.y} * patch.area.width];
        for (int x = shown.x; x < shown.x + shown.width; ++x) {
            if (const Color color = patch.palette[indices[x - patch.area.x]]; color.a != 0) frame.at(x, y) = color;
            if (disposal != DISPOSE_PREVIOUS)
                canvas.at(x, y) = disposal == DISPOSE_BACKGROUND ? Color{} : frame.at(x, y);
        }
    }
    return frame;
}

}  // namespace

SourceSprite import_gif(std::string_view bytes) {
    const GifReader gif(bytes);
    Image canvas(gif.size);
    AnimatedPicture animation;
    for (const GifPatch& patch : gif.patches) animation.add(show_patch(patch, canvas), patch.control.DelayTime, 100);
    return std::move(animation).finish("gif", gif.repeats == 0 ? 0 : gif.repeats.value_or(0) + 1);
}

}  // namespace bestiary::importers
