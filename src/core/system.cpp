#include "core/system.h"

#include <array>
#include <cerrno>
#include <cstdlib>
#include <string>

#ifdef _WIN32
#include <io.h>
#include <windows.h>
#else
#include <sys/file.h>
#endif
#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

namespace bestiary::core {

namespace fs = std::filesystem;

#ifdef _WIN32

namespace {

constexpr DWORD max_path_length = 32'768;

// Returns where an existing file or folder really is, or an empty path if it cannot be opened.
fs::path final_path(const fs::path& path) {
    const HANDLE file = CreateFileW(path.c_str(), 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
                                    OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, nullptr);
    if (file == INVALID_HANDLE_VALUE) return {};
    std::wstring name(max_path_length, L'\0');
    name.resize(GetFinalPathNameByHandleW(file, name.data(), max_path_length, 0));
    CloseHandle(file);
    // Windows answers with \\?\C:\folder, or with \\?\UNC\server\share.
    if (name.starts_with(LR"(\\?\UNC\)")) return L'\\' + name.substr(7);
    return name.empty() ? name : name.substr(4);
}

}  // namespace

fs::path program_path() {
    std::wstring name(max_path_length, L'\0');
    name.resize(GetModuleFileNameW(nullptr, name.data(), max_path_length));
    return real_path(name);
}

std::int64_t modification_stamp(const fs::path& path) {
    WIN32_FILE_ATTRIBUTE_DATA data{};
    GetFileAttributesExW((is_link(path) ? real_path(path) : path).c_str(), GetFileExInfoStandard, &data);
    return std::int64_t{data.ftLastWriteTime.dwHighDateTime} << 32 | data.ftLastWriteTime.dwLowDateTime;
}

// Symbolic links and junctions are the reparse points that Windows calls "name surrogates". Other reparse points, such
// as OneDrive's files, are not links.
bool is_link(const fs::path& path) {
    const DWORD attributes = GetFileAttributesW(path.c_str());
    if (attributes == INVALID_FILE_ATTRIBUTES || (attributes & FILE_ATTRIBUTE_REPARSE_POINT) == 0) return false;
    WIN32_FIND_DATAW data{};
    const HANDLE search = FindFirstFileW(path.c_str(), &data);
    if (search != INVALID_HANDLE_VALUE) FindClose(search);
    return IsReparseTagNameSurrogate(data.dwReserved0) != 0;
}

fs::path normal_path(const fs::path& path) {
    if (!is_network_path(path)) return path.lexically_normal();
    return L'\\' + fs::path(path.native().substr(1)).lexically_normal().native();
}

fs::path absolute_path(const fs::path& path) {
    std::wstring name(max_path_length, L'\0');
    name.resize(GetFullPathNameW(path.empty() ? L"." : path.c_str(), max_path_length, name.data(), nullptr));
    return name;
}

bool is_network_path(const fs::path& path) {
    return path.native().size() > 2 && path.native().find_first_not_of(L"/\\") == 2;
}

bool try_to_lock(std::FILE* file) {
    const auto handle = reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(file)));
    return LockFile(handle, 0, 0, 1, 0) != 0 || GetLastError() != ERROR_LOCK_VIOLATION;
}

// Virus scanners, the search index and OneDrive open each new file for a moment, during which it cannot be renamed.
void replace_file(const fs::path& from, const fs::path& to, std::error_code& error) {
    constexpr int max_wait_ms = 1000, step_ms = 20;
    for (int waited_ms = 0; MoveFileExW(from.c_str(), to.c_str(), MOVEFILE_REPLACE_EXISTING) == 0;
         waited_ms += step_ms) {
        const DWORD cause = GetLastError();
        if (waited_ms >= max_wait_ms || (cause != ERROR_ACCESS_DENIED && cause != ERROR_SHARING_VIOLATION)) {
            error = {static_cast<int>(cause), std::system_category()};
            return;
        }
        Sleep(step_ms);
    }
}

fs::path real_path(const fs::path& path) {
    fs::path absolute = absolute_path(path);
    if (fs::path real = final_path(absolute); !real.empty()) return real;
    return absolute.has_relative_path() ? real_path(absolute.parent_path()) / absolute.filename() : absolute;
}

std::string_view program_data() {
    const HRSRC resource = FindResourceA(nullptr, MAKEINTRESOURCEA(program_data_id), MAKEINTRESOURCEA(10));  // RCDATA
    if (resource == nullptr) return {};
    return {static_cast<const char*>(LockResource(LoadResource(nullptr, resource))), SizeofResource(nullptr, resource)};
}

#else

fs::path program_path() {
    [[maybe_unused]] std::error_code ignored;
#ifdef __EMSCRIPTEN__
    const char* script = std::getenv("_");  // apps/npm/tools.mjs sets it.
    return script != nullptr ? script : "";
#elif defined(__APPLE__)
    std::array<char, 4096> path{};
    std::uint32_t size = path.size();
    return _NSGetExecutablePath(path.data(), &size) == 0 ? fs::canonical(path.data(), ignored) : "";
#else
    return fs::read_symlink("/proc/self/exe", ignored);
#endif
}

std::int64_t modification_stamp(const fs::path& path) {
    std::error_code ignored;
    return static_cast<std::int64_t>(fs::last_write_time(path, ignored).time_since_epoch().count());
}

bool is_link(const fs::path& path) {
    std::error_code ignored;
    return fs::is_symlink(path, ignored);
}

fs::path normal_path(const fs::path& path) { return path.lexically_normal(); }

fs::path absolute_path(const fs::path& path) {
    std::error_code ignored;
    return fs::absolute(path.empty() ? "." : path, ignored);
}

bool is_network_path(const fs::path& /*path*/) { return false; }

bool try_to_lock(std::FILE* file) { return flock(fileno(file), LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK; }

void replace_file(const fs::path& from, const fs::path& to, std::error_code& error) { fs::rename(from, to, error); }

fs::path real_path(const fs::path& path) {
    std::error_code error;
    const fs::path absolute = absolute_path(path);
    const fs::path real = fs::weakly_canonical(absolute, error);
    return error ? absolute : real;
}

#endif

}  // namespace bestiary::core
