// What the tests do differently on Windows.
#pragma once

#include <cstdlib>
#include <filesystem>

namespace bestiary::test {

// Windows has no permission bits, allows no quotes in a name, locks open files, and lets only an administrator make a
// symbolic link.
#ifdef _WIN32
inline constexpr bool has_posix_files = false;
#else
inline constexpr bool has_posix_files = true;
#endif

// Makes the engine store saves and kept values in this folder, away from the user's own.
inline void use_data_folder(const std::filesystem::path& folder) {
#ifdef _WIN32
    _wputenv_s(L"APPDATA", folder.c_str());
#else
    setenv("XDG_DATA_HOME", folder.c_str(), 1);
#endif
}

}  // namespace bestiary::test
