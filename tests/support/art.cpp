#include "support/art.h"

#include <cmath>
#include <fstream>
#include <random>
#include <stdexcept>

#include <fmt/core.h>
#include <zlib.h>

#include "bake/sprite/sprite_baker.h"
#include "bake/toml_tree.h"

namespace bestiary {

using namespace baker;

std::ostream& operator<<(std::ostream& out, Color color) {
    return out << fmt::format("#{:02x}{:02x}{:02x}{:02x}", color.r, color.g, color.b, color.a);
}

std::ostream& operator<<(std::ostream& out, Point point) { return out << fmt::format("[{}, {}]", point.x, point.y); }

std::ostream& operator<<(std::ostream& out, Rect rect) {
    return out << fmt::format("[{}, {}, {}, {}]", rect.x, rect.y, rect.width, rect.height);
}

std::ostream& operator<<(std::ostream& out, const Image& image) {
    out << image.width << 'x' << image.height;
    for (std::size_t i = 0; i < image.pixels.size() && i < 32; ++i) out << ' ' << image.pixels[i];
    return out;
}

namespace test {
namespace {

std::string big_endian(std::size_t value) {
    return {static_cast<char>(value >> 24), static_cast<char>(value >> 16), static_cast<char>(value >> 8),
            static_cast<char>(value)};
}

double degrees_of(Angle angle) { return std::round(angle.in_degrees() * 10) / 10; }

}  // namespace

Image picture(const std::vector<std::string>& rows) {
    const std::map<char, Color> colors = {{'r', red}, {'g', green}, {'b', blue}, {'w', white}, {'k', black}};
    Image image({static_cast<int>(rows[0].size()), static_cast<int>(rows.size())});
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x)
            image.at(x, y) = colors.contains(rows[y][x]) ? colors.at(rows[y][x]) : clear;
    }
    return image;
}

Image block(Size canvas, Rect drawn, Color color) {
    Image image(canvas);
    for (int y = 0; y < drawn.height; ++y) {
        for (int x = 0; x < drawn.width; ++x) image.at(drawn.x + x, drawn.y + y) = color;
    }
    return image;
}

Image numbered_sheet(Size cell, int columns, int rows, int drawn) {
    Image image({cell.width * columns, cell.height * rows});
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) {
            const int number = y / cell.height * columns + x / cell.width;
            if (number < drawn) image.at(x, y) = {static_cast<std::uint8_t>(number), 0, 0, 255};
        }
    }
    return image;
}

std::string deflated(const std::string& bytes) {
    uLongf size = compressBound(bytes.size());
    std::string packed(size, '\0');
    compress(reinterpret_cast<Bytef*>(packed.data()), &size, reinterpret_cast<const Bytef*>(bytes.data()),
             bytes.size());
    return packed.substr(0, size);
}

std::string png_chunk(const std::string& type, const std::string& data) {
    const std::string body = type + data;
    return big_endian(data.size()) + body +
           big_endian(crc32_z(0, reinterpret_cast<const Bytef*>(body.data()), body.size()));
}

std::string raw_png(Size size, int depth, int color_type, const std::string& rows, const std::string& extra,
                    bool interlaced) {
    const std::string header =
        big_endian(size.width) + big_endian(size.height) +
        std::string{static_cast<char>(depth), static_cast<char>(color_type), 0, 0, static_cast<char>(interlaced)};
    // Two data chunks, since the stream may be cut anywhere.
    const std::string data = deflated(rows);
    return "\x89PNG\r\n\x1a\n" + png_chunk("IHDR", header) + extra + png_chunk("IDAT", data.substr(0, 5)) +
           png_chunk("IDAT", data.substr(5)) + png_chunk("IEND", "");
}

std::string png(const Image& image) {
    std::string rows;
    for (int y = 0; y < image.height; ++y) {
        rows += '\0';
        rows.append(reinterpret_cast<const char*>(&image.at(0, y)), image.width * sizeof(Color));
    }
    return raw_png({image.width, image.height}, 8, 6, rows);
}

const Clip& Baked::clip(const std::string& name) const {
    if (!sprite) throw std::runtime_error(messages);
    for (const Clip& candidate : sprite->clips) {
        if (candidate.name == name) return candidate;
    }
    throw std::runtime_error("no clip " + name);
}

const Direction& Baked::direction(const std::string& name, double degrees) const {
    for (const Direction& candidate : clip(name).directions) {
        if (degrees_of(candidate.angle) == degrees) return candidate;
    }
    throw std::runtime_error(fmt::format("{} has no direction {}", name, degrees));
}

const Frame& Baked::frame(const std::string& name, int index, double degrees) const {
    return direction(name, degrees).frames.at(index);
}

std::vector<std::string> Baked::names() const {
    if (!sprite) throw std::runtime_error(messages);
    std::vector<std::string> all;
    all.reserve(sprite->clips.size());
    for (const Clip& each : sprite->clips) all.push_back(each.name);
    return all;
}

std::string Baked::angles(const std::string& name) const {
    std::string text;
    for (const Direction& each : clip(name).directions) {
        text += fmt::format("{}{}{}", text.empty() ? "" : " ", degrees_of(each.angle), each.mirrored ? "m" : "");
    }
    return text;
}

std::vector<double> Baked::times(const std::string& name) const {
    std::vector<double> all;
    for (const Frame& each : clip(name).directions.front().frames) all.push_back(each.duration.in_ms());
    return all;
}

Image Baked::pixels(Cutout cutout) const {
    if (cutout.picture == PictureId::none) return {};
    const auto [page, rect] = atlas.region(cutout.picture);
    Image image({rect.width, rect.height});
    for (int y = 0; y < rect.height; ++y) {
        for (int x = 0; x < rect.width; ++x) image.at(x, y) = atlas.pages.at(page).at(rect.x + x, rect.y + y);
    }
    return image;
}

std::vector<int> Baked::cells(const std::string& name, double degrees) const {
    std::vector<int> numbers;
    for (const Frame& each : direction(name, degrees).frames) {
        numbers.push_back(each.body.picture == PictureId::none ? -1 : pixels(each.body).at(0, 0).r);
    }
    return numbers;
}

Baked bake(const std::string& toml, const Files& files) {
    Problems problems;
    const std::optional<Node> root = parse_toml(toml, "a.toml", problems);
    if (!root) throw std::runtime_error(messages(problems));
    AtlasBuilder atlas;
    std::optional<Sprite> sprite = bake_sprite(*root->find("sprite"), GameFiles({}, files), atlas, problems);
    return {std::move(sprite), atlas.finish(), messages(problems)};
}

Folder::Folder(const Files& files)
    : path_(std::filesystem::temp_directory_path() / fmt::format("bestiary-art-{:08x}", std::random_device()())) {
    std::filesystem::create_directories(path_);
    for (const auto& [name, bytes] : files) {
        std::filesystem::create_directories((path_ / name).parent_path());
        std::ofstream(path_ / name, std::ios::binary) << bytes;
    }
}

Folder::~Folder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

std::string messages(const Problems& problems) { return to_string(problems); }

}  // namespace test
}  // namespace bestiary
