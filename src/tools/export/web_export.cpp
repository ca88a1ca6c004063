// Exports a game, or the viewer, as a web page: the prebuilt runtime, the game's bundle and a filled-in index.html.
#include <bestiary/tools/export.h>

#include <algorithm>

#include <bestiary/bake.h>
#include <fmt/core.h>

#include "audio/sound_layout.h"
#include "bake/bundle_files.h"
#include "core/bytes.h"
#include "core/files.h"
#include "core/hash.h"
#include "draw/icon.h"
#include "import/binary.h"
#include "import/image/png.h"
#include "model/bundle/parts.h"
#include "model/game.h"
#include "tools/export/export_folder.h"

namespace bestiary {

using namespace tools;

namespace {

namespace fs = std::filesystem;

std::string escape_html(std::string_view text) {
    std::string html;
    for (const char c : text) {
        const bool is_markup = std::string_view("<>&\"'").find(c) != std::string_view::npos;
        html += is_markup ? fmt::format("&#{};", static_cast<int>(c)) : std::string(1, c);
    }
    return html;
}

// Replaces each {{placeholder}} with its value, escaped for HTML. It makes one pass, so a value that looks like a
// placeholder is left as it is.
std::string fill_placeholders(std::string page, const std::map<std::string, std::string>& values) {
    for (std::size_t at = page.find("{{"); at != std::string::npos; at = page.find("{{", at)) {
        const std::size_t length = page.find("}}", at) + 2 - at;
        const auto found = values.find(page.substr(at + 2, length - 4));
        const std::string html = found != values.end() ? escape_html(found->second) : "{{";
        page.replace(at, found != values.end() ? length : 2, html);
        at += html.size();
    }
    return page;
}

std::string icon_url(const Content& content) {
    const Image icon = draw::draw_icon(content, 96);
    return icon.pixels.empty() ? "data:,"
                               : "data:image/png;base64," + importers::to_base64(importers::encode_png(icon));
}

Result<std::string> read_runtime_file(const fs::path& runtime, const char* name) {
    if (std::error_code ignored; !fs::exists(runtime / name, ignored))
        return missing_runtime(runtime, "web", runtime.filename().string());
    return read_file(runtime / name);
}

// Returns what to append to game.wasm: a custom section that holds the smallest mixer that can play all the sounds.
Result<std::string> mixer_section(const std::vector<Sound>& sounds, const fs::path& runtime) {
    if (sounds.empty()) return std::string();
    const bool needs_full_mixer = std::any_of(sounds.begin(), sounds.end(), [](const Sound& sound) {
        const std::optional<audio::SoundLayout> layout = audio::read_sound_layout(sound.file);
        return layout && (layout->format == audio::SoundFormat::mp3 || layout->format == audio::SoundFormat::flac);
    });
    const Result<std::string> mixer = read_runtime_file(runtime, needs_full_mixer ? "full_mixer.wasm" : "mixer.wasm");
    if (!mixer) return mixer.problems();
    // WebAssembly puts a varint in front of a name or a section, as `text` does.
    constexpr std::uint8_t custom_section_id = 0;
    ByteWriter contents, section;
    contents.text("mixer");
    contents.raw(*mixer);
    section.fixed(custom_section_id, 1);
    section.text(contents.bytes());
    return std::string(section.bytes());
}

// Returns the files of a page. `query` is the default query string, for parameters that the page's URL does not give.
Result<FileSet> page_files(const Content& content, const fs::path& runtime, const BakeCache& cache,
                           const std::string& query, std::string_view marker) {
    FileSet files;
    for (const char* name : {"index.html", "game.js", "game.wasm"}) {
        Result<std::string> bytes = read_runtime_file(runtime, name);
        if (!bytes) return bytes.problems();
        files[name] = std::move(*bytes);
    }
    const Result<std::string> mixer = mixer_section(game_of(content).package.sounds, runtime);
    if (!mixer) return mixer.problems();
    files["game.wasm"] += *mixer;
    const Result<std::vector<std::string>> parts = baker::make_bundle_files(content, cache);
    if (!parts) return parts.problems();
    // The viewer can show any level at any moment, so its bundle stays whole.
    for (const std::string& part : *parts) {
        const bool is_later = &part != &parts->front() && marker != viewer_marker;
        files[is_later ? bundle::part_file_name(hash_string(part)) : "game.bundle"] += part;
    }

    // Each URL includes a hash of its file, so that a browser's cache never mixes two exports.
    const auto url = [&](const std::string& name) {
        return fmt::format("{}?{:016x}", name, hash_bytes(files[name].data(), files[name].size()));
    };
    files["index.html"] = fill_placeholders(
        files["index.html"], {{"mark", std::string(marker)},
                              {"name", content.name()},
                              {"icon", icon_url(content)},
                              {"query", query},
                              {"script", url("game.js")},
                              {"wasm", url("game.wasm")},
                              {"bundle", url("game.bundle")},
                              {"bytes", std::to_string(files["game.wasm"].size() + files["game.bundle"].size())}});
    return files;
}

// Removes the parts of earlier exports. A file counts as one only if its name holds the hash of its bytes.
void remove_old_parts(const fs::path& folder, const FileSet& files) {
    std::error_code error;
    std::vector<fs::path> old;
    for (fs::directory_iterator entry(folder, error); entry != fs::directory_iterator(); entry.increment(error)) {
        const std::string name = entry->path().filename().string();
        if (files.contains(name) || name.size() != bundle::part_file_name(0).size() || !name.ends_with(".bundle"))
            continue;
        const Result<std::string> bytes = read_file(entry->path());
        if (bytes && name == bundle::part_file_name(hash_string(*bytes))) old.push_back(entry->path());
    }
    for (const fs::path& path : old) fs::remove(path, error);
}

Result<fs::path> write_page(Result<FileSet> files, const fs::path& folder, std::string_view marker) {
    if (!files) return files.problems();
    const Export page{.files = std::move(*files), .marker_file = "index.html", .marker = marker};
    Result<fs::path> zip = write_export(page, folder);
    if (zip) remove_old_parts(*folder_to_write(folder), page.files);
    return zip;
}

}  // namespace

Result<FileSet> web_files(const Content& content, const fs::path& runtime, const BakeCache& cache) {
    return page_files(content, runtime, cache, "", export_marker);
}

Result<fs::path> export_web(const Content& content, const fs::path& runtime, const fs::path& folder,
                            const BakeCache& cache) {
    return write_page(web_files(content, runtime, cache), folder, export_marker);
}

Result<fs::path> export_viewer(const Exhibit& exhibit, const fs::path& runtime, const fs::path& folder,
                               const BakeCache& cache) {
    std::string query = exhibit.creature == KindId::none ? "" : "creature=";
    for (const char c : query.empty() ? std::string() : game_of(exhibit.content).kind(exhibit.creature).name)
        query += fmt::format("%{:02x}", static_cast<unsigned char>(c));
    if (query.empty() && !exhibit.levels.empty()) query = fmt::format("level={}", exhibit.levels.front());
    return write_page(page_files(exhibit.content, runtime, cache, query, viewer_marker), folder, viewer_marker);
}

}  // namespace bestiary
