// Pictures, files and bakes for the tests of art.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <ostream>
#include <string>
#include <vector>

#include <bestiary/error.h>
#include <bestiary/image.h>
#include <bestiary/sprite.h>

namespace bestiary {

std::ostream& operator<<(std::ostream& out, Color color);
std::ostream& operator<<(std::ostream& out, Point point);
std::ostream& operator<<(std::ostream& out, Rect rect);
std::ostream& operator<<(std::ostream& out, const Image& image);

namespace test {

inline constexpr Color clear{};
inline constexpr Color red{255, 0, 0, 255};
inline constexpr Color green{0, 255, 0, 255};
inline constexpr Color blue{0, 0, 255, 255};

// A letter a pixel: r, g, b, w, k, or anything else for clear.
Image picture(const std::vector<std::string>& rows);
Image block(Size canvas, Rect drawn, Color color = red);
// Each cell is one opaque colour whose red is its number, row by row from 0. Cells from `drawn` on are empty.
Image numbered_sheet(Size cell, int columns, int rows, int drawn = 1'000'000);

std::string deflated(const std::string& bytes);
std::string png_chunk(const std::string& type, const std::string& data);
// `rows` is the data before compression, filter bytes included. `extra` is the chunks that go before it.
std::string raw_png(Size size, int depth, int color_type, const std::string& rows, const std::string& extra = "",
                    bool interlaced = false);
std::string png(const Image& image);

using Files = std::map<std::string, std::string>;

struct Baked {
    std::optional<Sprite> sprite;
    Atlas atlas;
    std::string messages;  // One a line.

    // These throw, which fails the test, if there is no such thing.
    const Clip& clip(const std::string& name) const;
    const Direction& direction(const std::string& name, double degrees = 0) const;
    const Frame& frame(const std::string& name, int index = 0, double degrees = 0) const;

    std::vector<std::string> names() const;
    // Such as "0 90 180m", where m means mirrored.
    std::string angles(const std::string& name) const;
    std::vector<double> times(const std::string& name) const;
    Image pixels(Cutout cutout) const;
    // The numbers of the cells of a `numbered_sheet` that a direction shows.
    std::vector<int> cells(const std::string& name, double degrees = 0) const;
};

// Bakes the `sprite` key of "a.toml".
Baked bake(const std::string& toml, const Files& files);

// A folder that lasts as long as the test.
class Folder {
public:
    explicit Folder(const Files& files = {});
    Folder(const Folder&) = delete;
    Folder& operator=(const Folder&) = delete;
    ~Folder();

    std::filesystem::path operator/(const std::string& name) const { return path_ / name; }

private:
    std::filesystem::path path_;
};

std::string messages(const Problems& problems);

}  // namespace test
}  // namespace bestiary
