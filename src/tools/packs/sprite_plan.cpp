#include "tools/packs/sprite_plan.h"

#include <algorithm>

#include <fmt/format.h>

#include "bake/toml_string.h"
#include "import/image/png.h"
#include "import/names.h"
#include "tools/packs/frame_grid.h"
#include "tools/packs/pack_files.h"

namespace bestiary::tools::packs {
namespace {

// Replaces what would be a placeholder in a sprite's path, or what some system forbids in a file's name.
std::string portable_name(const std::string& name) {
    std::string safe = nlohmann::json::parse(toml_string(name)).get<std::string>();
    const auto is_unsafe = [](char c) {
        return static_cast<unsigned char>(c) < ' ' ||
               std::string_view(R"({}<>:"\|?*)").find(c) != std::string_view::npos;
    };
    std::ranges::replace_if(safe, is_unsafe, '_');
    return safe;
}

std::string toml_line(const std::string& name, const std::string& value, const std::string& comment) {
    return fmt::format("sprite.{} = {}{}{}\n", name, value, comment.empty() ? "" : "    # ", comment);
}

}  // namespace

std::string SpritePlan::add_file(const std::string& path, std::string bytes) {
    const std::string name = portable_name(path.substr(path.rfind('/') + 1));
    std::string own = art_folder + '/' + name;
    const auto is_taken = [&](const auto& file) { return is_same_path(file.first, own); };
    for (int copy = 2; std::ranges::any_of(files, is_taken); ++copy)
        own = fmt::format("{}/{}_{}", art_folder, copy, name);
    files[own] = std::move(bytes);
    return toml_string(own);
}

std::string SpritePlan::add_frames(const std::string& name,
                                   const std::vector<std::pair<std::string, std::string>>& frames) {
    const std::string folder = art_folder + '/' + portable_name(name);
    for (std::size_t i = 0; i < frames.size(); ++i)
        files[fmt::format("{}/{:02}{}", folder, i, extension_of(frames[i].first))] = frames[i].second;
    return toml_string(folder);
}

std::string SpritePlan::add_frames(const std::string& name, const Image& sheet, const std::vector<Rect>& areas) {
    std::vector<std::pair<std::string, std::string>> frames;
    for (const Rect area : areas) frames.emplace_back(".png", encode_png(cropped(sheet, area)));
    return add_frames(name, frames);
}

void SpritePlan::set_color_key(std::optional<Color> color) {
    if (!color) return;
    keys.push_back({"color_key", fmt::format("\"#{:02x}{:02x}{:02x}\"", color->r, color->g, color->b),
                    "The background's colour, which becomes transparent."});
}

void SpritePlan::doubt_cuts(const Image& sheet, const SheetGrid& grid, const std::string& path) {
    if (cut_share(sheet, grid) < 0.2) return;
    doubts.push_back(fmt::format(
        R"(frames of {}x{} cut through the figures of "{}", or those touch; if they are cut, change `frame` or give --frame WxH)",
        grid.cell.width, grid.cell.height, path));
}

std::string SpritePlan::toml() const {
    std::string text;
    for (const PlannedKey& key : keys) text += toml_line(key.name, key.value, key.comment);
    for (const PlannedClip& clip : clips) {
        std::vector<std::string> entries;
        for (const PlannedKey& key : clip.keys) entries.push_back(key.name + " = " + key.value);
        text += toml_line("clips." + toml_key(clip.direction.empty() ? clip.name : clip.name + '_' + clip.direction),
                          fmt::format("{{ {} }}", fmt::join(entries, ", ")), clip.comment);
    }
    return text;
}

std::string toml_key(const std::string& name) {
    const auto is_bare = [](char c) { return is_ascii_letter(c) || is_ascii_digit(c) || c == '_'; };
    return std::ranges::all_of(name, is_bare) ? name : toml_string(name);
}

std::string toml_pair(int a, int b) { return fmt::format("[{}, {}]", a, b); }
std::string toml_words(const std::vector<std::string>& words) {
    return fmt::format("[\"{}\"]", fmt::join(words, "\", \""));
}

std::vector<PlannedKey> grid_keys(const SheetGrid& grid) {
    std::vector<PlannedKey> keys{
        {"frame", toml_pair(grid.cell.width, grid.cell.height), "The size of one frame, in pixels."}};
    if (grid.margin != Point{})
        keys.push_back({"margin", toml_pair(grid.margin.x, grid.margin.y), "The space before the first frame."});
    if (grid.spacing != Point{})
        keys.push_back({"spacing", toml_pair(grid.spacing.x, grid.spacing.y), "The space between frames."});
    return keys;
}

PlannedKey frames_key(const std::vector<int>& cells) {
    if (cells.back() - cells.front() + 1 == std::ssize(cells))
        return {"frames", toml_pair(cells.front(), cells.back())};
    return {"sequence", fmt::format("[{}]", fmt::join(cells, ", "))};
}

}  // namespace bestiary::tools::packs
