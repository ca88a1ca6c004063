#include "tools/export/zip_file.h"

#include <algorithm>
#include <memory>

#include <fmt/core.h>
#include <zip.h>

#include "bake/game_files.h"

namespace bestiary::tools {

Result<std::string> write_zip(const FileSet& files, std::string_view comment, std::string_view program) {
    const std::unique_ptr<zip_source_t, void (*)(zip_source_t*)> memory(
        zip_source_buffer_create(nullptr, 0, 0, nullptr), zip_source_free);
    const Problem failed{{}, "cannot make the zip"};
    zip_t* zip = memory ? zip_open_from_source(memory.get(), ZIP_TRUNCATE, nullptr) : nullptr;
    if (zip == nullptr) return failed;
    zip_source_keep(memory.get());
    bool ok = zip_set_archive_comment(zip, comment.data(), static_cast<zip_uint16_t>(comment.size())) == 0;
    for (const auto& [name, bytes] : files) {
        const zip_int64_t index =
            zip_file_add(zip, name.c_str(), zip_source_buffer(zip, bytes.data(), bytes.size(), 0), 0);
        const zip_uint32_t mode = (name == program ? 0100755U : 0100644U) << 16;
        ok = ok && index >= 0 && zip_file_set_external_attributes(zip, index, 0, ZIP_OPSYS_UNIX, mode) == 0;
    }
    if (!ok || zip_close(zip) != 0) {
        zip_discard(zip);
        return failed;
    }
    zip_stat_t stat;
    if (zip_source_stat(memory.get(), &stat) != 0 || zip_source_open(memory.get()) != 0) return failed;
    std::string bytes(stat.size, '\0');
    if (zip_source_read(memory.get(), bytes.data(), stat.size) != static_cast<zip_int64_t>(stat.size)) return failed;
    return bytes;
}

Result<FileSet> read_zip(std::string_view bytes, const std::function<bool(const std::string& path)>& is_wanted,
                         std::int64_t max_bytes) {
    const auto refuse = [](std::string why) { return Problem{{}, std::move(why)}; };
    zip_source_t* source = zip_source_buffer_create(bytes.data(), bytes.size(), 0, nullptr);
    const std::unique_ptr<zip_t, void (*)(zip_t*)> zip(
        source != nullptr ? zip_open_from_source(source, ZIP_RDONLY, nullptr) : nullptr, zip_discard);
    if (!zip) {
        zip_source_free(source);
        return refuse("this zip file is damaged or incomplete; download it again");
    }
    const zip_int64_t count = zip_get_num_entries(zip.get(), 0);
    if (count > max_zip_entries)
        return refuse(fmt::format("it passes the limit of {} files and folders", max_zip_entries));

    // A path is resolved below a made-up folder, so that one which climbs out of it can be recognised.
    constexpr std::string_view top = "archive/";
    std::map<std::string, zip_stat_t> wanted;
    auto room = static_cast<std::uint64_t>(max_bytes);
    for (zip_int64_t i = 0; i < count; ++i) {
        zip_stat_t entry;
        if (zip_stat_index(zip.get(), i, 0, &entry) != 0) continue;
        const std::string name = entry.name, below = path_from("", fmt::format("{}{}", top, name));
        const bool is_folder = name.ends_with('/') || name.ends_with('\\');
        if (is_folder || !below.starts_with(top) || below.find("__MACOSX") != std::string::npos) continue;
        const std::string path = below.substr(top.size());
        if (!is_wanted(path)) continue;
        if (entry.size > room)
            return refuse(fmt::format(
                "its files take more than {} MB; unpack it, and use only the folder that you need", max_bytes >> 20));
        room -= entry.size;
        wanted[path] = entry;
    }
    FileSet files;
    for (const auto& [path, entry] : wanted) {
        const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> file(zip_fopen_index(zip.get(), entry.index, 0),
                                                                     zip_fclose);
        std::string& contents = files[path] = std::string(entry.size, '\0');
        if (!file || zip_fread(file.get(), contents.data(), entry.size) != static_cast<zip_int64_t>(entry.size))
            return refuse(
                fmt::format("cannot unpack \"{}\"; unpack the zip file yourself, and name its folder", entry.name));
    }
    return files;
}

Result<FileSet> read_zip_file(const std::filesystem::path& path, std::int64_t max_bytes) {
    const Result<std::string> bytes = read_file(path);
    if (!bytes) return bytes.problems();
    return read_zip(*bytes, [](const std::string& /*path*/) { return true; }, max_bytes);
}

}  // namespace bestiary::tools
