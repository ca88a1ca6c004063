#include "bake/file_set.h"

#include <list>
#include <vector>

#include "core/files.h"

namespace bestiary {
namespace {

// Those that are still empty at its end are taken away again.
class NewFolders {
public:
    ~NewFolders() {
        std::error_code ignored;
        for (auto folder = made_.rbegin(); folder != made_.rend(); ++folder) std::filesystem::remove(*folder, ignored);
    }

    Result<Done> make(const std::filesystem::path& folder) {
        std::error_code error;
        if (folder.empty() || std::filesystem::is_directory(folder, error)) return Done{};
        if (Result<Done> parent = folder.has_relative_path() ? make(folder.parent_path()) : Done{}; !parent)
            return parent;
        if (std::filesystem::create_directory(folder, error)) made_.push_back(folder);
        if (error) return Problem{{folder.string()}, "cannot make this folder: " + error.message()};
        return Done{};
    }

private:
    std::vector<std::filesystem::path> made_;
};

}  // namespace

Result<std::filesystem::path> folder_to_write(const std::filesystem::path& typed) {
    if (typed.empty()) return Problem{{}, "the folder's name is empty; write . for this one"};
    return typed.lexically_normal();
}

std::filesystem::path whole_path(const std::filesystem::path& path) {
    std::error_code ignored;
    const std::filesystem::path whole = std::filesystem::absolute(path, ignored).lexically_normal();
    return whole.has_filename() ? whole : whole.parent_path();
}

Result<Done> write_together(const FileSet& files, const std::filesystem::path& folder, const std::string& program) {
    NewFolders folders;
    std::list<OutputFile> outputs;
    for (const auto& [name, bytes] : files) {
        const std::filesystem::path path = (folder / name).lexically_normal();
        if (Result<Done> made = folders.make(path.parent_path()); !made) return made;
        OutputFile& output = outputs.emplace_back(path);
        output.write(bytes);
        if (name == program) output.make_runnable();
        output.close();
        if (output.failed()) return output.commit();
    }
    for (OutputFile& output : outputs) {
        if (Result<Done> committed = output.commit(); !committed) return committed;
    }
    return Done{};
}

}  // namespace bestiary
