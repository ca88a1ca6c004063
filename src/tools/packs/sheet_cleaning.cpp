#include "tools/packs/sheet_cleaning.h"

#include <algorithm>
#include <cstdlib>
#include <vector>

#include "tools/packs/poses.h"

namespace bestiary::tools::packs {
namespace {

constexpr int min_letter_height = 5;
constexpr std::size_t max_letters = 4000;  // More marks than this are a texture.
// How far a pixel of a JPEG's background may be from its colour, summed over red, green and blue.
constexpr int background_tolerance = 100;

// Returns the pixels that are joined to `start` by pixels that pass `belongs`, and marks them in `seen`.
template <typename Test>
std::vector<Point> flood(const Image& image, Point start, std::vector<char>& seen, Test belongs) {
    std::vector<Point> found;
    const auto visit = [&](int x, int y) {
        if (x < 0 || y < 0 || x >= image.width || y >= image.height) return;
        char& mark = seen[static_cast<std::size_t>(y) * image.width + x];
        if (mark != 0 || !belongs(image.at(x, y))) return;
        mark = 1;
        found.push_back({x, y});
    };
    visit(start.x, start.y);
    for (std::size_t next = 0; next < found.size();) {
        const Point at = found[next++];
        for (int i = 0; i < 9; ++i) visit(at.x + i % 3 - 1, at.y + i / 3 - 1);
    }
    return found;
}

// A connected group of visible pixels.
struct Shape {
    std::vector<Point> pixels;
    Rect bounds;
    Color color;
    bool has_one_color = true;
};

std::vector<Shape> shapes_in(const Image& image) {
    std::vector<Shape> shapes;
    std::vector<char> seen(image.pixels.size());
    for (std::size_t i = 0; i < seen.size(); ++i) {
        if (seen[i] != 0 || image.pixels[i].a < visible_alpha) continue;
        const Point start{static_cast<int>(i % image.width), static_cast<int>(i / image.width)};
        Shape shape{
            flood(image, start, seen, [](Color pixel) { return pixel.a >= visible_alpha; }), {}, image.pixels[i]};
        for (const Point at : shape.pixels) {
            shape.bounds = union_of(shape.bounds, {at.x, at.y, 1, 1});
            shape.has_one_color = shape.has_one_color && is_like(shape.color, image.at(at.x, at.y));
        }
        shapes.push_back(std::move(shape));
    }
    return shapes;
}

// Whether `next` is the letter after those in `word`: close to them, and on the same line.
bool continues(Rect word, Rect next) {
    const int space = next.x - word.x - word.width;
    return space >= -2 && 2 * space <= word.height &&
           3 * overlap({0, word.y, 1, word.height}, {0, next.y, 1, next.height}).height >=
               2 * std::max(word.height, next.height);
}

}  // namespace

bool erase_captions(Image& sheet) {
    std::vector<Shape> letters = shapes_in(sheet);
    double figure_mass = 0, other_mass = 0, summed_heights = 0;
    for (const Shape& shape : letters) {
        const auto mass = static_cast<double>(shape.pixels.size());
        (shape.has_one_color ? other_mass : figure_mass) += mass;
        if (!shape.has_one_color) summed_heights += mass * shape.bounds.height;
    }
    if (figure_mass <= other_mass) return false;
    // A figure that flashes white has one colour too, but it is as tall as the others.
    std::erase_if(letters, [&](const Shape& shape) {
        return !shape.has_one_color || shape.bounds.height < min_letter_height ||
               shape.bounds.height > 0.75 * summed_heights / figure_mass;
    });
    if (letters.size() > max_letters) return false;
    std::ranges::stable_sort(letters, {}, [](const Shape& shape) { return shape.bounds.x; });
    std::vector<Shape> words, others;
    std::vector<char> is_taken(letters.size());
    int longest = 0;
    for (std::size_t first = 0; first < letters.size(); ++first) {
        if (is_taken[first] != 0) continue;
        Shape word = letters[first];
        int length = 1, on_line = 1;
        for (std::size_t i = first + 1; i < letters.size(); ++i) {
            const Shape& next = letters[i];
            if (is_taken[i] != 0 || !is_like(word.color, next.color) || !continues(word.bounds, next.bounds)) continue;
            const Rect start = letters[first].bounds;
            on_line +=
                std::abs(next.bounds.y + next.bounds.height - start.y - start.height) <= start.height / 8 ? 1 : 0;
            word.bounds = union_of(word.bounds, next.bounds);
            word.pixels.insert(word.pixels.end(), next.pixels.begin(), next.pixels.end());
            is_taken[i] = 1;
            ++length;
        }
        if (2 * word.bounds.width < 3 * word.bounds.height) continue;
        const bool is_word = on_line > 1 && 2 * on_line > length;
        if (is_word) longest = std::max(longest, on_line);
        (is_word ? words : others).push_back(std::move(word));
    }
    // Sparks can line up once by chance. A sheet that has captions has several.
    if (words.size() < 2 || longest < 3) return false;
    // Bold letters run together, so such a word is known by being written as the first one is.
    for (Shape& other : others) {
        if (is_like(words[0].color, other.color) && std::abs(words[0].bounds.height - other.bounds.height) <= 1)
            words.push_back(std::move(other));
    }
    for (const Shape& word : words) {
        for (const Point at : word.pixels) sheet.at(at.x, at.y) = {0, 0, 0, 0};
    }
    return true;
}

bool erase_noisy_background(Image& image) {
    std::vector<Point> border;
    for (int x = 0; x < image.width; ++x) border.insert(border.end(), {{x, 0}, {x, image.height - 1}});
    for (int y = 0; y < image.height; ++y) border.insert(border.end(), {{0, y}, {image.width - 1, y}});
    const auto median = [&](std::uint8_t Color::* channel) {
        std::vector<int> values;
        for (const Point at : border) values.push_back(image.at(at.x, at.y).*channel);
        std::ranges::sort(values);
        return values[values.size() / 2];
    };
    const int red = median(&Color::r), green = median(&Color::g), blue = median(&Color::b);
    const auto distance = [&](Color pixel) {
        return std::abs(pixel.r - red) + std::abs(pixel.g - green) + std::abs(pixel.b - blue);
    };
    const auto is_flat = [&](Point at) { return distance(image.at(at.x, at.y)) < background_tolerance / 3; };
    if (2 * std::ranges::count_if(border, is_flat) < std::ssize(border)) return false;
    // Only what is joined to the border is erased, so that white eyes survive a white background.
    std::vector<char> seen(image.pixels.size());
    for (const Point start : border) {
        for (const Point at :
             flood(image, start, seen, [&](Color pixel) { return distance(pixel) < background_tolerance; }))
            image.at(at.x, at.y) = {0, 0, 0, 0};
    }
    for (const Shape& speck : shapes_in(image)) {
        if (speck.pixels.size() > 4) continue;
        for (const Point at : speck.pixels) image.at(at.x, at.y) = {0, 0, 0, 0};
    }
    return true;
}

}  // namespace bestiary::tools::packs
