# Three libraries that vcpkg gives no pkg-config file, under the names that they have elsewhere.
find_package(imgui CONFIG REQUIRED)
add_library(PkgConfig::imgui INTERFACE IMPORTED)
target_link_libraries(PkgConfig::imgui INTERFACE imgui::imgui)

find_path(HTTPLIB_FOLDER httplib.h REQUIRED)
add_library(PkgConfig::httplib INTERFACE IMPORTED)
target_include_directories(PkgConfig::httplib INTERFACE "${HTTPLIB_FOLDER}")

find_package(Stb REQUIRED)
file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/generated/stb.cpp" CONTENT [[
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_RESIZE_IMPLEMENTATION
#include <stb_image.h>
#include <stb_image_resize.h>
]])
add_library(bestiary_stb STATIC "${PROJECT_BINARY_DIR}/generated/stb.cpp")
target_include_directories(bestiary_stb SYSTEM PUBLIC "${Stb_INCLUDE_DIR}")
add_library(PkgConfig::stb INTERFACE IMPORTED)
target_link_libraries(PkgConfig::stb INTERFACE bestiary_stb)
