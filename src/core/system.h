// What the engine needs of the operating system that the C++ library lacks, or gets wrong on Windows under MinGW.
#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <string_view>

namespace bestiary::core {

// Returns the executable file of the running program, or an empty path if the system does not say.
std::filesystem::path program_path();

// Returns a number that changes whenever the file or folder is modified, even twice in one second. Only its equality
// with an earlier result means anything.
std::int64_t modification_stamp(const std::filesystem::path& path);

// Whether the path is a symbolic link or, on Windows, a junction.
bool is_link(const std::filesystem::path& path);

// Resolves the `.` and `..` in a path without looking at the disk. A relative path keeps any leading `..`. Use this in
// place of `lexically_normal`, with which MinGW turns the network path \\server\share into a folder of the current
// drive.
std::filesystem::path normal_path(const std::filesystem::path& path);
// Use this in place of `std::filesystem::absolute`, which also breaks network paths under MinGW. An empty path means
// the working directory.
std::filesystem::path absolute_path(const std::filesystem::path& path);
// Whether the path names another computer, as \\server\share does on Windows.
bool is_network_path(const std::filesystem::path& path);

// Locks an open file until it is closed, even by a crash. Returns false only while someone else holds the lock, so a
// file system without locks still works.
bool try_to_lock(std::FILE* file);

// Replaces `to` with `from`, atomically.
void replace_file(const std::filesystem::path& from, const std::filesystem::path& to, std::error_code& error);

// Returns the absolute path, with every link followed. The end of the path need not exist.
std::filesystem::path real_path(const std::filesystem::path& path);

// The id of the one raw data resource of a Windows program. It holds an exported game's bundle, or the built-in games.
inline constexpr int program_data_id = 1;
#ifdef _WIN32
// Returns that resource of the running program, which is empty if the program has none.
std::string_view program_data();
#endif

}  // namespace bestiary::core
