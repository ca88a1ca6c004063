#include "bake/export_folder.h"

#include <memory>
#include <optional>

#include <bestiary/export.h>
#include <fmt/format.h>
#include <zip.h>

#include "content/payload.h"
#include "core/files.h"
#include "core/program_path.h"

namespace bestiary {
namespace {

namespace fs = std::filesystem;

Result<std::string> zipped(const Export& made) {
    const std::unique_ptr<zip_source_t, void (*)(zip_source_t*)> memory(
        zip_source_buffer_create(nullptr, 0, 0, nullptr), zip_source_free);
    const Problem failed{{}, "cannot make the zip"};
    zip_t* zip = memory ? zip_open_from_source(memory.get(), ZIP_TRUNCATE, nullptr) : nullptr;
    if (zip == nullptr) return failed;
    zip_source_keep(memory.get());
    bool whole = zip_set_archive_comment(zip, made.mark.data(), static_cast<zip_uint16_t>(made.mark.size())) == 0;
    for (const auto& [name, bytes] : made.files) {
        const zip_int64_t index =
            zip_file_add(zip, name.c_str(), zip_source_buffer(zip, bytes.data(), bytes.size(), 0), 0);
        const zip_uint32_t mode = (name == made.program ? 0100755U : 0100644U) << 16;
        whole = whole && index >= 0 && zip_file_set_external_attributes(zip, index, 0, ZIP_OPSYS_UNIX, mode) == 0;
    }
    if (!whole || zip_close(zip) != 0) {
        zip_discard(zip);
        return failed;
    }
    zip_stat_t stat;
    if (zip_source_stat(memory.get(), &stat) != 0 || zip_source_open(memory.get()) != 0) return failed;
    std::string bytes(stat.size, '\0');
    if (zip_source_read(memory.get(), bytes.data(), stat.size) != static_cast<zip_int64_t>(stat.size)) return failed;
    return bytes;
}

bool is_there(const fs::path& path) {
    std::error_code ignored;
    return fs::exists(path, ignored);
}

std::string bytes_of(const fs::path& path) {
    Result<std::string> bytes = read_file(path);
    return bytes ? std::move(*bytes) : "";
}

std::optional<fs::path> file_in_the_way(const Export& made, const fs::path& folder, const fs::path& zip) {
    // Only at its end, where its comment is: an archive of the user's may hold an export.
    if (is_there(zip) && !bytes_of(zip).ends_with(made.mark)) return zip;
    // A program is named after its game, so an earlier export's mark does not vouch for it.
    fs::path program = folder / made.program;
    if (!made.program.empty() && is_there(program) && !payload_of(bytes_of(program))) return program;
    if (bytes_of(folder / made.marked).find(made.mark) != std::string::npos) return std::nullopt;
    // The zip is then that of another kind of export.
    if (std::error_code ignored; is_there(zip) && is_there(folder) && !fs::is_empty(folder, ignored)) return zip;
    for (const auto& [name, bytes] : made.files) {
        if (is_there(folder / name)) return folder / name;
    }
    return std::nullopt;
}

}  // namespace

Result<fs::path> write_export(Export made, const fs::path& typed) {
    const Result<fs::path> found = folder_to_write(typed);
    if (!found) return found.problems();
    const fs::path& folder = *found;
    Result<std::string> packed = zipped(made);
    if (!packed) return packed.problems();

    fs::path zip = (folder / "").lexically_normal().parent_path();
    if (zip.empty() || zip.filename() == "..") zip = whole_path(folder);
    zip += ".zip";
    if (const std::optional<fs::path> taken = file_in_the_way(made, folder, zip))
        return Problem{{taken->string()},
                       "this is not from an earlier export of this kind; move it, or export to another folder"};

    made.files["../" + zip.filename().string()] = std::move(*packed);
    if (const Result<Done> written = write_together(made.files, folder, made.program); !written)
        return written.problems();
    return zip;
}

Problem missing_runtime(const fs::path& runtime, std::string_view kind) {
    return {{runtime.string()},
            fmt::format("the {} runtime is not here; build the CMake target {}, as ./run does", kind,
                        runtime.filename().string())};
}

fs::path runtime_folder(Runtime runtime) {
    const char* kind = runtime == Runtime::web ? "web" : runtime == Runtime::desktop ? "desktop" : "viewer";
    const fs::path program = program_path().replace_extension(), beside = fs::path(program) += fmt::format("-{}", kind);
    const fs::path installed = program.parent_path().parent_path() / "lib" / program.filename() / kind;
    return !is_there(beside) && is_there(installed) ? installed : beside;
}

}  // namespace bestiary
