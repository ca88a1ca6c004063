#include <bestiary/export.h>

#include <list>

#include <bestiary/bake.h>
#include <fmt/core.h>
#include <zip.h>

#include "core/files.h"
#include "core/hash.h"

namespace bestiary {
namespace {

namespace fs = std::filesystem;
using Files = std::map<std::string, std::string>;

// In the page, and at the zip's end: it tells an earlier export from the user's own files.
constexpr std::string_view mark = "Exported by Bestiary";

std::string as_html(std::string_view text) {
    std::string html;
    for (const char c : text) {
        const bool is_markup = std::string_view("<>&\"'").find(c) != std::string_view::npos;
        html += is_markup ? fmt::format("&#{};", static_cast<int>(c)) : std::string(1, c);
    }
    return html;
}

// In one pass, so that a value that looks like a {{hole}} stays as it is.
std::string filled(std::string page, const std::map<std::string, std::string>& values) {
    for (std::size_t at = page.find("{{"); at != std::string::npos; at = page.find("{{", at)) {
        const std::size_t length = page.find("}}", at) + 2 - at;
        const auto found = values.find(page.substr(at + 2, length - 4));
        const std::string html = found != values.end() ? as_html(found->second) : "{{";
        page.replace(at, found != values.end() ? length : 2, html);
        at += html.size();
    }
    return page;
}

Result<std::string> zipped(const Files& files) {
    const std::unique_ptr<zip_source_t, void (*)(zip_source_t*)> memory(
        zip_source_buffer_create(nullptr, 0, 0, nullptr), zip_source_free);
    const Problem failed{{}, "cannot make the zip"};
    zip_t* zip = memory ? zip_open_from_source(memory.get(), ZIP_TRUNCATE, nullptr) : nullptr;
    if (zip == nullptr) return failed;
    zip_source_keep(memory.get());
    bool whole = zip_set_archive_comment(zip, mark.data(), static_cast<zip_uint16_t>(mark.size())) == 0;
    for (const auto& [name, bytes] : files) {
        const zip_int64_t index =
            zip_file_add(zip, name.c_str(), zip_source_buffer(zip, bytes.data(), bytes.size(), 0), 0);
        constexpr zip_uint32_t readable_by_all = 0100644U << 16;
        whole = whole && index >= 0 &&
                zip_file_set_external_attributes(zip, index, 0, ZIP_OPSYS_UNIX, readable_by_all) == 0;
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

std::optional<fs::path> file_in_the_way(const Files& files, const fs::path& folder, const fs::path& zip) {
    // Only at its end, where its comment is: an archive of the user's may hold an export.
    if (is_there(zip) && !bytes_of(zip).ends_with(mark)) return zip;
    if (bytes_of(folder / "index.html").find(mark) != std::string::npos) return std::nullopt;
    for (const auto& [name, bytes] : files) {
        if (is_there(folder / name)) return folder / name;
    }
    return std::nullopt;
}

// None takes its name until all are written, so a full disk leaves the earlier export as it was.
Result<Done> write_together(const Files& files, const fs::path& folder, const fs::path& zip,
                            const std::string& packed) {
    std::list<OutputFile> outputs;
    for (const auto& [name, bytes] : files) outputs.emplace_back(folder / name).write(bytes);
    outputs.emplace_back(zip).write(packed);
    for (OutputFile& output : outputs) {
        output.close();
        if (output.failed()) return output.commit();
    }
    for (OutputFile& output : outputs) {
        if (Result<Done> committed = output.commit(); !committed) return committed;
    }
    return Done{};
}

}  // namespace

Result<Files> web_files(const Content& content, const fs::path& runtime, const BakeCache& cache) {
    Files files;
    for (const char* name : {"index.html", "game.js", "game.wasm"}) {
        if (!is_there(runtime / name)) {
            return Problem{{runtime.string()},
                           fmt::format("the web runtime is not here; build the CMake target {}, as ./run does",
                                       runtime.filename().string())};
        }
        Result<std::string> bytes = read_file(runtime / name);
        if (!bytes) return bytes.problems();
        files[name] = std::move(*bytes);
    }
    Result<std::string> bundle = make_bundle(content, cache);
    if (!bundle) return bundle.problems();
    files["game.bundle"] = std::move(*bundle);

    // Each address changes with its file, so that a cache never mixes two exports.
    const auto address = [&](const std::string& name) {
        return fmt::format("{}?{:016x}", name, hash_bytes(files[name].data(), files[name].size()));
    };
    files["index.html"] = filled(files["index.html"],
                                 {{"mark", std::string(mark)},
                                  {"name", content.name()},
                                  {"script", address("game.js")},
                                  {"wasm", address("game.wasm")},
                                  {"bundle", address("game.bundle")},
                                  {"bytes", std::to_string(files["game.wasm"].size() + files["game.bundle"].size())}});
    return files;
}

Result<fs::path> export_web(const Content& content, const fs::path& runtime, const fs::path& folder,
                            const BakeCache& cache) {
    const Result<Files> files = web_files(content, runtime, cache);
    if (!files) return files.problems();
    const Result<std::string> packed = zipped(*files);
    if (!packed) return packed.problems();

    std::error_code error;
    // "site/" and "." have names too.
    fs::path zip = (folder / "").lexically_normal().parent_path();
    if (zip.empty() || zip.filename() == "..")
        zip = (fs::absolute(folder, error) / "").lexically_normal().parent_path();
    zip += ".zip";
    if (const std::optional<fs::path> taken = file_in_the_way(*files, folder, zip)) {
        return Problem{{taken->string()}, "this is not from an earlier export; move it, or export to another folder"};
    }
    const bool is_new = fs::create_directories(folder, error);
    if (error) return Problem{{folder.string()}, "cannot make this folder: " + error.message()};
    const Result<Done> written = write_together(*files, folder, zip, *packed);
    if (written) return zip;
    if (is_new) fs::remove(folder, error);
    return written.problems();
}

}  // namespace bestiary
