// Writes WADs of sprites. It shares no code with the importer.
#pragma once

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include <bestiary/image.h>

namespace bestiary::test {

using Lump = std::pair<std::string, std::string>;

inline std::string little(std::size_t value, int bytes) {
    std::string text;
    for (int i = 0; i < bytes; ++i) text += static_cast<char>(value >> 8 * i);
    return text;
}

inline std::string wad_of(const std::vector<Lump>& lumps) {
    std::string data, directory;
    for (const auto& [name, bytes] : lumps) {
        directory += little(12 + data.size(), 4) + little(bytes.size(), 4) + name + std::string(8 - name.size(), '\0');
        data += bytes;
    }
    return "PWAD" + little(lumps.size(), 4) + little(12 + data.size(), 4) + data + directory;
}

// Colour n is (n, 0, 0).
inline Lump red_palette() {
    Lump lump{"PLAYPAL", ""};
    for (std::size_t i = 0; i < 256; ++i) lump.second += little(i, 3);
    return lump;
}

inline std::string run_of(std::size_t top, const std::string& indexes) {
    return little(top, 1) + little(indexes.size(), 2) + indexes + '\0';
}

inline std::string patch_of(int height, Point offset, const std::vector<std::string>& columns) {
    std::string head = little(columns.size(), 2) + little(height, 2) + little(offset.x, 2) + little(offset.y, 2), data;
    for (const std::string& column : columns) {
        head += little(8 + 4 * columns.size() + data.size(), 4);
        data += column + '\xff';
    }
    return head + data;
}

// Three pixels wide, with its pivot under the first; the last has this colour.
inline std::string marked_patch(char mark) { return patch_of(1, {1, 1}, {run_of(0, "\1"), "", run_of(0, {mark})}); }

inline std::string sprites_wad(std::vector<Lump> sprites) {
    sprites.insert(sprites.begin(), {red_palette(), {"S_START", ""}});
    sprites.emplace_back("S_END", "");
    return wad_of(sprites);
}

inline std::vector<Lump> five_sides(const std::string& sprite, char letter, char first_mark) {
    std::vector<Lump> lumps;
    for (const std::string sides : {"1", "2?8", "3?7", "4?6", "5"}) {
        std::string name = (sprite + letter).append(sides);
        std::ranges::replace(name, '?', letter);
        lumps.emplace_back(name, marked_patch(static_cast<char>(first_mark + sides[0] - '0')));
    }
    return lumps;
}

}  // namespace bestiary::test
