// Finds the image that an atlas, a tileset or another such file names. Editors write the path that the image had on the
// artist's machine, and engines often keep data and images in separate folders, so the path as written may lead
// nowhere.
#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "import/import_job.h"

namespace bestiary::importers {

struct FoundImage {
    std::string path;  // Relative to the imported file's folder.
    std::string bytes;
    std::string warning;  // Not empty if the choice is a guess that the user should hear of.
};

// One search serves all the images of an import, so that each folder is listed once.
class ImageSearch {
public:
    explicit ImageSearch(ImportJob& job) : job_(job) {}
    // Searches in the same way for files that are not images. `what` names them in warnings, such as "tileset", and
    // `extensions` are theirs, in lower case and with the dot.
    ImageSearch(ImportJob& job, std::string what, std::vector<std::string> extensions)
        : job_(job), what_(std::move(what)), extensions_(std::move(extensions)) {}

    // Returns the first of these that exists, or nothing:
    //
    // 1. `path`, which is relative to the imported file's folder or absolute.
    // 2. A file of the same name in `folder`, which is where the file that names the image lies. It is relative to the
    //    imported file's folder, and is empty or ends in a slash.
    // 3. Each of `guesses`, with a warning.
    // 4. The last parts of `path`, such as "art/orc.png", in the imported file's folder or one above it.
    // 5. A file of the same name in a subfolder or a sibling folder, or else one that differs only in its extension.
    std::optional<FoundImage> find(const std::string& path, const std::string& folder = "",
                                   const std::vector<std::string>& guesses = {});
    // Returns the paths of steps 1 to 3 that the last call of `find` tried, in quotes, for an error message.
    std::string tried() const;
    // Returns what `ImportJob::list_relative` does, and remembers it.
    const std::vector<std::string>& entries(const std::string& folder);
    // Returns the imported file's folder and those above it that are in the game, nearest first and at most `most`.
    // A folder that holds a file named `top_mark` is the last.
    std::vector<std::string> folders_above(std::size_t most, const std::string& top_mark = "");

private:
    // How far up the search of step 5 starts: in the file's own folder, its parent, and its parent's parent.
    static constexpr int max_climb = 2;
    using PathsByStem = std::multimap<std::string, std::string>;

    bool is_candidate(const std::string& name) const;
    std::string stand_in_warning(const std::string& wanted, const std::string& used) const;
    const PathsByStem& pictures_around(int climb);
    std::optional<FoundImage> find_by_last_parts(const std::string& path);
    std::optional<FoundImage> find_nearby(const std::string& path, bool needs_same_extension);

    ImportJob& job_;
    std::string what_ = "image";
    std::vector<std::string> extensions_;  // It is empty in a search for images.
    std::vector<std::string> tried_;
    std::map<std::string, std::vector<std::string>> entries_;
    std::array<std::optional<PathsByStem>, max_climb + 1> pictures_;
};

}  // namespace bestiary::importers
