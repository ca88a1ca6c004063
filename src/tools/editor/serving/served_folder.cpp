#include "tools/editor/serving/served_folder.h"

#include <algorithm>
#include <array>

#include <bestiary/tools/editor_site.h>
#include <fmt/core.h>
#include <utf8proc.h>

#include "core/files.h"
#include "core/hash.h"
#include "core/paths.h"
#include "core/text.h"

namespace bestiary::tools::serving {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t max_path_bytes = 1024;
constexpr const char* link_fault = "it is a link, which the editor does not follow";
constexpr const char* device_fault = "it is a pipe or a device";

// Windows takes these names for devices, in any folder and with any extension.
bool is_device_name(std::string_view name) {
    std::string stem = lower_case(name.substr(0, name.find('.')));
    stem.erase(stem.find_last_not_of(' ') + 1);
    if (stem.starts_with("com") || stem.starts_with("lpt")) {
        const std::string number = stem.substr(3);
        return (number.size() == 1 && parse_number<int>(number)) || number == "¹" || number == "²" || number == "³";
    }
    constexpr std::array devices{"con", "prn", "aux", "nul", "conin$", "conout$"};
    return std::ranges::find(devices, stem) != devices.end();
}

// Windows gives a long name a second, short one, by which GIT~1 is .git.
bool is_short_name(std::string_view name) {
    const std::string_view stem = name.substr(0, name.find('.'));
    const std::size_t tilde = stem.rfind('~');
    return stem.size() <= 8 && tilde != std::string_view::npos && parse_number<int>(stem.substr(tilde + 1));
}

const char* fault_in_characters(std::string_view name) {
    for (bool is_first = true; !name.empty(); is_first = false) {
        utf8proc_int32_t code = 0;
        const utf8proc_ssize_t length = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(name.data()),
                                                         static_cast<utf8proc_ssize_t>(name.size()), &code);
        if (length <= 0) return "its name is not UTF-8";
        // macOS ignores some invisible characters, so one of them in front of .git would still name that folder.
        const bool is_ignored =
            (code >= 0x200c && code <= 0x206f && utf8proc_category(code) == UTF8PROC_CATEGORY_CF) || code == 0xfeff;
        if (code < ' ' || (is_first && is_ignored)) return "its name has an invisible character";
        name.remove_prefix(static_cast<std::size_t>(length));
    }
    return nullptr;
}

const char* fault_in_name(std::string_view name) {
    if (name.empty() || name == "..") return "it is not a plain path inside the game's folder";
    if (name.starts_with('.')) return "it is hidden, and the editor leaves hidden files alone";
    if (const char* fault = fault_in_characters(name)) return fault;
    if (name.find_first_of("\\:*?\"<>|") != std::string_view::npos) return "its name has one of \\ : * ? \" < > |";
    if (name.ends_with('.') || name.ends_with(' ')) return "its name ends in a dot or a space";
    return is_device_name(name) || is_short_name(name) ? "its name means something else on Windows" : nullptr;
}

Result<fs::path> path_without_links(const fs::path& folder, const std::string& path) {
    fs::path step = folder;
    for (const fs::path& part : fs::path(path)) {
        step /= part;
        if (is_link(step)) return Problem{{path}, link_fault};
    }
    if (std::error_code ignored; fs::is_other(step, ignored)) return Problem{{path}, device_fault};
    return step;
}

// A build folder or npm's packages can hold more files than the limit, and no game reads them.
bool is_tools_folder(const fs::path& folder) {
    std::error_code ignored;
    return folder.filename() == "node_modules" || fs::exists(folder / "CMakeCache.txt", ignored);
}

Result<Done> make_folder_of(const fs::path& file) {
    std::error_code error;
    fs::create_directories(file.parent_path(), error);
    if (error) return write_failure(file, error);
    return Done{};
}

}  // namespace

const char* fault_in_path(std::string_view path) {
    if (path.size() > max_path_bytes || std::ranges::count(path, '/') >= limits::nesting) return "its path is too long";
    if (path.empty() || path.ends_with('/')) return fault_in_name("");
    while (!path.empty()) {
        if (const char* fault = fault_in_name(take_until(path, "/"))) return fault;
    }
    return nullptr;
}

Result<fs::path> plain_path(const fs::path& folder, const std::string& path) {
    if (const char* fault = fault_in_path(path)) return Problem{{path}, fault};
    return path_without_links(folder, path);
}

std::string version_of(std::string_view bytes) { return fmt::format("{:016x}", hash_string(bytes)); }

ServedFolder::ServedFolder(const fs::path& folder) : folder_(normal_absolute_path(real_path(folder))) {}

