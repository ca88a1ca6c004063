#include "core/program_path.h"

#include <array>
#include <cstdlib>

#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

namespace bestiary::core {

std::filesystem::path program_path() {
    std::error_code ignored;
#if defined(_WIN32)
    char* path = nullptr;
    return _get_pgmptr(&path) == 0 ? std::filesystem::canonical(path, ignored) : "";
#elif defined(__APPLE__)
    std::array<char, 4096> path{};
    std::uint32_t size = path.size();
    return _NSGetExecutablePath(path.data(), &size) == 0 ? std::filesystem::canonical(path.data(), ignored) : "";
#else
    return std::filesystem::read_symlink("/proc/self/exe", ignored);
#endif
}

}  // namespace bestiary::core
