// Gives the baker access to a game's files, whether they are on disk or in memory. Paths are relative to the game's
// folder. It also records which files were used, for the cache and for hot reload.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include <bestiary/bake.h>

#include "bake/cache/file_stamps.h"
#include "core/limits.h"
#include "core/paths.h"
#include "language/keys/keys.h"

namespace bestiary::baker {

// Each of these three path functions accepts both forward slashes and backslashes. `path_from` joins a folder and a
// path that is relative to it. `is_same_path` ignores letter case, and does not look at the disk.
std::string folder_of(const std::string& path);
std::string path_from(const std::string& folder, const std::string& path);
bool is_same_path(const std::string& a, const std::string& b);

// Removes the "#NAME" that picks one level of an LDtk project from a path.
std::string map_file_of(const std::string& map);
// Returns the folder that the paths in a TOML file are relative to. For a file directly in creatures/, that is the
// folder above. Otherwise it is the nearest folder with a game.toml, or else the file's own folder.
std::filesystem::path game_folder_of(const std::filesystem::path& definition);
// Returns the size limit for a file, which depends on its extension, so that an oversized text file is refused before
// it is read.
std::int64_t byte_limit_for(const std::string& name);

class GameFiles {
public:
    // One access to the files, and its result. Cached work is valid as long as each of its queries gives the same
    // result.
    struct Query {
        enum class Type : std::uint8_t { read, exists, is_folder, files, folders };

        Type type = Type::read;
        std::string path;
        std::uint64_t answer = 0;  // A hash of the result.

        static void members(auto& self, auto& visit) { visit(self.type, self.path, self.answer); }
    };

    // `in_memory` maps paths to contents. Its files take priority over those on disk, and it must outlive this object.
    // If `folder` is empty, nothing is read from disk.
    GameFiles(std::filesystem::path folder, const std::map<std::string, std::string>& in_memory);
    // `source` must outlive this object.
    explicit GameFiles(const GameSource& source);

    // Reads a whole file. A failure is reported at `path.place`. The path's letter case and slashes need not match
    // those on disk.
    std::optional<std::string> read(const Located& path, Problems& problems,
                                    std::int64_t max_bytes = limits::binary_bytes) const;
    bool exists(const std::string& path) const;
    // Returns the absolute path with every symbolic link resolved, or an empty path if the file is not on disk.
    std::filesystem::path real_path_on_disk(const std::string& path) const;
    // Returns the sorted names of the files directly in a folder, except hidden ones.
    std::vector<std::string> list(const std::string& folder) const;
    // Returns the sorted names of the subfolders directly in a folder, except hidden ones.
    std::vector<std::string> list_folders(const std::string& folder) const;
    bool is_folder(const std::string& path) const;
    // Whether a missing file may be looked for in this folder. A game never takes a file from outside its own folder
    // by guessing, unless GameSource::allow names the place.
    bool may_search(const std::string& folder) const;

    // Returns an error for each folder that could not be listed, and therefore appeared to be empty.
    Problems unlisted() const;

    // Returns the real path of each file that was read from outside both the game's folder and GameSource::allow.
    std::vector<std::string> read_from_outside() const {
        return {read_from_outside_.begin(), read_from_outside_.end()};
    }

    // Turns off the warning about files outside the game's folder. This is for tools that open art or a map on its own,
    // without a game.
    void allow_outside() { warns_of_outside_ = false; }

    // Makes it an error to read any file on disk whose real path fails `contains`, and allows every other. This is for
    // a stranger's files, whose paths and links may lead anywhere. `refusal` ends the error's message.
    void set_boundary(std::function<bool(const std::filesystem::path&)> contains, std::string refusal) {
        warns_of_outside_ = false;
        boundary_ = {std::move(contains), std::move(refusal)};
    }
    // Returns an error for each file that the boundary kept from being read.
    const Problems& refused_at_boundary() const { return refused_at_boundary_; }

    // Makes reading this file an error. A command calls this for its output file, so that it cannot overwrite one of
    // its inputs.
    void refuse_to_read(std::filesystem::path file) { refused_ = std::move(file); }

    // Returns a string that is equal for two GameFiles that resolve paths in the same way. It is part of each cache
    // key.
    std::string identity() const;
    // Starts recording queries. `take_questions` stops the recording and returns them.
    void record_queries() const { questions_.emplace(); }
    std::vector<Query> take_questions() const { return std::exchange(questions_, {}).value_or(std::vector<Query>()); }
    // Repeats a recorded query, and tells whether its result is unchanged.
    bool still_answers(const Query& question) const;
    // From now on, adds each file and folder that is accessed on disk to `stamps`.
    void stamp_into(FileStamps& stamps) { stamps_ = &stamps; }

private:
    struct Boundary {
        std::function<bool(const std::filesystem::path&)> contains;
        std::string refusal;
    };

    template <typename Answer>
    Answer noted(Query::Type type, const std::string& path, Answer answer) const;
    // Returns the real paths of the game's folder and of the allowed places. Finding them takes many system calls,
    // which are slow on Windows, so it is done once.
    const std::vector<std::filesystem::path>& real_roots() const;
    bool is_allowed(const std::filesystem::path& file) const;
    bool finds_folder(const std::string& path) const;
    std::vector<std::filesystem::path> matches_on_disk(const std::string& path) const;
    std::vector<std::string> entries(const std::string& folder, bool folders) const;

    bool warns_of_outside_ = true;
    std::filesystem::path refused_;
    std::filesystem::path folder_;
    std::vector<std::filesystem::path> allowed_;
    mutable std::optional<std::vector<std::filesystem::path>> real_roots_;
    mutable std::set<std::string> read_from_outside_;
    const std::map<std::string, std::string>& in_memory_;
    mutable std::optional<std::vector<Query>> questions_;
    mutable std::map<std::string, std::error_code> unlisted_;
    // The entries of each folder in which a name was not found as it was written. A bake asks about many files that do
    // not exist, such as the shadow of each clip.
    mutable std::map<std::filesystem::path, std::map<std::string, std::vector<std::filesystem::path>>>
        entries_by_folded_name_;
    FileStamps* stamps_ = nullptr;
    Boundary boundary_;
    mutable Problems refused_at_boundary_;
};

}  // namespace bestiary::baker