Result<ServedFolder::Listing> ServedFolder::list() {
    Walk walk;
    if (const Result<Done> visited = visit("", walk); !visited) return visited.problems();
    std::erase_if(known_, [&](const auto& entry) { return !walk.listing.versions.contains(entry.first); });
    return std::move(walk.listing);
}

Result<Done> ServedFolder::visit(const std::string& below, Walk& walk) {
    std::error_code error, ignored;
    for (fs::directory_iterator entry(folder_ / below, error); !error && entry != fs::directory_iterator();
         entry.increment(error)) {
        const std::string name = entry->path().filename().string(), path = below + name;
        if (name.starts_with('.')) continue;
        const char* fault = is_link(entry->path()) ? link_fault : fault_in_path(path);
        if (fault != nullptr) {
            walk.listing.left_out[path] = fault;
        } else if (entry->is_regular_file(ignored)) {
            list_file(path, walk);
        } else if (entry->is_directory(ignored) && !is_tools_folder(entry->path())) {
            if (Result<Done> visited = visit(path + "/", walk); !visited) return visited;
        }
        if (++walk.entries > max_entries || walk.bytes > max_total_bytes)
            return Problem{{folder_.string()},
                           fmt::format("this folder passes the editor's limit of {} files or {} MiB; move out what the "
                                       "game does not use",
                                       max_entries, max_total_bytes >> 20)};
    }
    if (error && below.empty()) return Problem{{folder_.string()}, "cannot read it: " + error.message()};
    if (error && error != std::errc::no_such_file_or_directory)
        walk.listing.left_out[below] = "cannot read it: " + error.message();
    return Done{};
}

void ServedFolder::list_file(const std::string& path, Walk& walk) {
    const fs::path file = folder_ / path;
    std::error_code error;
    const std::uintmax_t size = fs::file_size(file, error);
    if (error) return;  // It has just been deleted.
    const std::int64_t stamp = modification_stamp(file);
    KnownFile& known = known_[path];
    const bool is_new = known.version.empty() || known.size != size || known.stamp != stamp;
    if (is_new || (known.read_again && Clock::now() > *known.read_again)) {
        const Result<std::string> bytes = read_file(file, max_request_bytes);
        if (!bytes) {
            walk.listing.left_out[path] = bytes.problems().front().message;
            return;
        }
        // A disk's clock may tick only every two seconds, and a second save in the same tick keeps the stamp.
        known = {size, stamp, version_of(*bytes)};
        if (is_new) known.read_again = Clock::now() + std::chrono::seconds(2);
    }
    walk.bytes += size;
    walk.listing.versions[path] = known.version;
}

Result<std::optional<std::string>> ServedFolder::read(const std::string& path) const {
    const Result<fs::path> file = plain_path(folder_, path);
    if (!file) return file.problems();
    std::error_code ignored;
    if (fs::status(*file, ignored).type() == fs::file_type::not_found) return std::optional<std::string>();
    Result<std::string> bytes = read_file(*file, max_request_bytes);
    if (!bytes) return Problem{{path}, bytes.problems().front().message};
    return std::optional(std::move(*bytes));
}

Result<Done> ServedFolder::write(const std::string& path, std::string_view bytes) {
    const Result<fs::path> file = plain_path(folder_, path);
    if (!file) return file.problems();
    if (std::error_code ignored; !fs::is_directory(folder_, ignored))
        return Problem{{folder_.string()}, "this folder has been moved or deleted"};
    known_.erase(path);
    const Result<Done> made = make_folder_of(*file);
    return made ? write_file(*file, bytes) : made;
}

Result<Done> ServedFolder::discard(const std::string& path) {
    const Result<fs::path> file = plain_path(folder_, path);
    if (!file) return file.problems();
    // The trash has numbered folders, and the file goes into the first that has room for its path.
    std::error_code error;
    for (int number = 1; number <= max_entries; ++number) {
        const Result<fs::path> kept = path_without_links(folder_, fmt::format("{}/{}/{}", trash, number, path));
        if (!kept) return kept.problems();
        if (fs::exists(*kept, error) || error == std::errc::not_a_directory) continue;
        if (Result<Done> made = make_folder_of(*kept); !made) return made;
        const fs::path ignore_list = folder_ / trash / ".gitignore";
        if (!fs::exists(fs::symlink_status(ignore_list, error))) {
            if (Result<Done> written = write_file(ignore_list, "*\n"); !written) return written;
        }
        error.clear();
        replace_file(*file, *kept, error);
        if (error) return Problem{{path}, "cannot delete it: " + error.message()};
        for (fs::path above = fs::path(path).parent_path(); !above.empty() && fs::remove(folder_ / above, error);)
            above = above.parent_path();
        return Done{};
    }
    return Problem{{path}, fmt::format("cannot delete it: the folder {} is full; empty it", trash)};
}

}  // namespace bestiary::tools::serving
