// The files of a game being baked. Paths are relative to its folder.
#pragma once

#include <cstdint>
#include <filesystem>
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

// These three take either kind of slash.
std::string folder_of(const std::string& path);
std::string path_from(const std::string& folder, const std::string& path);
bool is_same_path(const std::string& a, const std::string& b);

// What the paths in a TOML file start from.
std::filesystem::path game_folder_of(const std::filesystem::path& definition);
// By its extension, so that a text is refused before it is read.
std::int64_t byte_limit_for(const std::string& name);

class GameFiles {
public:
    struct Question {
        enum class Type : std::uint8_t { read, exists, is_folder, files, folders };

        Type type = Type::read;
        std::string path;
        std::uint64_t answer = 0;  // A hash.

        static void members(auto& self, auto& visit) { visit(self.type, self.path, self.answer); }
    };

    // `in_memory` holds files that are read in place of any on disk, and must outlive this. With an empty `folder`
    // there are no others.
    GameFiles(std::filesystem::path folder, const std::map<std::string, std::string>& in_memory);
    // `source` must outlive this.
    explicit GameFiles(const GameSource& source);

    // A failure is reported at the place that names the file. Letter case and the kind of slash need not match.
    std::optional<std::string> read(const Located& path, Problems& problems,
                                    std::int64_t max_bytes = limits::binary_bytes) const;
    bool exists(const std::string& path) const;
    // Its whole path once all links are followed, or an empty path if it is not on the disk.
    std::filesystem::path place_on_disk(const std::string& path) const;
    // The names of the files directly in a folder, sorted, without hidden ones.
    std::vector<std::string> list(const std::string& folder) const;
    // The same of the folders in it.
    std::vector<std::string> list_folders(const std::string& folder) const;
    bool is_folder(const std::string& path) const;

    // A mistake for each folder that it was asked to list and could not, and that so seemed empty.
    Problems unlisted() const;

    // The real path of each file that was read from outside both the folder and the places that the maker allowed.
    std::vector<std::string> read_from_outside() const {
        return {read_from_outside_.begin(), read_from_outside_.end()};
    }

    // Stops the warnings about such files. It is for art that is opened by itself, and so has no game to be outside of.
    void allow_outside() { warns_of_outside_ = false; }

    // For a command that is about to write this file, and so must not need it.
    void refuse_to_read(std::filesystem::path file) { refused_ = std::move(file); }

    // Equal for files that are found in the same way.
    std::string identity() const;
    // All that is asked between the two calls.
    void note_questions() const { questions_.emplace(); }
    std::vector<Question> take_questions() const {
        return std::exchange(questions_, {}).value_or(std::vector<Question>());
    }
    bool still_answers(const Question& question) const;
    // Adds all that it looks at on the disk from now on.
    void stamp_into(FileStamps& stamps) { stamps_ = &stamps; }

private:
    template <typename Answer>
    Answer noted(Question::Type type, const std::string& path, Answer answer) const;
    bool is_in_allowed_place(const std::filesystem::path& file) const;
    bool finds_folder(const std::string& path) const;
    std::vector<std::filesystem::path> matches_on_disk(const std::string& path) const;
    std::vector<std::string> entries(const std::string& folder, bool folders) const;

    bool warns_of_outside_ = true;
    std::filesystem::path refused_;
    std::filesystem::path folder_;
    std::vector<std::filesystem::path> allowed_;
    mutable std::set<std::string> read_from_outside_;
    const std::map<std::string, std::string>& in_memory_;
    mutable std::optional<std::vector<Question>> questions_;
    mutable std::map<std::string, std::error_code> unlisted_;
    FileStamps* stamps_ = nullptr;
};

}  // namespace bestiary::baker
