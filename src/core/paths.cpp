#include "core/paths.h"

#include "core/text.h"

namespace bestiary::core {

namespace fs = std::filesystem;

bool is_inside(const fs::path& path, const fs::path& folder) {
    const fs::path relative = real_path(path).lexically_relative(real_path(folder));
    return !relative.empty() && *relative.begin() != "..";
}

std::optional<fs::path> game_around(const fs::path& file) {
    std::error_code ignored;
    for (fs::path folder = file.parent_path(); folder.has_relative_path(); folder = folder.parent_path()) {
        if (fs::exists(folder / "game.toml", ignored)) return folder;
    }
    return std::nullopt;
}

std::string_view without_outside_folders(std::string_view text) {
    constexpr std::string_view slashes = "/\\";
    const std::size_t last_slash = text.find_last_of(slashes);
    if (last_slash == std::string_view::npos) return text;

    const std::size_t first_slash = text.find_first_of(slashes);
    const bool has_drive_letter = first_slash == 2 && text[1] == ':';
    bool is_outside = first_slash == 0 || has_drive_letter;
    bool names_a_folder = false;
    int depth = 0;
    for (std::string_view rest = text.substr(0, last_slash); !rest.empty();) {
        const std::string_view part = take_until(rest, slashes);
        if (part == "..") {
            if (--depth < 0) is_outside = true;
        } else if (!part.empty() && part != ".") {
            ++depth;
            names_a_folder = true;
        }
    }
    return is_outside && names_a_folder ? text.substr(last_slash + 1) : text;
}

std::filesystem::path normal_absolute_path(const std::filesystem::path& path) {
    const std::filesystem::path whole = normal_path(absolute_path(path));
    return whole.has_filename() ? whole : whole.parent_path();
}

}  // namespace bestiary::core
